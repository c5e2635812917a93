// Unknown shapes that a lowering refuses. It says only "failed to legalize";
// these name the operand, and say how to give it a shape.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

void checkElementwiseRank(OpCheck &c) {
  // In a chain, only the link at which the rank is lost is suspected.
  if (llvm::none_of(c.op->getOperands(), [&](Value operand) {
        return isa<UnrankedTensorType>(operand.getType()) &&
               isElementwise(c.facts.kindOf(operand.getDefiningOp()));
      }))
    suspectUnranked(c);
}

void checkStaticExtents(OpCheck &c) {
  if (c.kind != OpKind::AvgPool2D && c.kind != OpKind::Resize) {
    for (unsigned index : {1U, 2U})
      if (countDynamic(operandType(c, index)) > 0)
        return suspectShape(c, index, "a static shape");
    return;
  }
  auto hasDynamicImage = [](Type type) {
    return countDynamic(type) > (extentOf(type, 0).isKnown() ? 0 : 1);
  };
  if (hasDynamicImage(operandType(c, 0)))
    suspectShape(c, 0, "all extents but the batch size");
  else if (hasDynamicImage(resultType(c)))
    suspectShape(c, std::nullopt, "all extents but the batch size");
}

void checkExactResult(OpCheck &c) {
  if (anyType(c, hasUnknownShape) && operandType(c, 0) != resultType(c))
    c.fail("its result is {0}, but the pass makes one as static as operand #0, "
           "{1}",
           resultType(c), operandType(c, 0));
}

} // namespace

void addUnknownShapeHazards(RuleRegistry &rules) {
  SmallVector<OpKind> elementwise = tosaOpsExcept({});
  llvm::erase_if(elementwise, [](OpKind kind) { return !isElementwise(kind); });
  rules
      .addHazard("hazard-elementwise-unranked", Symptom::Refusal,
                 "tosa-to-linalg")
      .on(elementwise)
      .summary("An elementwise op without a rank cannot be lowered.")
      .explanation("In a chain, as importers emit for a variadic Max, Min, Sum "
                   "or Mean, the op at which the rank is lost is reported.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(checkElementwiseRank);
  rules
      .addHazard("hazard-dynamic-extent", Symptom::Refusal,
                 "tosa-to-linalg-named")
      .alsoSeenIn("tosa-to-linalg")
      .on({OpKind::AvgPool2D, OpKind::Conv2D, OpKind::Conv3D,
           OpKind::DepthwiseConv2D, OpKind::Resize})
      .summary("A dynamic weight or bias, or a dynamic image under avg_pool2d "
               "or resize, cannot be lowered.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(checkStaticExtents);
  rules
      .addHazard("hazard-inexact-result", Symptom::Refusal,
                 "tosa-to-linalg-named")
      .alsoSeenIn("tosa-to-linalg")
      .alsoSeenIn("tosa-to-scf")
      .on({OpKind::Identity, OpKind::Scatter, OpKind::Transpose})
      .summary("An identity, scatter or transpose whose result is more or less "
               "static than its input cannot be lowered.")
      .fix(kMirrorFix)
      .repair(kExactResultType)
      .check(checkExactResult);
}

} // namespace mlir::guard
