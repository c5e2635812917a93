// What converters do with an op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Create.h"
#include "Compat/OldTosa.h"
#include "Compat/TosaBuilder.h"
#include "OldDialect.h"
#include "Support/Finding.h"
#include "Upgrader.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::guard::upgrade {

void Draft::rename(StringRef from, StringRef to) {
  if (has(from) && !has(to))
    attributes.set(to, take(from));
}

Integers Draft::list(StringRef attribute) const {
  if (auto wide = get<DenseI64ArrayAttr>(attribute))
    return Integers(wide.asArrayRef());
  if (auto medium = get<DenseI32ArrayAttr>(attribute))
    return Integers(medium.asArrayRef());
  if (auto narrow = get<DenseI8ArrayAttr>(attribute))
    return Integers(narrow.asArrayRef());
  if (auto number = get<IntegerAttr>(attribute))
    return {number.getValue().sextOrTrunc(64).getSExtValue()};
  return {};
}

Integers Draft::takeList(StringRef attribute) {
  Integers values = list(attribute);
  if (!isa_and_present<DenseArrayAttr, IntegerAttr>(take(attribute)))
    refuse("needs integers for '" + attribute + "'", "export the model again");
  return values;
}

void Draft::setList(StringRef attribute, ArrayRef<int64_t> values) {
  attributes.set(attribute, builder.getDenseI64ArrayAttr(values));
}

bool Draft::flag(StringRef attribute) {
  auto value = get<BoolAttr>(attribute);
  if (!value && has(attribute))
    refuse("needs true or false for '" + attribute + "'",
           "export the model again");
  return value && value.getValue();
}

std::pair<int64_t, int64_t> Draft::takeZeroPoints() {
  // Bytecode does not tell which name the one attribute of a pad had.
  if (name == "pad" && get<IntegerAttr>("quantization_info"))
    rename("quantization_info", "input_zp");
  if (Attribute info = take("quantization_info")) {
    auto points = readQuantizationInfo(info);
    if (!points)
      refuse("has a 'quantization_info' of an unknown kind",
             "export the model again");
    return points.value_or(std::pair(0, 0));
  }
  auto takeOne = [&](StringRef attribute) -> int64_t {
    Integers values = has(attribute) ? takeList(attribute) : Integers{0};
    if (values.size() == 1)
      return values.front();
    refuse("needs one number for '" + attribute + "'",
           "export the model again");
    return 0;
  };
  if (name == "pad")
    return {takeOne("input_zp"), 0};
  if (name == "matmul")
    return {takeOne("a_zp"), takeOne("b_zp")};
  return {takeOne(name == "negate" ? "input1_zp" : "input_zp"),
          takeOne(name.contains("conv") ? "weight_zp" : "output_zp")};
}

Type Draft::storageOf(Type type) {
  Type element = getElementTypeOrSelf(type), stored = storageTypeOf(element);
  if (kStoresQuantizedWithSign && isUnsignedElement(element) &&
      stored.isSignlessInteger())
    return IntegerType::get(type.getContext(), stored.getIntOrFloatBitWidth(),
                            IntegerType::Unsigned);
  return stored;
}

std::optional<Integers> Draft::shapeOf(Type type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  return ranked ? std::optional(Integers(ranked.getShape())) : std::nullopt;
}

DenseElementsAttr Draft::spendConstant(Value value) {
  Operation *constant = value.getDefiningOp();
  // The verifier has not seen it yet, so it is not asked to fold.
  if (constant && constant->hasTrait<OpTrait::ConstantLike>())
    for (NamedAttribute named : constant->getAttrDictionary())
      if (auto dense = dyn_cast<DenseElementsAttr>(named.getValue());
          dense && named.getName().strref().starts_with("value")) {
        upgrader.spent.insert(constant);
        return dense;
      }
  return {};
}

std::optional<Integers> Draft::takeConstant(size_t operand) {
  constexpr int64_t kMaxEntries = 1 << 16;
  auto payload =
      dyn_cast_or_null<DenseIntElementsAttr>(spendConstant(operands[operand]));
  if (!payload || payload.size() > kMaxEntries)
    return std::nullopt;
  operands.erase(operands.begin() + operand);
  return Integers(llvm::map_range(payload, [](const APInt &value) {
    return value.sextOrTrunc(64).getSExtValue();
  }));
}

