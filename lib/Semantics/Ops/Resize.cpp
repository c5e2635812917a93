// tosa.resize.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

namespace mlir::guard::eval {

namespace {

/// The two input positions around an output position, and their weights, which
/// add up to the numerator of the scale.
struct Neighbours {
  std::array<int64_t, 2> positions, weights;

  int64_t nearest() const {
    return positions[weights[1] >= weights[0] ? 1 : 0];
  }
};

struct Axis {
  int64_t input, numerator, denominator, offset, border;

  bool isValid() const {
    constexpr int64_t kLimit = 1 << 24;
    return input >= 1 && numerator >= 1 && numerator < kLimit &&
           denominator >= 1 && denominator < kLimit && offset >= -numerator &&
           offset < 16 * numerator && border >= -16 * numerator &&
           border < numerator;
  }
  int64_t output() const {
    return toExtent(
        floorDivide((WideInt(input - 1) * numerator) - offset + border,
                    denominator) +
        1);
  }
  Neighbours around(int64_t position) const {
    int64_t scaled = (position * denominator) + offset;
    auto whole = static_cast<int64_t>(floorDivide(scaled, numerator));
    int64_t rest = scaled - (whole * numerator);
    return {{std::clamp<int64_t>(whole, 0, input - 1),
             std::clamp<int64_t>(whole + 1, 0, input - 1)},
            {numerator - rest, rest}};
  }
};

Cell interpolate(const Format &format, const Neighbours &y, const Neighbours &x,
                 function_ref<Cell(int64_t, int64_t)> pixel) {
  WideInt integer = 0;
  double real = 0, magnitude = 0, error = 0, unit = 0;
  Status status = Status::Known;
  for (int i : {0, 1}) {
    for (int j : {0, 1}) {
      Cell cell = pixel(y.positions[i], x.positions[j]);
      int64_t weight = y.weights[i] * x.weights[j];
      status = std::max(status, cell.status);
      if (!format.isFloat()) {
        integer += WideInt(cell.integer) * weight;
        continue;
      }
      real += cell.real * static_cast<double>(weight);
      unit += static_cast<double>(weight);
      magnitude += std::abs(cell.real);
      error = std::max<double>(error, cell.error);
    }
  }
  if (status != Status::Known)
    return Cell::lacking(status);
  if (!format.isFloat())
    return format.exactly(integer);
  // An infinity of weight 0 may be multiplied or skipped.
  if (!std::isfinite(magnitude))
    return unstable();
  return roundReal(format, real / unit,
                   error + (2 * format.epsilon() * magnitude));
}

bool resize(Step &s) {
  ResizeView view = viewResize(s.op);
  const Array &input = s[0];
  const Format &format = s.format();
  Extents scale, offset, border;
  if (!s.requireTypes(view.isBilinear && !format.isFloat()
                          ? !input.format.isFloat()
                          : input.format.storesLike(format)) ||
      !s.requireRank(input, 4) || !s.read(view.scale, 4, scale) ||
      !s.read(view.offset, 2, offset) || !s.read(view.border, 2, border))
    return false;
  Axis rows{input.shape[1], scale[0], scale[1], offset[0], border[0]};
  Axis columns{input.shape[2], scale[2], scale[3], offset[1], border[1]};
  if (!s.require(rows.isValid() && columns.isValid() && rows.output() > 0 &&
                     columns.output() > 0,
                 "has a bad scale, offset or border"))
    return false;
  Extents shape{input.shape[0], rows.output(), columns.output(),
                input.shape[3]};
  Array *result = s.addResult(shape);
  if (!result)
    return false;

  Extents index(4, 0);
  Extents strides = stridesOf(input.shape);
  auto pixel = [&](int64_t y, int64_t x) {
    return input[(index[0] * strides[0]) + (y * strides[1]) + (x * strides[2]) +
                 index[3]];
  };
  for (Cell &out : result->cells()) {
    Neighbours y = rows.around(index[1]);
    Neighbours x = columns.around(index[2]);
    out = view.isBilinear ? interpolate(format, y, x, pixel)
                          : pixel(y.nearest(), x.nearest());
    nextIndex(index, shape);
  }
  return true;
}

} // namespace

void addResizeOps(Handlers &handlers) {
  handlers.add({OpKind::Resize}, resize);
}

} // namespace mlir::guard::eval
