// Constants, variables, modes, and the ops that were only renamed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Draft.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::guard::upgrade {
namespace {

void renameOp(Draft &op) {
  op.name = llvm::StringSwitch<StringRef>(op.name)
                .Case("div", "int_div")
                .Case("int_div", "intdiv")
                .Case("reduce_prod", "reduce_product")
                .Case("variable.read", "variable_read")
                .Default("variable_write");
}

bool hasWideAxis(const Draft &op) {
  auto axis = op.get<IntegerAttr>("axis");
  return axis && axis.getType().isInteger(64);
}

void narrowAxis(Draft &op) {
  if (int64_t axis = op.list("axis").front(); llvm::isInt<32>(axis))
    op.attributes.set("axis",
                      op.builder.getI32IntegerAttr(static_cast<int32_t>(axis)));
}

/// Null unless it is quantized, and its data differs from its storage in sign.
Type findOtherStorage(const Draft &op) {
  auto payload = op.get<ElementsAttr>("values");
  if (!payload || op.types.size() != 1 ||
      !isQuantized(getElementTypeOrSelf(op.types[0])))
    return {};
  auto stored = dyn_cast<IntegerType>(Draft::storageOf(op.types[0]));
  return stored && payload.getElementType() != stored &&
                 payload.getElementType().isInteger(stored.getWidth())
             ? stored
             : Type();
}

void retypeData(Draft &op) {
  Type stored = findOtherStorage(op);
  if (auto dense = op.get<DenseElementsAttr>("values"))
    op.attributes.set("values", dense.bitcast(stored));
  else if (auto blob = op.get<DenseResourceElementsAttr>("values"))
    op.attributes.set(
        "values", DenseResourceElementsAttr::get(blob.getType().clone(stored),
                                                 blob.getRawHandle()));
}

bool hasWholeType(const Draft &op) {
  auto type = op.get<TypeAttr>("type");
  return type && !op.has("var_shape") && isa<RankedTensorType>(type.getValue());
}

void splitVariableType(Draft &op) {
  auto type = cast<RankedTensorType>(op.get<TypeAttr>("type").getValue());
  Integers shape(type.getShape());
  std::replace(shape.begin(), shape.end(), ShapedType::kDynamic, int64_t{-1});
  op.attributes.set("type", TypeAttr::get(type.getElementType()));
  op.attributes.set("var_shape", op.builder.getIndexTensorAttr(shape));
}

void makeEnumerations(Draft &op) {
  for (StringRef name : {"block_size", "mode", "nan_mode", "rounding_mode"}) {
    auto word = op.get<StringAttr>(name);
    if (!word || !llvm::all_of(
                     word, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
      continue;
    std::string text = ("#tosa." + (name == "mode" ? "resize_mode" : name) +
                        "<" + word.strref() + ">")
                           .str();
    if (Attribute mode = parseAttribute(text, op.builder.getContext()))
      op.attributes.set(name, mode);
  }
}

} // namespace

void addDataConverters(Converters &converters) {
  // Bytecode does not tell which name the one attribute of these ops had.
  auto isStored = [](const Draft &op) { return op.has("stored_value"); };
  converters.insert(
      converters.end(),
      {
          {0, "const const_shape", 0, isStored,
           [](Draft &op) { op.rename("stored_value", "value"); }, false},
          {0, "apply_scale", 0,
           [](const Draft &op) { return op.has("stored_rounding"); },
           [](Draft &op) {
             op.rename("stored_rounding", op.get<BoolAttr>("stored_rounding")
                                              ? "double_round"
                                              : "rounding_mode");
           },
           false},
          {18,
           "argmax concat reduce_all reduce_any reduce_max reduce_min "
           "reduce_prod reduce_sum reverse",
           0, hasWideAxis, narrowAxis},
          {18, "custom", 0,
           [](const Draft &op) { return op.has("identifier"); },
           [](Draft &op) {
             op.rename("identifier", "operator_name");
             op.rename("config", "domain_name");
           }},
          {19, "div", 0, always, renameOp},
          {21, "div int_div reduce_prod variable.read variable.write", 0,
           always, renameOp},
          {21, "const const_shape", 0,
           [](const Draft &op) { return op.has("value"); },
           [](Draft &op) { op.rename("value", "values"); }},
          {21, "const", 0,
           [](const Draft &op) { return bool(findOtherStorage(op)); },
           retypeData, false},
          {21, "variable", 0, hasWholeType, splitVariableType, false},
          {22, "variable", 0, always,
           [](Draft &op) { op.rename("name", "sym_name"); }},
          {22,
           "apply_scale argmax cast_from_block_scaled cast_to_block_scaled "
           "clamp matmul_t_block_scaled "
           "max_pool2d maximum minimum reduce_max reduce_min rescale resize",
           0, always, makeEnumerations},
      });
}

} // namespace mlir::guard::upgrade
