// Pseudo-random values that are the same on every machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Seeded.h"

#include <cmath>

namespace mlir::guard::eval {

static Cell edgeInteger(const Format &format, Random &random) {
  WideInt low = format.lowest();
  WideInt high = format.highest();
  WideInt width = format.width;
  WideInt power = WideInt(1) << random.between(0, format.width - 1);
  return format.wrap(
      random.pick<WideInt>({low, low, low + 1, high, high, high - 1, 0, 0, 1,
                            -1, 2, width - 1, power, power - 1, -power}));
}

static double edgeReal(const Format &format, Random &random) {
  double infinity = format.hasInfinity ? HUGE_VAL : format.largest;
  double nan = format.hasInfinity ? std::nan("") : 0;
  double magnitude =
      random.pick<double>({0, 0, 1, 1, 0.5, 1.5, 2.5, 127.5, 128, 32768, 0x1p31,
                           format.smallest, format.largest, infinity, nan});
  return random.next() % 2 ? magnitude : -magnitude;
}

Cell nearestFloat(const Format &format, double value) {
  if (!format.hasInfinity && !std::isfinite(value))
    value = std::copysign(format.largest, value);
  // A format of only an exponent has no sign and no zero.
  if (format.precision == 1)
    value = std::max(std::abs(value), format.smallest);
  if (std::isfinite(value))
    value = std::clamp(value, -format.largest, format.largest);
  return Cell::ofReal(format.round(value));
}

namespace {
/// What the styles need to know of the array that they fill.
struct Filling {
  const Format &format;
  Random &random;
  int64_t rowLength;
  /// Large tensors get small values, so that their dot products stay near 1.
  double amplitude;
  /// A vector may be a variance.
  bool isPositive;

  Cell integer(Style style, int64_t position) const {
    switch (style) {
    case Style::Edges:
      return edgeInteger(format, random);
    case Style::Small:
    case Style::PlusInfinity:
    case Style::MinusInfinity:
    case Style::NotANumber:
      return format.wrap(random.between(0, 1));
    case Style::Sparse:
      return format.wrap(random.between(-8, 8));
    case Style::Zero:
      return {};
    case Style::Wide:
      return format.wrap(format.asSigned(static_cast<int64_t>(random.next())) >>
                         random.between(0, format.width - 1));
    case Style::Counting:
      return format.wrap(position % rowLength);
    case Style::Lowest:
      return format.wrap(format.lowest());
    case Style::Highest:
      return format.wrap(format.highest());
    default:
      return format.wrap(format.width <= 8 ? random.between(0, 255)
                                           : random.between(1, 7));
    }
  }

  double real(Style style) const {
    double unit = random.fraction();
    switch (style) {
    case Style::Edges:
      return edgeReal(format, random);
    case Style::Small:
      return amplitude * (0.125 + unit);
    case Style::Wide:
      return std::ldexp((2 * unit) - 1, random.between(-6, 12));
    case Style::Lowest:
      return -format.largest;
    case Style::Highest:
      return format.largest;
    case Style::Counting:
      return 0.5 * random.between(-8, 8);
    case Style::Sparse:
      return random.between(1, std::max<int64_t>(rowLength / 4, 2)) == 1
                 ? (4 * unit) - 2
                 : 0;
    case Style::Zero:
      return 0;
    case Style::PlusInfinity:
      return format.hasInfinity ? HUGE_VAL : format.largest;
    case Style::MinusInfinity:
      return format.hasInfinity ? -HUGE_VAL : -format.largest;
    case Style::NotANumber:
      return format.hasInfinity ? std::nan("") : 0;
    default:
      return isPositive ? 0.25 + unit : amplitude * ((2 * unit) - 1);
    }
  }

  Cell cell(Style style, int64_t position) const {
    if (!format.isNumber())
      return format.fromBits(random.next());
    if (style == Style::Sprinkled && random.next() % 8 == 0)
      style = Style::Edges;
    if (!format.isFloat())
      return integer(style, position);
    return nearestFloat(format, real(style));
  }
};
} // namespace

Array seededArray(const Format &format, ArrayRef<int64_t> shape, Style style,
                  Random &random) {
  Array array = Array::make(format, shape);
  auto size = static_cast<double>(array.size());
  Filling filling{format, random, shape.empty() ? 1 : shape.back(),
                  size <= 64 ? 2 : 1.25 / std::sqrt(std::sqrt(size)),
                  shape.size() == 1};
  for (int64_t i = 0, e = array.size(); i < e; ++i)
    array[i] = filling.cell(style, i);
  return array;
}

} // namespace mlir::guard::eval