Value Draft::add(StringRef op, ValueRange inputs, Type type,
                 ArrayRef<NamedAttribute> named) {
  Draft draft(upgrader, builder, location, op);
  draft.operands = inputs;
  draft.types = {type};
  draft.attributes = named;
  if (Operation *made = upgrader.finish(draft))
    return made->getResult(0);
  isRefused |= draft.isRefused;
  // After a refusal any value will do.
  return draft.replacement ? draft.replacement : operands.front();
}

Value Draft::addConstant(DenseElementsAttr payload, Type element) {
  Type type = element ? payload.getType().clone(element) : payload.getType();
  Value &known =
      upgrader.constants[{builder.getInsertionBlock(), payload, type}];
  if (!known)
    known = buildConst(builder, payload, type);
  return known;
}

Value Draft::addIntegers(ArrayRef<int64_t> values, Type element,
                         const std::optional<Integers> &shape) {
  Type stored = storageOf(element);
  if (!stored.isIntOrFloat())
    stored = element = builder.getI64Type();
  auto type = RankedTensorType::get(
      shape.value_or(Integers{static_cast<int64_t>(values.size())}), stored);
  if (isa<FloatType>(stored))
    return addConstant(DenseElementsAttr::get(
        type,
        builder.getFloatAttr(stored, static_cast<double>(values.front()))));
  unsigned width = stored.getIntOrFloatBitWidth();
  SmallVector<APInt> bits;
  for (int64_t value : values) {
    if (width == 0 ||
        (!llvm::isIntN(width, value) && !llvm::isUIntN(width, value)))
      refuse("has a parameter of " + Twine(value) + ", which " + Twine(width) +
                 " bits cannot hold",
             "correct it in the exporter");
    bits.push_back(APInt(64, value, /*isSigned=*/true).sextOrTrunc(width));
  }
  return addConstant(DenseElementsAttr::get(type, bits), element);
}

Value Draft::addShape(ArrayRef<int64_t> values) {
  // Exporters also write MLIR's own mark of an unknown extent.
  Integers entries(values);
  std::replace(entries.begin(), entries.end(), ShapedType::kDynamic,
               int64_t{-1});
  Value &known = upgrader.constants[{
      builder.getInsertionBlock(), builder.getDenseI64ArrayAttr(entries), {}}];
  if (!known)
    known = buildConstShape(builder, entries);
  return known;
}

Value Draft::addReshape(Value value, ArrayRef<int64_t> shape) {
  Integers target(shape);
  std::replace(target.begin(), target.end(), ShapedType::kDynamic, int64_t{-1});
  return add(
      "reshape", value,
      RankedTensorType::get(shape, getElementTypeOrSelf(value)),
      builder.getNamedAttr("new_shape", builder.getDenseI64ArrayAttr(target)));
}

Value Draft::addReshape(Value value, ArrayRef<int64_t> shape,
                        ArrayRef<ReassociationIndices> groups) {
  // A tosa.reshape can work out only one extent.
  if (llvm::count(shape, ShapedType::kDynamic) <= 1)
    return addReshape(value, shape);
  auto type = RankedTensorType::get(shape, getElementTypeOrSelf(value));
  if (isRefused)
    return value;
  if (shape.size() == groups.size())
    return create<tensor::CollapseShapeOp>(builder, location, type, value,
                                           groups);
  return create<tensor::ExpandShapeOp>(builder, location, type, value, groups);
}

void Draft::appendZeroPoint(int64_t value, Type tensor) {
  operands.push_back(addIntegers(value, storageOf(tensor)));
}

static Finding describe(const Draft &draft, const Twine &message) {
  Finding finding(draft.location);
  finding.opName = fullNameOf(draft.name);
  finding.nodeName = nodeNameOf(draft.location);
  finding.message = "'" + finding.opName + "' op " + message.str();
  finding.atFault = AtFault::Input;
  return finding;
}

void Draft::warn(const Twine &message) const {
  Finding finding = describe(*this, message);
  finding.severity = DiagnosticSeverity::Warning;
  emit(finding);
}

void Draft::refuse(const Twine &message, const Twine &fix) {
  upgrader.hasFailed = true;
  if (std::exchange(isRefused, true))
    return;
  Finding finding = describe(*this, "cannot be upgraded: it " + message);
  finding.note(fix);
  emit(finding);
}

const Age &Draft::age() const { return upgrader.age; }

} // namespace mlir::guard::upgrade
