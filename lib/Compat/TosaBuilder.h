// Builds TOSA ops from parameters shaped like those of TOSA 1.0.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_TOSABUILDER_H
#define GUARD_LIB_COMPAT_TOSABUILDER_H

#include "Guard/Compat/OpKind.h"

#include "mlir/IR/Builders.h"

namespace mlir::guard {

/// What this release calls the op; nothing if it has no such op, or its dialect
/// is not loaded.
std::optional<RegisteredOperationName> lookupOp(MLIRContext *context,
                                                OpKind kind);

/// One op in the making. Each parameter becomes an attribute or a constant
/// operand, as the release has it, so give them in the order of the operands.
class TosaOp {
public:
  /// The release must have the op.
  TosaOp(OpBuilder &builder, OpKind kind, ValueRange operands);

  /// A list of integers, by its name in TOSA 1.0: `pad`, `shape`, `perms`.
  TosaOp &list(StringRef name, ArrayRef<int64_t> values);
  TosaOp &attribute(StringRef name, Attribute value);
  TosaOp &flag(StringRef name, bool value);
  TosaOp &axis(int64_t axis);
  TosaOp &accumulator(Type type);
  /// Each with the element type of the tensor that it offsets.
  TosaOp &zeroPoints(int64_t first, Type firstElement, int64_t second,
                     Type secondElement);
  /// Numbers of the element's storage type.
  TosaOp &clampBounds(TypedAttr min, TypedAttr max);
  TosaOp &mulShift(int64_t shift);
  /// With `isOptional`, leaves a zero out where the release allows.
  TosaOp &padValue(TypedAttr value, Type element, bool isOptional);
  TosaOp &resizeMode(bool isBilinear);
  TosaOp &rounding(bool isDouble);
  TosaOp &unsignedSides(bool input, bool output);
  TosaOp &ignoresNaN(bool ignores);
  TosaOp &blockSize32();

  Operation *create(TypeRange results, unsigned numRegions = 0);

private:
  void addScalar(TypedAttr value, Type element, ArrayRef<int64_t> shape = {1});
  void addIntegers(ArrayRef<int64_t> values, ArrayRef<int64_t> shape,
                   unsigned bitWidth);
  void addEnum(StringRef name, StringRef enumeration, StringRef value);

  OpBuilder &builder;
  OpKind kind;
  OperationState state;
};

/// A tosa.const. `type` differs from the payload's where it is quantized.
Value buildConst(OpBuilder &builder, ElementsAttr payload, Type type);

/// A tosa.const_shape. The release must have the op.
Value buildConstShape(OpBuilder &builder, ArrayRef<int64_t> values);

/// A tosa.variable. `initial` may be null.
void buildVariable(OpBuilder &builder, StringRef name, RankedTensorType type,
                   Attribute initial);

/// Gives a tosa.const or tosa.const_shape other data.
void setConstPayload(Operation *op, Attribute payload);

/// !tosa.shape<length>. The release must have the type.
Type getShapeType(MLIRContext *context, int64_t length);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_TOSABUILDER_H
