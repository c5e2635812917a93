// The tensor ops that give the same elements another type: casts and reshapes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

constexpr const char *kCountChanges = "changes the element count";

void checkCast(OpCheck &c) {
  Tensor source = c.operand(0, "source");
  if (c.requireSameShape(c.result(), source,
                         c.isForRunTime()
                             ? "claims a shape that its source does not have"
                             : "contradicts what is known of its source") &&
      source.hasRank())
    c.requireResultShape(source.dims());
}

/// Requires that `sizes` can multiply to `total`, and fills in a lone unknown.
bool requireProduct(OpCheck &c, MutableArrayRef<Int> sizes, Int total) {
  Int product = 1;
  SmallVector<Int *, 2> open;
  for (Int &size : sizes) {
    if (!c.require(size >= 0, "has a negative size"))
      return false;
    if (size.isAvailable())
      product = product * size;
    else
      open.push_back(&size);
  }
  if (!c.require(open.empty() ? total == product : multipleOf(total, product),
                 kCountChanges))
    return false;
  if (open.size() == 1)
    *open.front() = floorDiv(total, product);
  return true;
}

void checkReshape(OpCheck &c) {
  IntList target = c.list(Param{"shape", c.op->getOperand(1)});
  Tensor result = c.result();
  if (!target.isEnumerable())
    return;
  SmallVector<Int, 6> sizes;
  for (int64_t i = 0; i < target.size(); ++i)
    sizes.push_back(target[i].orElse(result.dim(i)));
  if (requireProduct(c, sizes, c.operand(0, "source").count()))
    c.requireResultShape(sizes);
}

void checkExpand(OpCheck &c) {
  Tensor source = c.operand(0, "source");
  Tensor result = c.result();
  SmallVector<Int, 6> sizes = c.list(viewResultSizes(c.op, c.kind));
  if (static_cast<int64_t>(sizes.size()) != result.numDims())
    return;
  for (int64_t i = 0; i < result.numDims(); ++i)
    sizes[i] = sizes[i].orElse(result.dim(i));
  int64_t dim = 0;
  for (ArrayRef<int64_t> group : viewReassociation(c.op, c.kind)) {
    if (group.empty() || group.front() < 0 ||
        group.front() + group.size() > sizes.size())
      return;
    if (!requireProduct(
            c, MutableArrayRef(sizes).slice(group.front(), group.size()),
            source.dim(dim++)))
      return;
  }
  c.requireResultShape(sizes);
}

void checkCollapse(OpCheck &c) {
  Tensor source = c.operand(0, "source");
  Tensor result = c.result();
  if (result.numDims() == 0) {
    // One extent can rule that out, whatever the others are.
    if (c.require(source.count() == 1, kCountChanges) &&
        !source.count().isAvailable())
      for (Int extent : source.dims())
        c.require(extent == 1, kCountChanges);
    return;
  }
  if (source.count().isKnown() && result.count().is(*source.count()) &&
      source.shape == declaredShapeOf(source.value.getType()))
    return;
  SmallVector<Int, 6> shape;
  for (ArrayRef<int64_t> group : viewReassociation(c.op, c.kind)) {
    Int &extent = shape.emplace_back(1);
    for (int64_t dim : group)
      extent = extent * source.dim(dim);
  }
  c.requireResultShape(shape);
}

} // namespace

void addTensorReshapeRules(RuleRegistry &rules) {
  rules.addUndefined("tensor-cast-shape", Aspect::Extent)
      .on({OpKind::TensorBitcast, OpKind::TensorCast})
      .summary("A cast claims a shape that its source is known not to have.")
      .explanation(
          "Each cast of 4 to ? to 5 verifies on its own, but no tensor "
          "passes through both.")
      .fix("a cast cannot change a shape; correct it, or reshape or slice")
      .check(checkCast);
  for (auto [id, kind, check] :
       {std::tuple("tensor-reshape-count", OpKind::TensorReshape,
                   &checkReshape),
        std::tuple("tensor-expand-count", OpKind::TensorExpandShape,
                   &checkExpand),
        std::tuple("tensor-collapse-count", OpKind::TensorCollapseShape,
                   &checkCollapse)})
    rules.addUndefined(id, Aspect::Extent)
        .on(kind)
        .summary("Known sizes make a reshape change the element count, or "
                 "contradict its result.")
        .fix("correct the sizes, so that their product is that of the source")
        .check(check);
}

} // namespace mlir::guard
