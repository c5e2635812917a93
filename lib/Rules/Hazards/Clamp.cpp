// The patterns that remove and merge clamps.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

#include <cmath>

namespace mlir::guard {
namespace {

void checkUnranked(OpCheck &c) {
  if (!isRanked(operandType(c, 0)))
    c.fail("operand #0 is {0}, and a clamp without a rank crashes",
           operandType(c, 0));
}

void checkRemoval(OpCheck &c) {
  Attribute max = viewClamp(c.op).max;
  auto bound = dyn_cast<FloatAttr>(max);
  if (bound && bound.getValue().isNegInfinity())
    return c.fail("it is removed, though its maximum is minus infinity");
  if (bound && bound.getValue().isInfinity() && ignoresNaN(c.op, c.kind)) {
    c.witness(std::nan(""));
    c.fail("it is removed, though it should turn NaN into its minimum");
  } else if (resultElement(c).isUnsignedInteger(64)) {
    c.fail("it is removed, though its maximum is only {0}", max);
  }
  c.onlyForSomeValues();
}

void checkIntegerMerge(OpCheck &c, const ClampView &inner,
                       const ClampView &outer) {
  auto read = [](Attribute bound) {
    return cast<IntegerAttr>(bound).getValue().sextOrTrunc(64).getSExtValue();
  };
  int64_t min1 = read(inner.min);
  int64_t max1 = read(inner.max);
  int64_t min2 = read(outer.min);
  int64_t max2 = read(outer.max);
  auto [lowest, highest] = integerRange(c.result().element);
  if (min2 > max1 && (min1 < 0) == (min2 < 0))
    return c.fail("it is merged with a clamp to [{0}, {1}], which lies wholly "
                  "below it, and then gives {1} instead of {2}",
                  min1, max1, min2);
  if (max2 < min1 && (min1 < 0) == (min2 < 0) && (max1 < 0) == (max2 < 0))
    return c.fail(
        "it is merged with the clamp before it into the empty range [{0}, {1}]",
        min1, max2);
  // The bounds are compared as unsigned.
  if ((min1 < 0) != (min2 < 0) && !(std::max(min1, min2) <= lowest).holds())
    c.fail("it is merged with the clamp before it, and the minimum {0} is lost",
           std::max(min1, min2));
  else if ((max1 < 0) != (max2 < 0) &&
           !(std::min(max1, max2) >= highest).holds())
    c.fail("it is merged with the clamp before it, and the maximum {0} is lost",
           std::min(max1, max2));
  c.onlyForSomeValues();
}

void checkFloatMerge(OpCheck &c, const ClampView &inner,
                     const ClampView &outer) {
  auto read = [](Attribute bound) { return cast<FloatAttr>(bound); };
  if (c.result().element.isF64())
    return c.fail("it is merged with the clamp before it into one with f32 "
                  "bounds, which fails to verify on f64");
  if (read(outer.max).getValueAsDouble() < read(inner.min).getValueAsDouble())
    return c.fail(
        "it is merged with a clamp that lies wholly above it, and then "
        "gives {0} instead of {1}",
        inner.min, outer.max);
  if (read(outer.min).getValueAsDouble() > read(inner.max).getValueAsDouble())
    return c.fail(
        "it is merged with the clamp before it into the empty range [{0}, {1}]",
        outer.min, inner.max);
  // Where the exponents tie, significands of unlike formats are compared.
  auto isMisjudged = [&](Attribute a, Attribute b) {
    return read(a).getType() != read(b).getType() &&
           read(a).getValueAsDouble() != read(b).getValueAsDouble() &&
           ilogb(read(a).getValue()) == ilogb(read(b).getValue());
  };
  if (isMisjudged(inner.min, outer.min) || isMisjudged(inner.max, outer.max)) {
    c.fail("it is merged with a clamp whose bounds have another float type, so "
           "the wrong bound may win");
    c.onlyForSomeValues();
  }
}

void checkMerge(OpCheck &c) {
  Operation *inner = producer(c, c.op->getOperand(0), OpKind::Clamp);
  if (!inner)
    return;
  ClampView first = viewClamp(inner);
  ClampView second = viewClamp(c.op);
  auto areAll = [&](auto isKind) {
    return llvm::all_of(
        std::array{first.min, first.max, second.min, second.max}, isKind);
  };
  if (areAll(llvm::IsaPred<FloatAttr>))
    checkFloatMerge(c, first, second);
  else if (areAll(llvm::IsaPred<IntegerAttr>))
    checkIntegerMerge(c, first, second);
  c.noteAt(inner, "the other clamp");
}

} // namespace

void addClampHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-clamp-unranked", Symptom::Failure, "canonicalize")
      .on(OpKind::Clamp)
      .summary("A clamp of an unranked tensor crashes.")
      .fix("give the operand a rank, with tensor.cast or tosa-infer-shapes")
      .check(checkUnranked);
  rules.addHazard("hazard-clamp-removed", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Clamp)
      .summary("A clamp that has an effect is removed as if it had none.")
      .explanation(
          "That happens on ui64 from a minimum of 0; and on MLIR 22 to "
          "a maximum of minus infinity, and to an infinite range that "
          "ignores NaN.")
      .fix("write it with tosa.maximum and tosa.minimum; for ui64, run "
           "tosa-to-linalg first")
      .check(checkRemoval);
  rules.addHazard("hazard-clamp-merge", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Clamp)
      .summary("Two clamps in a row are merged into one with the wrong bounds.")
      .explanation(
          "Integer bounds are compared as unsigned, so a ReLU next to a "
          "negative minimum is lost. Ranges that do not touch, f64, and "
          "bounds of two float types go wrong too.")
      .fix("write the two as one clamp")
      .check(checkMerge);
}

} // namespace mlir::guard
