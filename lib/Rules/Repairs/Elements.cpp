// Repairs that give an op other element types.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Restatement.h"
#include "Rules/Hazards/Suspicion.h"

namespace mlir::guard {
namespace {

Type elementOf(Value value) { return getElementTypeOrSelf(value); }

Type signless(Type element) {
  Type stored = storageTypeOf(element);
  return isa<IntegerType>(stored)
             ? IntegerType::get(stored.getContext(), bitWidthOf(stored))
             : stored;
}

bool anyElement(Operation *op, function_ref<bool(Type)> test) {
  auto holds = [&](Value value) { return test(elementOf(value)); };
  return llvm::any_of(op->getOperands(), holds) ||
         llvm::any_of(op->getResults(), holds);
}

/// Whether the bits of the result are the same for signed operands.
bool ignoresSigns(OpKind kind) {
  return llvm::is_contained(kBitwise, kind) ||
         (kind >= OpKind::Concat && kind <= OpKind::Scatter) ||
         llvm::is_contained({OpKind::Add, OpKind::BitwiseNot, OpKind::Clz,
                             OpKind::Equal, OpKind::Identity,
                             OpKind::LogicalLeftShift,
                             OpKind::LogicalRightShift, OpKind::ReduceProduct,
                             OpKind::ReduceSum, OpKind::Select, OpKind::Sub},
                            kind);
}

bool useStorageTypes(Operation *op) {
  Restatement edit(op);
  // Where a rescale has flags for its signs, these can stand for the types.
  bool hasFlags =
      edit.kind == OpKind::Rescale &&
      llvm::is_contained(op->getName().getAttributeNames(), "input_unsigned");
  auto plain = [&](Type element) -> Type {
    if (hasFlags || ignoresSigns(edit.kind) || !isUnsignedElement(element))
      return signless(element);
    return edit.builder.getIntegerType(bitWidthOf(storageTypeOf(element)),
                                       /*isSigned=*/false);
  };
  if (!isTosa(edit.kind) || edit.kind == OpKind::Const ||
      edit.kind > OpKind::Identity || edit.kind == OpKind::Custom ||
      !anyElement(op, [&](Type element) { return plain(element) != element; }))
    return false;

  if (hasFlags) {
    RescaleView view = viewRescale(op);
    op->setAttr("input_unsigned", edit.builder.getBoolAttr(view.inputUnsigned));
    op->setAttr("output_unsigned",
                edit.builder.getBoolAttr(view.outputUnsigned));
  }
  for (OpOperand &operand : op->getOpOperands())
    if (isa<TensorType>(operand.get().getType()))
      operand.set(
          edit.reinterpret(operand.get(), plain(elementOf(operand.get()))));
  for (Value result : op->getResults())
    if (Type element = elementOf(result); plain(element) != element)
      edit.retype(
          result, withElement(result.getType(), plain(element)),
          [&](Value value) { return edit.reinterpret(value, element); });
  return true;
}

/// Runs an op in i32, i64 or f32, and converts before and after.
class Widening : Restatement {
public:
  using Restatement::Restatement;

  bool run() {
    if (!isTosa(kind) || op->getNumResults() != 1 || !choose())
      return false;
    SmallVector<ZeroPointView, 2> zeroPoints = viewZeroPoints(op, kind);
    SmallVector<int64_t, 2> offsets;
    for (const ZeroPointView &view : zeroPoints) {
      std::optional<SmallVector<int64_t>> known =
          isa<FloatType>(wide) ? SmallVector<int64_t>{0}
                               : valuesOf(view.zeroPoint);
      if (!known || known->size() != 1)
        return false;
      offsets.push_back(known->front());
    }

    for (OpOperand &operand : data)
      operand.set(widen(operand.get()));
    // A wide type takes no zero point as an operand. These come last.
    for (auto [index, view] : llvm::enumerate(zeroPoints)) {
      if (!view.zeroPoint.getOperand())
        continue;
      if (Value value = op->getOperand(index); offsets[index] != 0)
        op->setOperand(index, add(OpKind::Sub,
                                  {value, splat(offsets[index], wide, value)},
                                  value.getType()));
      op->setOperand(op->getNumOperands() - zeroPoints.size() + index,
                     splat(0, wide, view.zeroPoint.getOperand()));
    }
    if (op->getAttr("acc_type"))
      op->setAttr("acc_type", TypeAttr::get(wide));
    if (kind == OpKind::Clamp)
      widenBounds();
    widenResult();
    return true;
  }

private:
  unsigned countData(bool isFloat) const {
    if (llvm::is_contained(kConvolutions, kind))
      return 3;
    if (kind == OpKind::MatMul)
      return 2;
    // On integers, these depend on the width.
    if (llvm::is_contained({OpKind::AvgPool2D, OpKind::Negate, OpKind::Resize},
                           kind))
      return isFloat ? 1 : 0;
    if (llvm::is_contained(kShifts, kind) ||
        llvm::is_contained({OpKind::Clz, OpKind::LogicalAnd, OpKind::LogicalNot,
                            OpKind::LogicalOr, OpKind::LogicalXor,
                            OpKind::Select},
                           kind))
      return 0;
    if (isElementwise(kind))
      return countDataOperands(kind);
    return kind == OpKind::ArgMax || kind == OpKind::MaxPool2D ||
                   (kind >= OpKind::ReduceMax && kind <= OpKind::ReduceSum)
               ? 1
               : 0;
  }

