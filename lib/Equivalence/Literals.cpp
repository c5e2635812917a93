// Draws values from the constants of a program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Literals.h"

#include "Guard/Semantics/Elements.h"

#include <cmath>

namespace mlir::guard::eval {

Literals::Literals(ArrayRef<Operation *> functions, Random &random)
    : random(random) {
  for (Operation *function : functions)
    function->walk([&](Operation *op) {
      for (NamedAttribute named : op->getAttrDictionary())
        note(named.getValue());
    });
}

void Literals::note(Attribute attribute) {
  constexpr size_t kMaxNumbers = 256;
  constexpr int64_t kMaxElements = 16;
  auto add = [&](auto &list, auto value) {
    if (list.size() < kMaxNumbers && !llvm::is_contained(list, value))
      list.push_back(value);
  };
  Elements elements = Elements::ofPayload(attribute, /*isUnsigned=*/false);
  for (int64_t i = 0; i < std::min(elements.storedCount(), kMaxElements); ++i)
    if (std::optional<APFloat> real = elements.storedFloat(i)) {
      bool losesInfo = false;
      real->convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven,
                    &losesInfo);
      add(reals, real->convertToDouble());
    } else if (Int integer = elements.storedInt(i); integer.isKnown()) {
      add(integers, *integer);
    }
}

uint64_t Literals::drawInteger(const Format &format, const Cell *related) {
  uint64_t a = random.pick<int64_t>(integers),
           b = random.pick<int64_t>(integers);
  uint64_t any = format.asSigned(static_cast<int64_t>(random.next())) >>
                 random.between(0, format.width - 1);
  // A constant may be a shift, and a tie lies halfway between its multiples.
  uint64_t place = uint64_t{1}
                   << ((random.next() % 2 ? a : random.next()) % format.width);
  double real = random.pick<double>(reals);
  uint64_t whole = std::abs(real) < 0x1p62 ? static_cast<int64_t>(real) : 0;
  uint64_t other = related ? related->integer : any;
  uint64_t value = random.pick<uint64_t>(
      {a, a, a, a + b, a - b, a * b, a / std::max<uint64_t>(b, 1), a * any,
       place, (any * 2 * place) + place, whole, any, any, random.next(), other,
       other, other, other + a});
  return random.pick<uint64_t>({value, value, value, 0 - value}) +
         random.pick<int64_t>({0, 0, 1, -1});
}

double Literals::drawReal(const Format &format, const Cell *related) {
  double a = random.pick<double>(reals), b = random.pick<double>(reals);
  double any =
      std::ldexp(random.fraction(),
                 static_cast<int>(random.between(-8, format.precision + 2)));
  double tie = std::floor(any) + 0.5, other = related ? related->real : any;
  double value = random.pick<double>(
      {a, a, a, a - b, a / b,
       static_cast<double>(random.pick<int64_t>(integers)), tie, tie, tie * a,
       tie / a, any, any, other, other, other});
  value =
      nearestFloat(format, random.pick<double>({value, value, -value})).real;
  if (!std::isnormal(value))
    return value;
  double lastPlace = std::ldexp(1.0, std::ilogb(value) + 1 - format.precision);
  return value + (lastPlace * random.pick<double>({0, 0, 0, 1, -1, -0.5}));
}

Array Literals::draw(const Format &format, ArrayRef<int64_t> shape,
                     ArrayRef<Array> earlier) {
  if (!format.isNumber() || random.next() % 8 == 0)
    return seededArray(format, shape, Style::Edges, random);
  SmallVector<const Array *> alike;
  for (const Array &other : earlier)
    if (other.format.isFloat() == format.isFloat() && other.size() > 0)
      alike.push_back(&other);
  const Array *partner =
      alike.empty() ? nullptr : random.pick<const Array *>(alike);
  Array array = Array::make(format, shape);
  for (int64_t i = 0, e = array.size(); i < e; ++i) {
    const Cell *previous = i > 0 ? &array[i - 1] : nullptr;
    const Cell *related = partner ? &(*partner)[i % partner->size()] : previous;
    array[i] = format.isFloat()
                   ? nearestFloat(format, drawReal(format, related))
                   : format.fromBits(drawInteger(format, related));
  }
  return array;
}

} // namespace mlir::guard::eval
