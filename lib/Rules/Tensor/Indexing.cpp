// The tensor ops that are given positions: dim, extract, insert and the slices.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

bool requireIndex(OpCheck &c, Int index, Int extent, const char *what) {
  return c.require(index >= 0, what) && c.require(index < extent, what);
}

void checkDim(OpCheck &c) {
  requireIndex(c, c.scalar(c.op->getOperand(1), "index"),
               c.operand(0, "source").rank(), "asks for a missing dimension");
}

void checkElementIndex(OpCheck &c) {
  unsigned position = c.kind == OpKind::TensorInsert ? 1 : 0;
  Tensor tensor = c.operand(position, "tensor");
  int64_t dim = 0;
  for (Value index : c.op->getOperands().drop_front(position + 1)) {
    requireIndex(c, c.scalar(index, {"indices", dim}), tensor.dim(dim),
                 "has an index out of range");
    ++dim;
  }
  if (c.kind == OpKind::TensorInsert && tensor.hasRank())
    c.requireResultShape(tensor.dims());
}

bool requireInside(OpCheck &c, Int offset, Int size, Int stride, Int extent) {
  constexpr const char *kWhat = "reaches outside its tensor";
  if (!c.require(size >= 0, "has a negative size") ||
      !c.require(offset >= 0, "has a negative offset"))
    return false;
  if (size.is(0))
    return true;
  // A size that is not known may be 0, and then the offset may be the extent.
  if (!size.isAvailable())
    return c.require(offset <= extent, kWhat);
  if (!offset.isAvailable() && (stride.is(1) || stride.is(-1)))
    return c.require(size <= extent, kWhat);
  if (!offset.isAvailable() && !stride.is(0) && stride.isKnown())
    return c.require((size - 1) * (*stride < 0 ? 0 - stride : stride) < extent,
                     kWhat);
  return c.unless(size == 0, [&] {
    return c.require(offset < extent, kWhat) &&
           requireIndex(c, offset + (size - 1) * stride, extent, kWhat);
  });
}

/// The sizes that the slice keeps, where it is certain which it drops.
std::optional<SmallVector<Int, 6>> keptSizes(ArrayRef<Int> sizes,
                                             ArrayRef<int64_t> statics,
                                             ArrayRef<int64_t> partShape) {
  SmallVector<Int, 6> kept;
  for (auto [size, declared] : llvm::zip(sizes, statics))
    if (kept.size() < partShape.size() && declared == partShape[kept.size()])
      kept.push_back(size);
  if (kept.size() != partShape.size())
    return std::nullopt;
  return kept;
}

void checkSlice(OpCheck &c) {
  StridedSliceView view = viewStridedSlice(c.op, c.kind);
  bool isExtract = c.kind == OpKind::TensorExtractSlice;
  Tensor whole = c.tensor(view.whole, isExtract ? "source" : "dest");
  SmallVector<Int, 6> offsets = c.list(view.offsets);
  SmallVector<Int, 6> sizes = c.list(view.sizes);
  SmallVector<Int, 6> strides = c.list(view.strides);
  bool holds = true;
  int64_t dim = 0;
  for (auto [offset, size, stride] : llvm::zip(offsets, sizes, strides))
    holds &= requireInside(c, offset, size, stride, whole.dim(dim++));
  if (!holds)
    return;
  if (c.kind == OpKind::TensorInsertSlice &&
      (whole.shape != c.result().shape || c.isForRunTime()))
    c.requireResultShape(whole.dims());

  Shape declared = declaredShapeOf(view.part.getType());
  auto kept =
      declared ? keptSizes(sizes, view.sizes.statics, *declared) : std::nullopt;
  if (!kept)
    return;
  if (isExtract) {
    c.requireResultShape(*kept);
    return;
  }
  Tensor part = c.tensor(view.part, "source");
  for (int64_t i = 0; i < part.numDims(); ++i)
    c.require(part.dim(i) == (*kept)[i], "inserts a tensor of another size");
  c.fix("make the sizes those of the source");
}

} // namespace

void addTensorIndexingRules(RuleRegistry &rules) {
  rules.addUndefined("tensor-dim-index")
      .on(OpKind::TensorDim)
      .summary("A tensor.dim asks for a dimension that the tensor lacks.")
      .fix("count dimensions from 0; to count from the end, add the rank")
      .check(checkDim);
  rules.addUndefined("tensor-index-range", Aspect::Extent)
      .on({OpKind::TensorExtract, OpKind::TensorInsert})
      .summary("A known index of an extract or insert is out of range.")
      .fix("keep each index from 0 to one less than the extent")
      .check(checkElementIndex);
  rules.addUndefined("tensor-slice-range", Aspect::Extent)
      .on({OpKind::TensorExtractSlice, OpKind::TensorInsertSlice,
           OpKind::TensorParallelInsertSlice})
      .summary(
          "Known offsets, sizes or strides put a slice outside its tensor.")
      .explanation("Offsets and sizes are not negative, and the last position, "
                   "offset + (size - 1) * stride, lies inside. An inserted "
                   "tensor has the given sizes.")
      .fix("correct the offset, size or stride")
      .check(checkSlice);
}

} // namespace mlir::guard
