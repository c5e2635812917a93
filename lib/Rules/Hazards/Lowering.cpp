// tosa-to-tensor and tosa-to-scf.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

namespace mlir::guard {
namespace {

void checkUnranked(OpCheck &c) {
  Lowered op(c);
  switch (c.kind) {
  case OpKind::Concat:
    return op.requireRanked(
        llvm::to_vector(llvm::seq(0U, c.op->getNumOperands())),
        /*withResult=*/true);
  case OpKind::Pad:
    return op.requireRanked({0, 2}, /*withResult=*/true);
  case OpKind::Scatter:
    return op.requireRanked({1, 2}, /*withResult=*/false);
  default:
    // An unranked slice is refused with a message; an unranked reshape works.
    if (c.kind == OpKind::Reshape || isRanked(op.result()))
      op.requireRanked({0}, /*withResult=*/false);
  }
}

void checkSliceResult(OpCheck &c) {
  Lowered op(c);
  auto size = op.model.constants(viewSlice(c.op).size);
  if (!size || !isRanked(op.result()) || op.hasInferredResult())
    return;
  bool isResolved = upstream::kResolvesSliceSize && op.comesAfterPatterns();
  for (auto [index, entry] : llvm::enumerate(*size)) {
    auto dim = static_cast<int64_t>(index);
    bool isOpen = entry < 0;
    if (isOpen != isDynamicAt(op.result(), dim) && !(isOpen && isResolved) &&
        op.applies())
      return c.fail("size[{0}] is {1}, but that extent of the result is {2}, "
                    "which fails to verify",
                    dim, entry, extentOf(op.result(), dim));
  }
}

void checkUnsigned(OpCheck &c) {
  Lowered op(c);
  bool makesZero = c.kind == OpKind::Pad && !viewPad(c.op).padConst &&
                   !op.comesAfterPatterns();
  if (op.resultElement().isUnsignedInteger() &&
      (c.kind != OpKind::Pad || makesZero) && op.keepsElements() &&
      op.applies())
    c.fail("the pass makes only some of its types signless, so {0} fails to "
           "verify",
           op.resultElement());
}

void checkControlFlow(OpCheck &c) {
  Lowered op(c);
  // Shape inference rewrites the signatures of the regions.
  if (c.hazard().afterShapeInference ||
      (c.hazard().afterCleanup && !op.model.isLive()))
    return;
  bool isLoop = c.kind == OpKind::WhileLoop;
  Operation *decider = isLoop && !c.op->getRegion(0).empty()
                           ? &c.op->getRegion(0).front().back()
                           : c.op;
  if (decider->getNumOperands() == 0)
    return;
  Type condition = decider->getOperand(0).getType();
  if (Shape shape = declaredShapeOf(condition); !shape || !shape->empty()) {
    c.fail("its condition is {0}, and the pass can read only rank 0",
           condition);
    return c.fix("reshape the condition to tensor<i1>");
  }
  TypeRange results = c.op->getResultTypes();
  bool agrees = !isLoop || llvm::equal(c.op->getOperandTypes(), results);
  for (Region &region : c.op->getRegions()) {
    if (region.empty() || region.front().empty())
      return;
    agrees &= !isLoop || llvm::equal(region.getArgumentTypes(), results);
    agrees &= &region.front().back() == decider ||
              llvm::equal(region.front().back().getOperandTypes(), results);
  }
  if (!agrees)
    c.fail(
        "the types that it passes on are compatible, but scf needs them equal");
}

} // namespace

void addLoweringHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-tensor-unranked", {kToTensorPass}, kAllReleases)
      .on({OpKind::Concat, OpKind::Pad, OpKind::Reshape, OpKind::Slice})
      .summary("A concat, pad, reshape or slice without a rank crashes the "
               "lowering, or leaves invalid IR.")
      .fix(kRankFix)
      .check(checkUnranked);
  rules.addHazard("hazard-slice-result", {kToTensorPass}, kAllReleases)
      .on(OpKind::Slice)
      .summary("A slice whose result is not dynamic just where its size is -1 "
               "is lowered to invalid IR.")
      .fix("write a size with a static extent, or -1 with ?")
      .check(checkSliceResult);
  rules.addHazard("hazard-tensor-unsigned", {kToTensorPass}, kAllReleases)
      .on({OpKind::Concat, OpKind::Pad, OpKind::Slice})
      .summary("A concat, pad or slice of unsigned integers is lowered to "
               "invalid IR.")
      .fix(kSignlessFix)
      .check(checkUnsigned);
  rules.addHazard("hazard-scatter-unranked", {kToScfPass}, kAllReleases)
      .on(OpKind::Scatter)
      .summary(
          "A scatter of an unranked input or indices crashes the lowering.")
      .fix(kRankFix)
      .check(checkUnranked);
  rules.addHazard("hazard-control-flow-types", {kToScfPass}, kAllReleases)
      .on({OpKind::CondIf, OpKind::WhileLoop})
      .summary("A condition above rank 0, or types that are merely compatible, "
               "are lowered to invalid IR.")
      .fix(
          "use one type for each value throughout, converting with tensor.cast")
      .check(checkControlFlow);
}

} // namespace mlir::guard
