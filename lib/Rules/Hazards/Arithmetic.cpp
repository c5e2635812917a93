// Folds of arithmetic that give the wrong number.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Check/ValueFlow.h"
#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compat/TosaPasses.h"

namespace mlir::guard {
namespace {

void checkWidening(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.becomesConstant())
    return;
  Int lhs = model.splat(0).splatInt();
  Int rhs = model.splat(1).splatInt();
  Tensor input = c.operand(0, "");
  unsigned width = input.bitWidth();
  Int product = lhs * rhs;
  if (!product.isKnown() || width == 0 || width >= c.result().bitWidth() ||
      width > 62 || width != c.operand(1, "").bitWidth() ||
      !c.scalar(viewMulShift(c.op)).is(0))
    return;
  auto folded = static_cast<int64_t>(*product & llvm::maxUIntN(width));
  if (folded != *product && model.isLive())
    c.fail("{0} * {1} is folded to {2} instead of {3}, because the product is "
           "taken in {4}",
           lhs, rhs, folded, product, input.element);
}

void checkShiftRounding(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.becomesConstant())
    return;
  Int lhs = model.splat(0).splatInt();
  Int rhs = model.splat(1).splatInt();
  Int shift = c.scalar(viewMulShift(c.op));
  Int right = shiftedProduct(lhs, rhs, shift);
  if (!right.isKnown() || shift.is(0) || !c.result().element.isInteger(32))
    return;
  int64_t folded =
      llvm::SignExtend64<32>(static_cast<uint64_t>(*(lhs * rhs)) >> *shift);
  if (folded != *right && model.isLive())
    c.fail("({0} * {1}) >> {2} is folded to {3} instead of {4}", lhs, rhs,
           shift, folded, right);
}

void checkFloatTimesZero(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.becomesConstant() || !c.result().isFloat() || !model.isLive())
    return;
  auto isFinite = [&](Value value) {
    Elements elements = c.facts.elementsOf(value);
    return elements && c.facts.summarize(elements).isFinite();
  };
  if (!(model.isSplat(0) && model.isSplat(1)) &&
      !(isFinite(c.op->getOperand(0)) && isFinite(c.op->getOperand(1))))
    c.fail(
        "x * 0 is folded to 0, which hides the NaN that an infinite or NaN x "
        "gives");
}

void checkUnsignedComparison(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.becomesConstant())
    return;
  Tensor input = c.operand(0, "");
  unsigned width = input.bitWidth();
  Elements lhs = model.splat(0);
  Elements rhs = model.splat(1);
  if (!lhs || !rhs || width == 0 || width > 64 ||
      (!isUnsignedElement(input.element) && width != 1))
    return;
  // A ui64 with its top bit set is too large to be known.
  auto hasTopBit = [&](const Elements &elements) {
    Int value = elements.splatInt();
    return value.isKnown() ? (*value >> (width - 1)) != 0 : width == 64;
  };
  if (hasTopBit(lhs) != hasTopBit(rhs) && model.isLive())
    c.fail("constants of {0} are compared as signed, which inverts the result",
           input.element);
}

/// What two negates add to their input, before saturation.
Int doubleNegateOffset(OpCheck &c, Operation *inner) {
  Int offset = 0;
  for (const ZeroPointView &view : viewZeroPoints(inner, c.kind))
    offset = offset - c.scalar(view.zeroPoint);
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind))
    offset = offset + c.scalar(view.zeroPoint);
  return offset;
}

void checkDoubleNegate(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.forwarded())
    return;
  Operation *inner = model.producer(c.op->getOperand(0), OpKind::Negate);
  Tensor result = c.result();
  if (!inner || !result.isInteger() || !model.isLive())
    return;
  if (Int offset = doubleNegateOffset(c, inner); *offset != 0)
    return c.fail(
        "two negates are folded away, though their zero points add {0}",
        offset);
  Int least = c.extremes(c.tensor(inner->getOperand(0), "")).lowest;
  if (result.bitWidth() > 1 && result.bitWidth() < 32 &&
      !(least > integerRange(result.element).first).holds()) {
    c.fail(
        "two negates are folded away, though the lowest {0} saturates on the "
        "way",
        result.element);
    c.onlyForSomeValues();
  }
}

void checkExpOfLog(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (model.forwarded() && model.isLive())
    c.fail(c.kind == OpKind::Exp
               ? "exp(log(x)) is folded to x, which hides the NaN that a "
                 "negative x gives"
               : "log(exp(x)) is folded to x, which hides the infinity that an "
                 "overflow or underflow gives");
}

} // namespace

void addArithmeticHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-mul-not-widened", kFoldingPasses, kAllReleases)
      .on(OpKind::Mul)
      .summary("A widening mul of constants is folded in the narrow type.")
      .explanation("For i8 to i32, 100 * 100 gives 16 and -2 * 3 gives 250.")
      .fix("convert both operands to the result's type first, with tosa.cast")
      .check(checkWidening);
  rules.addHazard("hazard-mul-shift-rounding", kFoldingPasses, {19, 20})
      .on(OpKind::Mul)
      .summary("A mul of constants with a shift is folded without rounding.")
      .fix(kBarrierFix)
      .check(checkShiftRounding);
  rules.addHazard("hazard-mul-float-zero", kFoldingPasses, kAllReleases)
      .on(OpKind::Mul)
      .onlyForSomeValues()
      .summary("A float x * 0 is folded to 0, even for NaN and infinity.")
      .fix(kBarrierFix)
      .check(checkFloatTimesZero);
  rules.addHazard("hazard-compare-unsigned", kFoldingPasses, kAllReleases)
      .on({OpKind::Greater, OpKind::GreaterEqual})
      .summary("Unsigned constants are compared as signed.")
      .fix("convert both to a wider signless type first, with tosa.cast")
      .check(checkUnsignedComparison);
  rules.addHazard("hazard-double-negate", kFoldCallingPasses, kAllReleases)
      .on(OpKind::Negate)
      .summary("Two integer negates cancel, whatever saturation or zero points "
               "do.")
      .explanation("On i8, -128 should become -127; that is a warning. MLIR 19 "
                   "also ignores zero points, which is an error.")
      .fix(kBarrierFix)
      .check(checkDoubleNegate);
  rules.addHazard("hazard-exp-of-log", kFoldCallingPasses, {19, 20, 21})
      .on({OpKind::Exp, OpKind::Log})
      .onlyForSomeValues()
      .summary("exp and log cancel, even outside their domain and range.")
      .fix(kBarrierFix)
      .check(checkExpOfLog);
}

} // namespace mlir::guard
