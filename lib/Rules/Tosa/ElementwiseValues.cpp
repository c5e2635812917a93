// Conditions on the values that elementwise ops are given, where those are
// known.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Rules/Families.h"

namespace mlir::guard {
namespace {

void checkDivisor(OpCheck &c) {
  c.require(
      c.extremes(c.operand(1, "input2"), c.op->getOperand(0)).nearestZero != 0,
      "divides by zero");
}

void checkShiftAmount(OpCheck &c) {
  Tensor amount = c.operand(1, "input2");
  // 0.80 lets a logical shift go up to 31 at every width.
  int64_t width = amount.bitWidth();
  if (!kFollowsTosa1 && c.kind != OpKind::ArithmeticRightShift)
    width = std::max<int64_t>(width, 32);
  c.requireWithin(c.extremes(amount, c.op->getOperand(0)), 0, width - 1,
                  "shifts out of range");
}

void checkMulShift(OpCheck &c) {
  // Where the shift is an optional operand, the old spelling still parses.
  if (auto stale =
          dyn_cast_or_null<IntegerAttr>(c.op->getDiscardableAttr("shift"));
      stale && !stale.getValue().isZero()) {
    c.fail("has its shift as an attribute, as in MLIR 19, and this release "
           "ignores that");
    return c.fix("pass the shift as a third operand, or use Guard for MLIR 19");
  }
  Int shift = c.scalar(viewMulShift(c.op));
  if (shift.is(0))
    return;
  if (c.operand(0, "input1").isFloat())
    c.require(shift == 0, "shifts a product of floats");
  else
    c.requireWithin(shift, 0, 63, "shifts out of range");
}

/// Calls `visit(lhs, rhs)` on pairs of constant elements that certainly meet.
template <typename Fn>
void forEachKnownPair(OpCheck &c, Fn visit) {
  Elements left = c.facts.elementsOf(c.op->getOperand(0));
  Elements right = left ? c.facts.elementsOf(c.op->getOperand(1)) : Elements();
  if (!right)
    return;
  Tensor lhs = c.operand(0, "input1");
  Tensor rhs = c.operand(1, "input2");
  if (!lhs.isInteger() || c.result().count().is(0))
    return;
  if (left.isSplat() || right.isSplat()) {
    Extremes a = c.extremes(lhs);
    Extremes b = c.extremes(rhs);
    (void)(visit(a.lowest, b.lowest) && visit(a.highest, b.highest) &&
           visit(a.lowest, b.highest) && visit(a.highest, b.lowest));
    return;
  }
  if (lhs.shape != rhs.shape || !lhs.count().is(left.storedCount()))
    return;
  for (int64_t i = 0; i < left.storedCount(); ++i)
    if (!visit(c.named(left.at(i), {"input1", i}),
               c.named(right.at(i), {"input2", i})))
      return;
}

/// Narrower integers wrap or saturate by definition, or lie outside the
/// specification, where frontends rely on wrapping.
bool requireFits(OpCheck &c, Int value) {
  Tensor result = c.result();
  if (!result.element.isSignlessInteger(32))
    return true;
  return c.requireWithin(value, INT32_MIN, INT32_MAX, "overflows i32");
}

/// At run time other arithmetic wraps, but this quotient traps.
void requireQuotientFits(OpCheck &c) {
  Tensor dividend = c.operand(0, "input1");
  Tensor divisor = c.operand(1, "input2");
  Int least = integerRange(dividend.element).first;
  Extremes divisors = c.extremes(divisor);
  if ((divisors.lowest > -1).holds() || (divisors.highest < -1).holds() ||
      (c.extremes(dividend).lowest > least).holds())
    return;
  c.require(c.lowestOverMinusOne(dividend, divisor) != least,
            "overflows in a division by -1");
}

/// `(lhs * rhs) >> shift` as tosa.mul rounds it, in terms that a finding shows.
Int shiftedProduct(Int lhs, Int rhs, Int shift) {
  if (!shift.isKnown() || *shift < 1 || *shift > 62)
    return {};
  return floorDiv(lhs * rhs + (int64_t{1} << (*shift - 1)),
                  int64_t{1} << *shift);
}

void checkOverflow(OpCheck &c) {
  if (c.isForRunTime()) {
    if (c.kind == OpKind::IntDiv)
      requireQuotientFits(c);
    return;
  }
  if (c.kind == OpKind::Abs || c.kind == OpKind::Negate) {
    if (c.result().element.isSignlessInteger(32))
      c.require(c.extremes(c.operand(0, "input")).lowest != INT32_MIN,
                "overflows i32");
    return;
  }
  forEachKnownPair(c, [&](Int lhs, Int rhs) {
    switch (c.kind) {
    case OpKind::Add:
      return requireFits(c, lhs + rhs);
    case OpKind::Sub:
      return requireFits(c, lhs - rhs);
    case OpKind::IntDiv:
      return !rhs.is(-1) ||
             requireFits(c, c.named(Int(0) - lhs, "the quotient"));
    default:
      // Without a shift, a product keeps its low bits.
      Int shift = c.scalar(viewMulShift(c.op));
      return !shift.is(0) && requireFits(c, shiftedProduct(lhs, rhs, shift));
    }
  });
}

void checkCastOfNaN(OpCheck &c) {
  Elements elements = c.facts.elementsOf(c.op->getOperand(0));
  if (!elements)
    return;
  Tensor input = c.operand(0, "input");
  Tensor result = c.result();
  if (!input.isFloat() || !result.isInteger() || result.bitWidth() == 1)
    return;
  if (std::optional<int64_t> position = c.facts.summarize(elements).firstNaN)
    c.fail("converts NaN to {0}: {1} is NaN", result.element,
           c.describeElement(input, *position));
}

void checkTableSlope(OpCheck &c) {
  Elements inputs = c.facts.elementsOf(c.op->getOperand(0));
  if (!inputs || c.operand(0, "input").bitWidth() != 16)
    return;
  IntList table = c.list(Param{"table", c.op->getOperand(1)});
  for (int64_t i = 0; table.elements && i < inputs.storedCount(); ++i) {
    Int entry = floorDiv(inputs.storedInt(i) + 32768, 128);
    if (entry.isKnown() &&
        !c.requireWithin(table[*entry + 1] - table[*entry], INT16_MIN,
                         INT16_MAX,
                         "interpolates between entries too far apart"))
      return;
  }
}

void checkPowDomain(OpCheck &c) {
  Elements bases = c.facts.elementsOf(c.op->getOperand(0));
  Elements exponents = c.facts.elementsOf(c.op->getOperand(1));
  std::optional<APFloat> exponent = exponents.splatFloat();
  if (!kFollowsTosa1)
    return;
  for (int64_t i = 0; bases && i < bases.storedCount(); ++i) {
    std::optional<APFloat> base = bases.storedFloat(i);
    if (base && (!base->isFinite() || (base->isNegative() && !base->isZero())))
      return c.fail("has a base that is negative, infinite or NaN");
    if (base && base->isZero() && exponent &&
        (exponent->isZero() || exponent->isNegative()))
      return c.fail("raises 0 to a power that is not positive");
  }
  for (int64_t i = 0; exponents && i < exponents.storedCount(); ++i)
    if (auto power = exponents.storedFloat(i); power && !power->isFinite())
      return c.fail("has an exponent that is infinite or NaN");
}

void checkShiftOnlyOnI32(OpCheck &c) {
  if (c.operand(0, "input1").bitWidth() != 32)
    c.require(c.scalar(viewMulShift(c.op)) == 0,
              "shifts a product of integers other than i32");
}

} // namespace

void addElementwiseValueRules(RuleRegistry &rules) {
  rules.addUndefined("tosa-division-by-zero")
      .on(OpKind::IntDiv)
      .summary("A constant divisor holds 0.")
      .fix("replace the zeros in the divisor, with tosa.select if they are "
           "meant to be masked")
      .check(checkDivisor);
  rules.addUndefined("tosa-shift-range")
      .on(kShifts)
      .summary("A constant shift amount is negative, or as large as the width.")
      .fix("keep each amount from 0 to one less than the width of the type")
      .check(checkShiftAmount);
  rules.addUndefined("tosa-mul-shift")
      .on(OpKind::Mul)
      .summary("The shift of a mul is out of range.")
      .fix("use a shift from 0 to 63 for integers, and 0 for floats")
      .check(checkMulShift);
  rules.addUndefined("tosa-integer-overflow")
      .on({OpKind::Abs, OpKind::Add, OpKind::IntDiv, OpKind::Mul,
           OpKind::Negate, OpKind::Sub})
      .summary("Arithmetic on constants overflows i32.")
      .explanation("Nothing wraps in TOSA, except a mul without a shift.")
      .fix("scale the constants down, or compute in a wider type")
      .check(checkOverflow);
  rules.addUndefined("tosa-cast-nan")
      .on(OpKind::Cast)
      .summary("A constant NaN is converted to an integer.")
      .fix("replace the NaN first, with tosa.select")
      .check(checkCastOfNaN);
  rules.addUndefined("tosa-table-slope")
      .on(OpKind::Table)
      .summary("A constant i16 lookup lands between entries too far apart.")
      .explanation("The difference of the two neighbouring entries must fit "
                   "i16.")
      .fix("scale the table down")
      .check(checkTableSlope);
  rules.addNonconforming("spec-pow-domain")
      .on(OpKind::Pow)
      .summary("A constant operand of pow lies outside TOSA 1.0's domain.")
      .explanation("The base is at least 0, a zero base has a positive "
                   "exponent, and both are finite. MLIR follows C's pow.")
      .fix("take the absolute value of the base, and restore the sign after")
      .check(checkPowDomain);
  rules.addNonconforming("spec-mul-shift")
      .on(OpKind::Mul)
      .summary("A mul shifts integers other than i32.")
      .fix("convert the operands to i32 with tosa.cast")
      .check(checkShiftOnlyOnI32);
}

} // namespace mlir::guard
