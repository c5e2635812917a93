// The casts of the quant dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/QuantScales.h"
#include "Families.h"

#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::guard::eval {

namespace {

/// The parameters of one element, as floats of the expressed type.
struct Mapping {
  const Format &stored, &expressed;
  const UniformQuantization &type;
  Cell scale, zeroPoint;
};

/// How a float becomes an integer is open, so the result is known only to lie
/// between its floor and its ceiling. It is clamped only after it is converted.
Cell quantize(const Mapping &m, Cell x) {
  if (x.isKnown())
    x = divideReals(m.expressed, x, m.scale);
  if (x.isKnown())
    x = addReals(m.expressed, x, m.zeroPoint);
  if (!x.isKnown())
    return Cell::lacking(x.status);
  double low = std::floor(x.real - marginOf(x));
  double high = std::ceil(x.real + marginOf(x));
  if (std::isnan(x.real) || low < static_cast<double>(m.stored.lowest()) ||
      high > static_cast<double>(m.stored.highest()))
    return Cell::lacking(Status::Overflow);
  auto clamp = [&](double value) {
    return std::min(std::max(value, static_cast<double>(m.type.lowest)),
                    static_cast<double>(m.type.highest));
  };
  double nearest = clamp(std::nearbyint(x.real));
  Cell result = m.stored.wrap(static_cast<WideInt>(nearest));
  result.error =
      static_cast<float>(std::max(nearest - clamp(low), clamp(high) - nearest));
  if (result.error > 0)
    result.status = Status::Unstable;
  return result;
}

Cell dequantize(const Mapping &m, Cell x) {
  if (!x.isKnown() && (x.status != Status::Unstable || x.error == 0))
    return Cell::lacking(x.status);
  x = roundReal(m.expressed, static_cast<double>(m.stored.valueOf(x)),
                x.error / kMargin);
  if (x.isKnown())
    x = addReals(m.expressed, x, negateReal(m.zeroPoint));
  return x.isKnown() ? multiplyReals(m.expressed, x, m.scale) : x;
}

template <bool Quantizes>
bool convert(Step &s) {
  const Array &input = s[0];
  const Format &stored = Quantizes ? s.format() : input.format;
  const Format &expressed = Quantizes ? input.format : s.format();
  std::optional<UniformQuantization> type =
      viewUniformQuantization(getElementTypeOrSelf(
          Quantizes ? s.op->getResult(0) : s.op->getOperand(0)));
  if (!s.requireTypes(type && expressed.isFloat() && !stored.isFloat() &&
                      stored.width <= 32))
    return false;
  for (auto [axis, size, count] : type->blocks)
    if (!s.requireAxis(input, axis) ||
        !s.require(size > 0 && WideInt(size) * count == input.shape[axis],
                   "has an extent that its scales do not fit"))
      return false;
  Array *result = s.addResult(input.shape);
  if (!result)
    return false;

  Extents strides = stridesOf(input.shape);
  for (int64_t i = 0, e = input.size(); i < e; ++i) {
    size_t block = 0;
    for (auto [axis, size, count] : type->blocks)
      block = (block * count) + (i / strides[axis] / size % count);
    if (!s.requireTypes(block < type->scales.size() &&
                        block < type->zeroPoints.size()))
      return false;
    Mapping mapping{
        stored, expressed, *type, roundReal(expressed, type->scales[block], 0),
        roundReal(expressed, static_cast<double>(type->zeroPoints[block]), 0)};
    if (!mapping.scale.isKnown() || !mapping.zeroPoint.isKnown())
      (*result)[i] = unstable();
    else
      (*result)[i] = (Quantizes ? quantize : dequantize)(mapping, input[i]);
  }
  return true;
}

bool castStorage(Step &s) {
  return s.requireTypes(s[0].format.storesLike(s.format())) &&
         s.addResult(s[0].readAs(s.format()));
}

} // namespace

void addQuantOps(Handlers &handlers) {
  handlers.add({"quant.qcast"}, convert<true>);
  handlers.add({"quant.dcast"}, convert<false>);
  handlers.add({"quant.scast"}, castStorage);
  handlers.allowTerms({"quant.scast"});
}

} // namespace mlir::guard::eval
