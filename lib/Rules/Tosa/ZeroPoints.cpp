// The zero points of every op that has them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Rules/Families.h"

namespace mlir::guard {
namespace {

bool isUnsignedSide(OpCheck &c, const ZeroPointView &view,
                    const Tensor &tensor) {
  if (c.kind != OpKind::Rescale)
    return isUnsignedElement(tensor.element);
  RescaleView rescale = viewRescale(c.op);
  return view.tensor == c.op->getOperand(0) ? rescale.inputUnsigned
                                            : rescale.outputUnsigned;
}

Tensor offsetTensor(OpCheck &c, const ZeroPointView &view) {
  return c.tensor(view.tensor, view.zeroPoint.name.rsplit('_').first);
}

void checkOperand(OpCheck &c, const Tensor &zeroPoint, const Tensor &tensor) {
  if (!c.require(zeroPoint.count() == 1, "has more than one zero point"))
    return;
  if (zeroPoint.isFloat() != tensor.isFloat() ||
      zeroPoint.bitWidth() != tensor.bitWidth())
    return c.fail("has a zero point of the wrong type: {0} holds {1}, but {2} "
                  "holds {3}",
                  zeroPoint, zeroPoint.element, tensor, tensor.element);
  std::optional<APFloat> value =
      c.facts.elementsOf(zeroPoint.value).splatFloat();
  if (value && !value->isZero())
    c.fail("has a zero point on floats: {0} is not 0", zeroPoint);
}

void checkZeroPoints(OpCheck &c) {
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind)) {
    Tensor tensor = offsetTensor(c, view);
    if (Value operand = view.zeroPoint.getOperand()) {
      checkOperand(c, c.tensor(operand, view.zeroPoint.name), tensor);
      continue;
    }
    Int value = c.scalar(view.zeroPoint);
    if (tensor.isFloat()) {
      c.require(value == 0, "has a zero point on floats");
      continue;
    }
    // Before the unsigned flags, a signless type could stand for either.
    bool isUnsigned = isUnsignedSide(c, view, tensor);
    bool mayBeUnsigned = isUnsigned || c.kind == OpKind::Rescale;
    c.requireWithin(value, integerRange(tensor.bitWidth(), isUnsigned).first,
                    integerRange(tensor.bitWidth(), mayBeUnsigned).second,
                    "has a zero point that its element type cannot hold");
  }
}

void checkOnlyOnBytes(OpCheck &c) {
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind)) {
    Tensor tensor = offsetTensor(c, view);
    Int value = c.scalar(view.zeroPoint);
    bool isHalfRange = c.kind == OpKind::Rescale && tensor.bitWidth() == 16 &&
                       isUnsignedSide(c, view, tensor) &&
                       (value.is(32768) || value.is(-32768));
    if (tensor.bitWidth() != 8 && !isHalfRange)
      c.require(value == 0, "has a zero point on a type other than i8");
  }
}

constexpr OpKind kOthersWithZeroPoints[] = {
    OpKind::AvgPool2D, OpKind::FullyConnected, OpKind::MatMul, OpKind::Negate,
    OpKind::Rescale};

} // namespace

void addZeroPointRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-zero-point", Aspect::Rest)
      .on(kConvolutions)
      .on(kOthersWithZeroPoints)
      .on(OpKind::Pad)
      .summary("A zero point does not suit the tensor that it offsets.")
      .explanation("A zero point is one value of its tensor's element type, "
                   "and is 0 for floats.")
      .fix("use one value of the tensor's element type; 0 for floats")
      .check(checkZeroPoints);
  rules.addNonconforming("spec-zero-point")
      .on(kConvolutions)
      .on(kOthersWithZeroPoints)
      .summary("A type other than i8 has a zero point that is not 0.")
      .explanation("The one exception is 32768 on an unsigned i16 in rescale.")
      .fix("subtract the zero point with tosa.sub, and set it to 0 here")
      .check(checkOnlyOnBytes);
}

} // namespace mlir::guard
