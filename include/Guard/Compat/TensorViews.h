// Views of ops from the tensor, linalg, arith and affine dialects. They keep
// those dialects' heavy headers out of the rules.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_TENSORVIEWS_H
#define GUARD_COMPAT_TENSORVIEWS_H

#include "Guard/Compat/OpKind.h"

#include "mlir/IR/AffineMap.h"

namespace mlir::guard {

/// A list of static entries, with an operand for each that is marked dynamic.
struct MixedParam {
  StringRef name;
  ArrayRef<int64_t> statics;
  ValueRange dynamics;
};

/// The sizes that empty, generate, splat or expand_shape give their result.
MixedParam viewResultSizes(Operation *op, OpKind kind);

/// extract_slice, insert_slice and parallel_insert_slice.
struct StridedSliceView {
  /// The tensor that is sliced, and the slice. The slice may drop unit extents.
  Value whole, part;
  MixedParam offsets, sizes, strides;
};
StridedSliceView viewStridedSlice(Operation *op, OpKind kind);

struct TensorPadView {
  MixedParam low, high;
  /// Null unless every position is padded with the same value.
  Value uniformPadding;
};
TensorPadView viewTensorPad(Operation *op);

/// For each dimension of the collapsed side, the expanded dimensions it holds.
SmallVector<SmallVector<int64_t, 2>, 4> viewReassociation(Operation *op,
                                                          OpKind kind);

int64_t viewTensorConcatDim(Operation *op);

/// The payload of an arith.constant or index.constant.
Attribute viewConstantValue(Operation *op, OpKind kind);

AffineMap viewAffineApplyMap(Operation *op);

struct LinalgRead {
  OpOperand *operand;
  /// Whether it is an `outs` operand, read for its initial value.
  bool isInit;
  /// The payload's argument for it.
  BlockArgument argument;
};
/// The operands whose elements the payload of a structured op uses.
SmallVector<LinalgRead> viewLinalgReads(Operation *op);

} // namespace mlir::guard

#endif // GUARD_COMPAT_TENSORVIEWS_H