  /// Returns whether there is anything to widen, and a type that holds it.
  bool choose() {
    if (op->getNumOperands() == 0 || anyElement(op, isQuantized))
      return false;
    bool isFloat = isa<FloatType>(elementOf(op->getOperand(0)));
    data = op->getOpOperands().take_front(countData(isFloat));
    SmallVector<Value> values(op->getOperands().take_front(data.size()));
    if (values.empty())
      return false;
    Type result = elementOf(op->getResult(0));
    keepsResult = kind == OpKind::ArgMax ||
                  llvm::is_contained(kComparisons, kind) ||
                  (kind == OpKind::Cast && !result.isUnsignedInteger());
    if (!keepsResult)
      values.push_back(op->getResult(0));
    unsigned bits = 32;
    for (Value value : values) {
      Type element = elementOf(value);
      if (!element.isIntOrFloat() || !isRanked(value.getType()))
        return false;
      bits = std::max(bits, bitWidthOf(element) + element.isUnsignedInteger());
    }
    // No accumulator has 64 bits.
    if (bits > (isFloat || op->getAttr("acc_type") ? 32 : 64))
      return false;
    wide = isFloat ? Type(builder.getF32Type())
                   : builder.getIntegerType(bits > 32 ? 64 : 32);
    return llvm::any_of(values,
                        [&](Value value) { return elementOf(value) != wide; });
  }

  Value widen(Value value) {
    Type element = elementOf(value);
    Type type = withElement(value.getType(), wide);
    if (element.isInteger(1))
      return add(OpKind::Select,
                 {value, splat(1, wide, value), splat(0, wide, value)}, type);
    Value extended = convert(reinterpret(value, signless(element)), wide);
    if (!element.isUnsignedInteger())
      return extended;
    return add(OpKind::BitwiseAnd,
               {extended, splat(highestOf(element), wide, value)}, type);
  }

  static int64_t highestOf(Type isUnsigned) {
    return static_cast<int64_t>(llvm::maxUIntN(bitWidthOf(isUnsigned)));
  }

  void widenBounds() {
    auto widened = [&](Attribute bound) -> TypedAttr {
      if (auto real = dyn_cast<FloatAttr>(bound))
        return builder.getFloatAttr(wide, real.getValueAsDouble());
      APInt bits = cast<IntegerAttr>(bound).getValue();
      unsigned width = bitWidthOf(wide);
      bool isUnsigned = elementOf(op->getResult(0)).isUnsignedInteger() &&
                        bits.getBitWidth() < width;
      bits = isUnsigned ? bits.zext(128) : bits.sext(128);
      return builder.getIntegerAttr(wide, bits.truncSSat(width));
    };
    ClampView bounds = viewClamp(op);
    replaceWith(TosaOp(builder, kind, op->getOperands())
                    .clampBounds(widened(bounds.min), widened(bounds.max))
                    .ignoresNaN(ignoresNaN(op, kind))
                    .create(op->getResultTypes())
                    ->getResult(0));
  }

  void widenResult() {
    Value result = op->getResult(0);
    Type element = elementOf(result);
    if (keepsResult)
      return;
    // A cast from a float saturates.
    bool saturates = isa<FloatType>(wide) && element.isUnsignedInteger();
    if (saturates)
      wide = builder.getIntegerType(bitWidthOf(element) < 32 ? 32 : 64);
    Type type = withElement(result.getType(), wide);
    retype(result, type, [&](Value value) {
      if (saturates) {
        value = add(OpKind::Maximum, {value, splat(0, wide, value)}, type);
        value = add(OpKind::Minimum,
                    {value, splat(highestOf(element), wide, value)}, type);
      }
      return reinterpret(convert(value, signless(element)), element);
    });
  }

  MutableArrayRef<OpOperand> data;
  Type wide;
  bool keepsResult = false;
};

bool convertResult(Operation *op) {
  Restatement edit(op);
  Value result = op->getResult(0);
  Type declared = elementOf(result), actual = elementOf(op->getOperand(0));
  if (declared == actual)
    return false;
  edit.retype(result, withElement(result.getType(), actual),
              [&](Value value) { return edit.convert(value, declared); });
  return true;
}

} // namespace

bool sumsInWiderFloat(Operation *op) {
  OpKind kind = kindOf(op->getName());
  bool isConvolution = llvm::is_contained(kConvolutions, kind);
  if (!isConvolution && kind != OpKind::MatMul && kind != OpKind::ReduceSum)
    return false;
  Type result = elementOf(op->getResult(0));
  Type accumulator = isConvolution ? viewConv(op, kind).accumulator : Type();
  return result.isBF16() || (isa<FloatType>(result) && accumulator &&
                             bitWidthOf(accumulator) > bitWidthOf(result));
}

const Repair kStorageTypes{
    "run it on the plain integers that store its elements", useStorageTypes};
const Repair kWidening{"compute in a wider type, and convert before and after",
                       [](Operation *op) { return Widening(op).run(); }};
const Repair kResultConverted{
    "keep the input's element type, and convert the result with tosa.cast",
    convertResult, /*keepsMeaning=*/false};

} // namespace mlir::guard
