// Unknown shapes that a lowering refuses. It says only "failed to legalize";
// these name the operand, and say how to give it a shape.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

namespace mlir::guard {
namespace {

unsigned countDataOperands(OpKind kind) {
  if (kind == OpKind::Select)
    return 3;
  return kind >= OpKind::Add && kind <= OpKind::Sub ? 2 : 1;
}

bool isElementwise(OpKind kind) {
  return (kind >= OpKind::Abs && kind <= OpKind::Sub) || kind == OpKind::Cast;
}

void checkElementwiseRank(OpCheck &c) {
  Lowered op(c);
  SmallVector<unsigned, 3> unranked;
  for (unsigned i = 0, e = countDataOperands(c.kind); i < e; ++i) {
    if (isRanked(op.operand(i)))
      continue;
    // In a chain, only the link at which the rank is lost is reported.
    Value source = op.model.operand(i).value;
    if (isElementwise(c.facts.kindOf(source.getDefiningOp())))
      return;
    unranked.push_back(i);
  }
  op.requireRanked(unranked, /*withResult=*/true);
}

/// Fails if an extent of `type` from dimension `first` on is unknown.
bool requireStaticFrom(const Lowered &op, Type type, int64_t first,
                       std::optional<unsigned> operand) {
  Shape shape = declaredShapeOf(type);
  if (!shape || static_cast<int64_t>(shape->size()) <= first ||
      countDynamic(shape->drop_front(first)) == 0 || !op.applies())
    return true;
  op.failOnShape(operand, first == 0 ? "a static shape"
                                     : "all extents but the batch size");
  return false;
}

void checkStaticExtents(OpCheck &c) {
  Lowered op(c);
  if (c.kind != OpKind::AvgPool2D && c.kind != OpKind::Resize) {
    (void)(requireStaticFrom(op, op.operand(1), 0, 1) &&
           requireStaticFrom(op, op.operand(2), 0, 2));
    return;
  }
  // A resize of one row or column has patterns of its own.
  if (c.kind == OpKind::Resize &&
      (extentOf(op.operand(0), 1).is(1) || extentOf(op.operand(0), 2).is(1)))
    return;
  (void)(requireStaticFrom(op, op.operand(0), 1, 0) &&
         requireStaticFrom(op, op.result(), 1, std::nullopt));
}

void checkExactResult(OpCheck &c) {
  Lowered op(c);
  Shape derived = declaredShapeOf(op.operand(0));
  SmallVector<int64_t, 6> permuted;
  if (c.kind == OpKind::Transpose) {
    auto perms = op.model.constants(viewTransposePerms(c.op));
    if (!derived || !perms)
      return;
    for (int64_t dim : *perms)
      permuted.push_back(extentOf(op.operand(0), dim).toExtent());
    derived = permuted;
  }
  // Patterns of the same pass take the new value, whatever its type.
  auto isLoweredAlong = [&](Operation *user) {
    return lowersAway(c.hazard().pass, c.facts.kindOf(user));
  };
  if (derived == declaredShapeOf(op.result()) || op.hasInferredResult() ||
      llvm::all_of(c.op->getUsers(), isLoweredAlong) ||
      (c.kind == OpKind::Identity &&
       op.model.producer(c.op->getOperand(0), c.kind)) ||
      !op.applies())
    return;
  c.fail(
      "its result is {0}, but the pass makes one as static as operand #0, {1}",
      op.result(), op.operand(0));
}

} // namespace

void addUnknownShapeHazards(RuleRegistry &rules) {
  SmallVector<OpKind> elementwise = tosaOpsExcept({});
  llvm::erase_if(elementwise, [](OpKind kind) { return !isElementwise(kind); });
  rules.addHazard("hazard-elementwise-unranked", {kToLinalgPass}, kAllReleases)
      .on(elementwise)
      .summary("An elementwise op without a rank cannot be lowered.")
      .explanation("In a chain, as importers emit for a variadic Max, Min, Sum "
                   "or Mean, the op at which the rank is lost is reported.")
      .fix(kRankFix)
      .check(checkElementwiseRank);
  rules
      .addHazard("hazard-dynamic-extent", {kToLinalgNamedPass, kToLinalgPass},
                 kAllReleases)
      .on({OpKind::AvgPool2D, OpKind::Conv2D, OpKind::Conv3D,
           OpKind::DepthwiseConv2D, OpKind::Resize})
      .summary("A dynamic weight or bias, or a dynamic image under avg_pool2d "
               "or resize, cannot be lowered.")
      .fix(kRankFix)
      .check(checkStaticExtents);
  rules
      .addHazard("hazard-inexact-result",
                 {kToLinalgNamedPass, kToLinalgPass, kToScfPass}, kAllReleases)
      .on({OpKind::Identity, OpKind::Scatter, OpKind::Transpose})
      .summary("An identity, scatter or transpose whose result is more or less "
               "static than its input cannot be lowered.")
      .fix(kMirrorFix)
      .check(checkExactResult);
}

} // namespace mlir::guard
