// Builds TOSA ops from parameters shaped like those of TOSA 1.0. Attributes go
// by name, and the dialect's own are parsed, which keeps its headers out. What
// is built here is verified before it is used.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TosaBuilder.h"

#include "ElementTypes.h"
#include "Release.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

constexpr StringLiteral kPayloadName =
    kFollowsTosa1 ? StringLiteral("values") : StringLiteral("value");

std::optional<RegisteredOperationName> lookupOp(MLIRContext *context,
                                                OpKind kind) {
  if (auto name = RegisteredOperationName::lookup(nameOf(kind), context))
    return name;
#define GUARD_OP(Kind, Name)
#define GUARD_OLD_NAME(Kind, Name)                                             \
  if (kind == OpKind::Kind)                                                    \
    return RegisteredOperationName::lookup(Name, context);
#include "Guard/Compat/OpKinds.def"
  return std::nullopt;
}

TosaOp::TosaOp(OpBuilder &builder, OpKind kind, ValueRange operands)
    : builder(builder), kind(kind),
      state(builder.getUnknownLoc(), *lookupOp(builder.getContext(), kind)) {
  state.addOperands(operands);
}

Operation *TosaOp::create(TypeRange results, unsigned numRegions) {
  state.addTypes(results);
  for (unsigned i = 0; i < numRegions; ++i)
    state.addRegion();
  return builder.create(state);
}

TosaOp &TosaOp::attribute(StringRef name, Attribute value) {
  state.addAttribute(name, value);
  return *this;
}

TosaOp &TosaOp::flag(StringRef name, bool value) {
  return attribute(name, builder.getBoolAttr(value));
}

TosaOp &TosaOp::axis(int64_t axis) {
  return attribute("axis", builder.getI32IntegerAttr(axis));
}

void TosaOp::addScalar(TypedAttr value, Type element, ArrayRef<int64_t> shape) {
  auto stored = RankedTensorType::get(shape, value.getType());
  state.addOperands(buildConst(builder, DenseElementsAttr::get(stored, value),
                               stored.clone(element)));
}

void TosaOp::addIntegers(ArrayRef<int64_t> values, ArrayRef<int64_t> shape,
                         unsigned bitWidth) {
  auto type = RankedTensorType::get(shape, builder.getIntegerType(bitWidth));
  auto bits = llvm::map_to_vector(values, [&](int64_t value) {
    return APInt(64, value).zextOrTrunc(bitWidth);
  });
  state.addOperands(
      buildConst(builder, DenseElementsAttr::get(type, bits), type));
}

void TosaOp::addEnum(StringRef name, StringRef enumeration, StringRef value) {
  if (kMlirRelease < 22)
    attribute(name, builder.getStringAttr(value));
  else
    attribute(name,
              parseAttribute(
                  llvm::formatv("#tosa.{0}<{1}>", enumeration, value).str(),
                  builder.getContext()));
}

TosaOp &TosaOp::list(StringRef name, ArrayRef<int64_t> values) {
  auto length = static_cast<int64_t>(values.size());
  unsigned isShapeSince =
      llvm::StringSwitch<unsigned>(name)
          .Case("multiples", 20)
          .Case("padding", 20)
          .Default(kind == OpKind::Reshape || kind == OpKind::Resize ||
                           kind == OpKind::Slice
                       ? 21
                       : UINT_MAX);
  if (kMlirRelease >= isShapeSince) {
    state.addOperands(buildConstShape(builder, values));
  } else if (name == "padding") {
    addIntegers(values, {length / 2, 2}, 32);
  } else if (name == "perms" && !kFollowsTosa1) {
    addIntegers(values, length, 32);
  } else if (kind == OpKind::Rescale && kFollowsTosa1) {
    bool isWide = cast<BoolAttr>(state.attributes.get("scale32")).getValue();
    addIntegers(values, length, name == "shift" ? 8 : isWide ? 32 : 16);
  } else if (name == "perms" || name == "multiplier") {
    attribute(name, builder.getDenseI32ArrayAttr(SmallVector<int32_t>(values)));
  } else if (name == "shift") {
    attribute(name, builder.getDenseI8ArrayAttr(SmallVector<int8_t>(values)));
  } else if (name != "out_shape" || !kFollowsTosa1) {
    attribute(name == "shape" ? "new_shape" : name,
              builder.getDenseI64ArrayAttr(values));
  }
  return *this;
}

TosaOp &TosaOp::accumulator(Type type) {
  if (kind == OpKind::AvgPool2D ||
      (kMlirRelease >= 20 && kind != OpKind::FullyConnected))
    attribute("acc_type", TypeAttr::get(type));
  return *this;
}

