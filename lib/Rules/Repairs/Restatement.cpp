// What a repair builds with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Restatement.h"

#include "Compat/Create.h"
#include "Compat/ElementTypes.h"
#include "Guard/Check/Facts.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

Type withElement(Type type, Type element) {
  return cast<ShapedType>(type).clone(element);
}

Attribute payloadOf(Value value) {
  Operation *op = value.getDefiningOp();
  OpKind kind = op ? kindOf(op->getName()) : OpKind::Other;
  return kind == OpKind::Const || kind == OpKind::ConstShape
             ? viewConstPayload(op, kind)
             : Attribute();
}

std::optional<SmallVector<int64_t>> valuesOf(const Param &param) {
  if (const auto *one = std::get_if<int64_t>(&param.source))
    return SmallVector<int64_t>{*one};
  if (const auto *list = std::get_if<ArrayRef<int64_t>>(&param.source))
    return SmallVector<int64_t>(*list);
  Value operand = param.getOperand();
  auto dense = dyn_cast_or_null<DenseIntElementsAttr>(
      operand ? payloadOf(operand) : Attribute());
  if (!dense || dense.size() > kMaxComputedElements)
    return std::nullopt;
  bool isUnsigned = isUnsignedElement(getElementTypeOrSelf(operand));
  return llvm::map_to_vector(dense, [&](const APInt &value) {
    return (isUnsigned ? value.zextOrTrunc(64) : value.sextOrTrunc(64))
        .getSExtValue();
  });
}

Value Restatement::splat(Attribute value, Value like) {
  auto type = RankedTensorType::get(
      SmallVector<int64_t>(cast<ShapedType>(like.getType()).getRank(), 1),
      cast<TypedAttr>(value).getType());
  return buildConst(builder, DenseElementsAttr::get(type, value), type);
}

Value Restatement::splat(int64_t value, Type element, Value like) {
  if (isa<FloatType>(element))
    return splat(builder.getFloatAttr(element, static_cast<double>(value)),
                 like);
  return splat(builder.getIntegerAttr(element, value), like);
}

Value Restatement::convert(Value value, Type element) {
  Type type = withElement(value.getType(), element);
  return type == value.getType() ? value : add(OpKind::Cast, value, type);
}

Value Restatement::castShape(Value value, Type type) {
  if (type == value.getType())
    return value;
  return create<tensor::CastOp>(builder, location, type, value);
}

Value Restatement::reinterpret(Value value, Type element) {
  Type type = withElement(value.getType(), element);
  if (auto earlier = value.getDefiningOp<UnrealizedConversionCastOp>();
      earlier && earlier.getInputs().size() == 1 &&
      earlier.getInputs()[0].getType() == type)
    return earlier.getInputs()[0];
  if (type == value.getType())
    return value;
  // Parameters must stay constants.
  if (auto dense = dyn_cast_or_null<DenseIntElementsAttr>(payloadOf(value));
      dense &&
      element.isInteger(dense.getElementType().getIntOrFloatBitWidth()))
    return buildConst(builder, dense.bitcast(element), type);
  return create<UnrealizedConversionCastOp>(builder, location, type, value)
      .getResult(0);
}

Value Restatement::reshapeToOnes(Value value, int64_t rank) {
  SmallVector<int64_t> ones(rank, 1);
  return TosaOp(builder, OpKind::Reshape, value)
      .list("shape", ones)
      .create(cast<ShapedType>(value.getType()).clone(ones))
      ->getResult(0);
}

void Restatement::retype(Value value, Type type,
                         function_ref<Value(Value)> restore) {
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(value.getUses()));
  value.setType(type);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(value);
  Value restored = restore(value);
  for (OpOperand *use : uses)
    use->set(restored);
}

void Restatement::replaceWith(Value value) {
  op->replaceAllUsesWith(ValueRange(value));
  builder.setInsertionPointAfter(op);
  std::exchange(op, value.getDefiningOp())->erase();
}

} // namespace mlir::guard
