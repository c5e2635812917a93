// Makes 0 broadcast with 1 come out empty.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "EmptyBroadcast.h"

#include "Guard/Rules/Rules.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {

/// None unless the op broadcasts, and all ranks are known.
static MutableArrayRef<OpOperand> broadcastOperands(Operation *op,
                                                    OpKind kind) {
  static const Rule *const kRule = builtinRules().lookup("tosa-broadcast");
  if (!llvm::is_contained(kRule->kinds, kind) ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>))
    return {};
  return op->getOpOperands().take_front(kind == OpKind::Select ? 3 : 2);
}

static ArrayRef<int64_t> shapeOf(const OpOperand &operand) {
  return cast<RankedTensorType>(operand.get().getType()).getShape();
}

/// The extent of the result, `back` dimensions from the end. Nothing if a
/// static extent decides it, which the lowering gets right.
static std::optional<Quantity> dynamicExtent(ArrayRef<OpOperand> operands,
                                             size_t back,
                                             Quantities &quantities) {
  Quantity extent = Quantity::of(1);
  for (const OpOperand &operand : operands) {
    ArrayRef<int64_t> shape = shapeOf(operand);
    if (back > shape.size())
      continue;
    size_t dim = shape.size() - back;
    if (!ShapedType::isDynamic(shape[dim]) && shape[dim] != 1)
      return std::nullopt;
    extent =
        quantities.broadcast(extent, quantities.ofExtent(operand.get(), dim));
  }
  return extent;
}

/// Null if `operand` never has to shrink.
static Value trim(const OpOperand &operand, ArrayRef<OpOperand> all,
                  Quantities &quantities, ScalarBuilder &scalars) {
  Value tensor = operand.get();
  ArrayRef<int64_t> shape = shapeOf(operand);
  SmallVector<std::optional<Quantity>> limits;
  for (auto [dim, declared] : llvm::enumerate(shape)) {
    Quantity own = quantities.ofExtent(tensor, dim);
    std::optional<Quantity> result =
        dynamicExtent(all, shape.size() - dim, quantities);
    bool mayShrink = ShapedType::isDynamic(declared) && result &&
                     !(*result == own) && own.range().contains(1) &&
                     result->range().contains(0);
    limits.push_back(mayShrink ? result : std::nullopt);
  }
  if (llvm::none_of(limits, [](auto limit) { return limit.has_value(); }))
    return {};

  OpBuilder &builder = scalars.builder;
  SmallVector<OpFoldResult> sizes;
  for (auto [dim, declared] : llvm::enumerate(shape)) {
    if (!ShapedType::isDynamic(declared)) {
      sizes.push_back(builder.getIndexAttr(declared));
      continue;
    }
    Value size = scalars.compute(quantities.ofExtent(tensor, dim)).value;
    if (limits[dim])
      size = scalars.make<arith::MinSIOp>(size,
                                          scalars.compute(*limits[dim]).value);
    sizes.push_back(size);
  }
  auto repeated = [&](int64_t value) {
    return SmallVector<OpFoldResult>(shape.size(), builder.getIndexAttr(value));
  };
  auto slice = create<tensor::ExtractSliceOp>(
      builder, scalars.location, cast<RankedTensorType>(tensor.getType()),
      tensor, repeated(0), sizes, repeated(1));
  slice->setAttr(kHelperAttr, builder.getUnitAttr());
  return slice;
}

void repairEmptyBroadcast(Operation *op, OpKind kind, Quantities &quantities,
                          ScalarBuilder &scalars) {
  MutableArrayRef<OpOperand> operands = broadcastOperands(op, kind);
  for (OpOperand &operand : operands) {
    if (isHelperSlice(operand.get().getDefiningOp()))
      continue;
    if (Value slice = trim(operand, operands, quantities, scalars)) {
      quantities.alias(slice, operand.get());
      operand.set(slice);
    }
  }
}

bool isHelperSlice(Operation *op) {
  return isa_and_present<tensor::ExtractSliceOp>(op) &&
         op->hasAttr(kHelperAttr);
}

} // namespace mlir::guard