TosaOp &TosaOp::zeroPoints(int64_t first, Type firstElement, int64_t second,
                           Type secondElement) {
  if (kFollowsTosa1) {
    for (auto [value, element] :
         {std::pair(first, firstElement), std::pair(second, secondElement)}) {
      Type stored = storageTypeOf(element);
      if (isa<FloatType>(stored))
        addScalar(builder.getZeroAttr(stored), stored);
      else
        addScalar(
            builder.getIntegerAttr(stored, APInt(64, value).zextOrTrunc(
                                               stored.getIntOrFloatBitWidth())),
            stored);
    }
    return *this;
  }
  if (kind == OpKind::Rescale)
    return attribute("input_zp", builder.getI32IntegerAttr(first))
        .attribute("output_zp", builder.getI32IntegerAttr(second));
  // Only the convolutions insist on zero points that change nothing.
  bool isUnary = kind == OpKind::Negate || kind == OpKind::AvgPool2D;
  bool isOptional = isUnary || kind == OpKind::MatMul;
  if (isa<FloatType>(firstElement) || (isOptional && first == 0 && second == 0))
    return *this;
  const char *format =
      isUnary      ? "#tosa.unary_quant<input_zp = {0}, output_zp = {1}>"
      : isOptional ? "#tosa.matmul_quant<a_zp = {0}, b_zp = {1}>"
                   : "#tosa.conv_quant<input_zp = {0}, weight_zp = {1}>";
  return attribute("quantization_info",
                   parseAttribute(llvm::formatv(format, first, second).str(),
                                  builder.getContext()));
}

TosaOp &TosaOp::clampBounds(TypedAttr min, TypedAttr max) {
  for (auto [name, bound] :
       {std::pair(StringRef("min"), min), std::pair(StringRef("max"), max)}) {
    if (kFollowsTosa1) {
      attribute((name + "_val").str(), bound);
      continue;
    }
    int64_t whole = 0;
    if (auto integer = dyn_cast<IntegerAttr>(bound))
      whole = bound.getType().isUnsignedInteger()
                  ? static_cast<int64_t>(integer.getValue().getZExtValue())
                  : integer.getValue().getSExtValue();
    attribute((name + "_int").str(), builder.getI64IntegerAttr(whole));
    attribute((name + "_fp").str(),
              isa<FloatAttr>(bound) ? bound : builder.getF32FloatAttr(0));
  }
  return *this;
}

TosaOp &TosaOp::mulShift(int64_t shift) {
  if (kMlirRelease < 20)
    return attribute("shift",
                     builder.getI8IntegerAttr(static_cast<int8_t>(shift)));
  addIntegers(shift, 1, 8);
  return *this;
}

TosaOp &TosaOp::padValue(TypedAttr value, Type element, bool isOptional) {
  if (kFollowsTosa1)
    addScalar(value, element);
  else if (!isOptional)
    addScalar(value, element, {});
  return *this;
}

TosaOp &TosaOp::resizeMode(bool isBilinear) {
  addEnum("mode", "resize_mode", isBilinear ? "BILINEAR" : "NEAREST_NEIGHBOR");
  return *this;
}

TosaOp &TosaOp::rounding(bool isDouble) {
  if (!kFollowsTosa1)
    return flag("double_round", isDouble);
  addEnum("rounding_mode", "rounding_mode",
          isDouble ? "DOUBLE_ROUND" : "SINGLE_ROUND");
  return *this;
}

TosaOp &TosaOp::unsignedSides(bool input, bool output) {
  if (kMlirRelease >= 20)
    flag("input_unsigned", input).flag("output_unsigned", output);
  return *this;
}

TosaOp &TosaOp::ignoresNaN(bool ignores) {
  if (kMlirRelease >= 20 && ignores)
    addEnum("nan_mode", "nan_mode", "IGNORE");
  return *this;
}

TosaOp &TosaOp::blockSize32() {
  addEnum("block_size", "block_size", "BLOCK_SIZE_32");
  return *this;
}

Value buildConst(OpBuilder &builder, ElementsAttr payload, Type type) {
  return TosaOp(builder, OpKind::Const, {})
      .attribute(kPayloadName, payload)
      .create(type)
      ->getResult(0);
}

Value buildConstShape(OpBuilder &builder, ArrayRef<int64_t> values) {
  auto length = static_cast<int64_t>(values.size());
  return TosaOp(builder, OpKind::ConstShape, {})
      .attribute(kPayloadName, builder.getIndexTensorAttr(values))
      .create(getShapeType(builder.getContext(), length))
      ->getResult(0);
}

void buildVariable(OpBuilder &builder, StringRef name, RankedTensorType type,
                   Attribute initial) {
  TosaOp op(builder, OpKind::Variable, {});
  op.attribute(kMlirRelease >= 22 ? "sym_name" : "name",
               builder.getStringAttr(name));
  op.attribute("type",
               TypeAttr::get(kFollowsTosa1 ? type.getElementType() : type));
  if (kFollowsTosa1)
    op.attribute("var_shape", builder.getIndexTensorAttr(type.getShape()));
  if (initial)
    op.attribute("initial_value", initial);
  op.create({});
}

void setConstPayload(Operation *op, Attribute payload) {
  op->setAttr(kPayloadName, payload);
}

Type getShapeType(MLIRContext *context, int64_t length) {
  return parseType(llvm::formatv("!tosa.shape<{0}>", length).str(), context);
}

} // namespace mlir::guard
