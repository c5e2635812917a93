// Release-neutral views of TOSA ops, shaped like TOSA 1.0. They cover what
// moved between releases; operands that kept their position need no view.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_TOSAVIEWS_H
#define GUARD_COMPAT_TOSAVIEWS_H

#include "Guard/Compat/OpKind.h"

#include <variant>

namespace mlir::guard {

/// Integers that are an attribute in one release and an operand in another.
struct Param {
  using Source = std::variant<int64_t, ArrayRef<int64_t>, ArrayRef<int32_t>,
                              ArrayRef<int8_t>, Value>;
  StringRef name;
  Source source;

  /// The operand, where this is one.
  Value getOperand() const {
    const Value *operand = std::get_if<Value>(&source);
    return operand ? *operand : Value();
  }
};

/// The convolutions, and fully_connected with no spatial axis.
struct ConvView {
  /// `pad` is `out_pad` for transpose_conv2d, which has no dilation.
  Param pad, stride, dilation;
  /// Only where transpose_conv2d repeats its result shape as an attribute.
  std::optional<Param> outShape;
  /// Null where the op accumulates in its result type.
  Type accumulator;
};
ConvView viewConv(Operation *op, OpKind kind);

struct PoolView {
  Param kernel, stride, pad;
  /// Null for max_pool2d.
  Type accumulator;
};
PoolView viewPool(Operation *op, OpKind kind);

struct ZeroPointView {
  Param zeroPoint;
  /// The tensor whose elements it offsets.
  Value tensor;
};
/// The zero points that an op of any kind spells out, in operand order.
SmallVector<ZeroPointView, 2> viewZeroPoints(Operation *op, OpKind kind);

/// Of argmax, concat, dim, reverse and the reductions.
int64_t viewAxis(Operation *op, OpKind kind);

/// Whether a NaN operand is skipped rather than propagated.
bool ignoresNaN(Operation *op, OpKind kind);

struct ClampView {
  /// An IntegerAttr or FloatAttr each.
  Attribute min, max;
};
ClampView viewClamp(Operation *op);

Param viewMulShift(Operation *op);
bool viewRightShiftRounds(Operation *op);

struct PadView {
  /// A before and an after entry per dimension.
  Param padding;
  /// Whether `padding` is a tensor of rank x 2 rather than a flat list.
  bool isPaddingMatrix;
  /// May be null.
  Value padConst;
};
PadView viewPad(Operation *op);

Param viewReshapeTarget(Operation *op);
Param viewTileMultiples(Operation *op);
Param viewTransposePerms(Operation *op);

struct SliceView {
  Param start, size;
};
SliceView viewSlice(Operation *op);

struct ResizeView {
  Param scale, offset, border;
  bool isBilinear;
};
ResizeView viewResize(Operation *op);

struct RescaleView {
  Param multiplier, shift;
  bool scale32, doubleRound, perChannel;
  /// By flag or by element type.
  bool inputUnsigned, outputUnsigned;
};
RescaleView viewRescale(Operation *op);

/// The payload of a tosa.const or tosa.const_shape.
Attribute viewConstPayload(Operation *op, OpKind kind);

struct VariableView {
  StringAttr name;
  /// The declared type, or that of the value read or written.
  Type type;
  /// May be null.
  Attribute initialValue;
};
VariableView viewVariable(Operation *op, OpKind kind);

/// Of the block-scaled ops.
int64_t viewBlockSize(Operation *op, OpKind kind);

/// The number of entries, if `type` is a !tosa.shape.
std::optional<int64_t> shapeTypeLength(Type type);

} // namespace mlir::guard

#endif // GUARD_COMPAT_TOSAVIEWS_H
