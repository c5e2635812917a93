// Folds of arithmetic and casts that give the wrong number.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

#include <cmath>

namespace mlir::guard {
namespace {

void checkWidening(OpCheck &c) {
  Type input = operandElement(c, 0);
  if (isa<IntegerType>(input) &&
      bitWidthOf(input) < bitWidthOf(resultElement(c)) && mayFoldToConstant(c))
    c.fail("the product is taken in {0}", input);
}

void checkShiftRounding(OpCheck &c) {
  if (isa<IntegerType>(resultElement(c)) &&
      !c.scalar(viewMulShift(c.op)).is(0) && mayFoldToConstant(c))
    c.fail("the shift is not rounded");
}

void checkFloatTimesZero(OpCheck &c) {
  if (!isa<FloatType>(resultElement(c)))
    return;
  for (unsigned i : {0U, 1U})
    if (c.facts.elementsOf(c.op->getOperand(i)).isZeroSplat()) {
      c.witness(std::nan(""));
      return c.fail("x * 0 is folded to 0, which hides the NaN that an "
                    "infinite or NaN x gives");
    }
}

void checkUnsignedComparison(OpCheck &c) {
  Type input = operandElement(c, 0);
  if ((isUnsignedElement(input) || input.isInteger(1)) && mayFoldToConstant(c))
    c.fail("constants of {0} are compared as signed", input);
}

void checkDoubleNegate(OpCheck &c) {
  Operation *inner = producer(c, c.op->getOperand(0), OpKind::Negate);
  if (!inner || !c.result().isInteger())
    return;
  Int offset = 0;
  for (const ZeroPointView &view : viewZeroPoints(inner, c.kind))
    offset = offset - c.scalar(view.zeroPoint);
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind))
    offset = offset + c.scalar(view.zeroPoint);
  if (*offset != 0)
    return c.fail(
        "two negates are folded away, though their zero points add {0}",
        offset);
  c.fail("two negates are folded away, though the lowest {0} saturates on the "
         "way",
         resultElement(c));
  c.onlyForSomeValues();
}

void checkExpOfLog(OpCheck &c) {
  bool isExp = c.kind == OpKind::Exp;
  if (!producer(c, c.op->getOperand(0), isExp ? OpKind::Log : OpKind::Exp))
    return;
  c.witness(isExp ? -1 : 1000);
  c.fail(isExp ? "exp(log(x)) is folded to x, which hides the NaN that a "
                 "negative x gives"
               : "log(exp(x)) is folded to x, which hides the infinity that an "
                 "overflow or underflow gives");
}

template <typename OtherType>
void checkBoolCast(OpCheck &c) {
  Type input = operandElement(c, 0);
  Type result = resultElement(c);
  if (input.isInteger(1) != result.isInteger(1) &&
      isa<OtherType>(input.isInteger(1) ? result : input) &&
      mayFoldToConstant(c))
    c.fail("i1 is taken for an integer of one signed bit");
}

constexpr const char *kBoolFix = "convert from i1 with tosa.select, and to i1 "
                                 "by comparing with 0";

} // namespace

void addArithmeticHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-mul-not-widened", Symptom::WrongFold, "canonicalize")
      .on(OpKind::Mul)
      .summary("A widening mul of constants is folded in the narrow type.")
      .explanation("For i8 to i32, 100 * 100 gives 16 and -2 * 3 gives 250.")
      .fix("convert both operands to the result's type first, with tosa.cast")
      .repair(kWidening)
      .check(checkWidening);
  rules
      .addHazard("hazard-mul-shift-rounding", Symptom::WrongFold,
                 "canonicalize")
      .on(OpKind::Mul)
      .summary("A mul of constants with a shift is folded without rounding.")
      .fix(kBarrierFix)
      .repair(kFoldBarrier)
      .check(checkShiftRounding);
  rules.addHazard("hazard-mul-float-zero", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Mul)
      .onlyForSomeValues()
      .summary("A float x * 0 is folded to 0, even for NaN and infinity.")
      .fix(kBarrierFix)
      .repair(kFoldBarrier)
      .check(checkFloatTimesZero);
  rules.addHazard("hazard-compare-unsigned", Symptom::WrongFold, "canonicalize")
      .on({OpKind::Greater, OpKind::GreaterEqual})
      .summary("Unsigned constants are compared as signed.")
      .fix("convert both to a wider signless type first, with tosa.cast")
      .repair(kWidening)
      .check(checkUnsignedComparison);
  rules.addHazard("hazard-double-negate", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Negate)
      .summary("Two integer negates cancel, whatever saturation or zero points "
               "do.")
      .explanation("On i8, -128 should become -127; that is a warning. MLIR 19 "
                   "also ignores zero points, which is an error.")
      .fix(kBarrierFix)
      .repair(kFoldBarrier)
      .check(checkDoubleNegate);
  rules.addHazard("hazard-exp-of-log", Symptom::WrongValue, "canonicalize")
      .on({OpKind::Exp, OpKind::Log})
      .onlyForSomeValues()
      .summary("exp and log cancel, even outside their domain and range.")
      .fix(kBarrierFix)
      .repair(kFoldBarrier)
      .check(checkExpOfLog);
  rules.addHazard("hazard-cast-bool-float", Symptom::WrongFold, "canonicalize")
      .on(OpKind::Cast)
      .summary("A constant true is folded to -1.0, and most floats to false.")
      .fix(kBoolFix)
      .repair(kWidening)
      .check(checkBoolCast<FloatType>);
  rules
      .addHazard("hazard-cast-bool-integer", Symptom::WrongFold, "canonicalize")
      .on(OpKind::Cast)
      .summary("A constant true is folded to -1, and an even integer to false.")
      .fix(kBoolFix)
      .check(checkBoolCast<IntegerType>);
}

} // namespace mlir::guard
