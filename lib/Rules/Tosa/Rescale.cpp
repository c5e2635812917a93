// rescale and apply_scale.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Rules/Families.h"

namespace mlir::guard {
namespace {

void checkParameters(OpCheck &c) {
  constexpr const char *kWhat = "has the wrong number of scales";
  RescaleView view = viewRescale(c.op);
  Tensor input = c.operand(0, "input");
  if (view.doubleRound && !view.scale32) {
    c.fail("rounds twice, which needs scale32");
    c.fix("set scale32, or round once");
  }
  if (view.perChannel &&
      !c.require(input.rank() >= 1, "is per_channel without a channel"))
    return;
  Int channels = view.perChannel ? input.dim(input.numDims() - 1) : Int(1);
  Int multipliers = c.list(view.multiplier).length();
  Int shifts = c.list(view.shift).length();
  // A lone scale serves every channel, where the dialect takes one.
  auto fits = [&](Int length, Int wanted) {
    return c.require(kFollowsTosa1 || !view.perChannel
                         ? length == wanted
                         : equalOrOne(length, wanted),
                     kWhat);
  };
  if (fits(multipliers, channels))
    fits(shifts, multipliers.is(1) ? channels : channels.orElse(multipliers));
}

void checkElements(OpCheck &c) {
  for (const Tensor &tensor : {c.operand(0, "input"), c.result()})
    if (tensor.isFloat())
      return c.fail("scales integers, but its {0} holds {1}", tensor,
                    tensor.element);
  RescaleView view = viewRescale(c.op);
  Value multiplier = view.multiplier.getOperand();
  unsigned width = view.scale32 ? 32 : 16;
  if (multiplier && c.tensor(multiplier, "").bitWidth() != width) {
    c.fail("needs an i{0} multiplier when scale32 is {1}", width, view.scale32);
    c.fix("use an i32 multiplier with scale32, and an i16 one without");
  }
}

void checkScale(OpCheck &c) {
  constexpr const char *kShiftFault = "shifts out of range";
  constexpr const char *kSignFault = "has a negative multiplier";
  // Frontends give a dead channel multiplier 0 and any shift. The product is 0.
  auto requireShifts = [&](const Extremes &range, Int lowestMultiplier) {
    auto body = [&] { return c.requireWithin(range, 2, 62, kShiftFault); };
    return c.isForRunTime() ? c.unless(lowestMultiplier == 0, body) : body();
  };
  if (c.kind == OpKind::ApplyScale) {
    Int lowest = c.extremes(c.operand(1, "multiplier")).lowest;
    c.require(lowest >= 0, kSignFault);
    requireShifts(c.extremes(c.operand(2, "shift")), lowest);
    return;
  }
  RescaleView view = viewRescale(c.op);
  IntList multipliers = c.list(view.multiplier);
  IntList shifts = c.list(view.shift);
  Int lowest = c.extremes(multipliers).lowest;
  c.require(lowest >= 0, kSignFault);
  if (!lowest.is(0) || !multipliers.elements.isOrdered()) {
    requireShifts(c.extremes(shifts), lowest);
    return;
  }
  for (int64_t i = 0; i < shifts.size(); ++i)
    if (!multipliers[i].is(0) &&
        !c.requireWithin(shifts[i], 2, 62, kShiftFault))
      return;
}

void checkInputRange(OpCheck &c) {
  Elements input = c.facts.elementsOf(c.op->getOperand(0));
  // At run time this would be a check per element.
  if (!input || c.isForRunTime())
    return;
  RescaleView view = viewRescale(c.op);
  IntList shifts = c.list(view.shift);
  IntList multipliers = c.list(view.multiplier);
  if (view.inputUnsigned || shifts.size() == 0)
    return;
  SmallVector<ZeroPointView, 2> zeroPoints = viewZeroPoints(c.op, c.kind);
  for (int64_t i = 0, e = std::max(input.storedCount(),
                                   input.isSplat() ? shifts.size() : 0);
       i < e; ++i) {
    int64_t channel = i % shifts.size();
    Int shift = shifts[channel];
    if (!(shift >= 2).holds() || !(shift <= 62).holds())
      continue;
    int64_t half = int64_t{1} << (*shift - 1);
    Int element = shifts.size() == 1 ? input.storedInt(i) : input.at(i);
    Int value = c.named(element, "an input element") -
                c.scalar(zeroPoints[0].zeroPoint);
    if (view.scale32 &&
        !c.requireWithin(value, -half, half - 1,
                         "has an input too large for its shift"))
      return;
    Int scaled = floorDiv(value * multipliers[channel] + half, 2 * half);
    if (!c.requireWithin(scaled + c.scalar(zeroPoints[1].zeroPoint), INT32_MIN,
                         INT32_MAX, "overflows i32"))
      return;
  }
}

void checkModes(OpCheck &c) {
  RescaleView view = viewRescale(c.op);
  unsigned from = c.operand(0, "input").bitWidth();
  unsigned to = c.result().bitWidth();
  if (from == 48 && view.scale32)
    c.fail("scales i48 with scale32");
  if (!view.scale32)
    c.require(c.extremes(c.list(view.multiplier)).highest <= INT16_MAX,
              "has a multiplier that needs scale32");
  if (kFollowsTosa1 && view.inputUnsigned && view.outputUnsigned)
    c.fail("is unsigned on both sides");
  bool isWideUnsigned =
      kFollowsTosa1 ? (view.inputUnsigned || view.outputUnsigned) &&
                          std::max(from, to) > 16
                    : (view.inputUnsigned && from == 16 && to == 32) ||
                          (view.outputUnsigned && from == 32 && to == 16);
  if (isWideUnsigned)
    c.fail("converts between unsigned and an integer wider than 16 bits");
}

} // namespace

void addRescaleRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-rescale-parameters", Aspect::Form)
      .on(OpKind::Rescale)
      .summary("The scales of a rescale do not match its flags.")
      .explanation("There is one multiplier and one shift, or with per_channel "
                   "one for each element of the last dimension. Double "
                   "rounding needs scale32.")
      .fix("give one multiplier and shift, or set per_channel and give one of "
           "each per channel")
      .check(checkParameters);
  rules.addInvalid("tosa-rescale-element-type", Aspect::Element)
      .on(OpKind::Rescale)
      .summary("A rescale is given floats, or a multiplier of the wrong width.")
      .fix("scale floats with tosa.mul, and convert with tosa.cast")
      .check(checkElements);
  rules.addUndefined("tosa-rescale-scale")
      .on({OpKind::ApplyScale, OpKind::Rescale})
      .summary("A constant multiplier is negative, or a shift is out of range.")
      .fix("keep multipliers at 0 or more and shifts from 2 to 62; write a "
           "scale too small for that as multiplier 0")
      .check(checkScale);
  rules.addUndefined("tosa-rescale-overflow")
      .on(OpKind::Rescale)
      .summary("A rescale of a constant overflows.")
      .explanation("With scale32, the input less its zero point fits in "
                   "`shift` bits. The scaled value fits i32.")
      .fix("scale the input down first")
      .check(checkInputRange);
  rules.addNonconforming("spec-rescale-mode")
      .on(OpKind::Rescale)
      .summary("A rescale combines widths and signs that the specification "
               "does not.")
      .fix("rescale in two steps, through signed i16 or i32")
      .check(checkModes);
}

} // namespace mlir::guard
