// Mutations that may leave a program without a meaning.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Compat/TosaBuilder.h"
#include "Guard/Semantics/Elements.h"
#include "Mutations.h"
#include "Sites.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard::fuzz {
namespace {

/// A number near `value`, or at one of the edges of what can be stored.
int64_t disturb(int64_t value, Dice &dice) {
  if (dice.chance(45))
    return static_cast<int64_t>(static_cast<uint64_t>(value) +
                                dice.oneOf({-1, 1, 2}));
  return dice.oneOf<int64_t>({0, 0, 1, -1, -1, -7, 64, 1000, INT32_MAX,
                              INT32_MIN, int64_t{1} << 32, int64_t{1} << 62,
                              INT64_MAX});
}

template <typename T>
void disturbList(SmallVectorImpl<T> &list, Dice &dice) {
  if (list.empty() || dice.chance(8))
    list.push_back(1);
  else if (dice.chance(8))
    list.pop_back();
  else if (T &entry = list[dice.below(list.size())]; true)
    entry = static_cast<T>(disturb(entry, dice));
}

Type anyElement(MLIRContext *context, Dice &dice) {
  return parseType(dice.oneOf({"i1",
                               "i1",
                               "i4",
                               "i8",
                               "i16",
                               "i32",
                               "i48",
                               "i64",
                               "ui8",
                               "ui16",
                               "ui32",
                               "ui64",
                               "si32",
                               "index",
                               "f16",
                               "bf16",
                               "f32",
                               "f64",
                               "f8E5M2",
                               "!quant.uniform<i8:f32, 0.5>",
                               "!quant.uniform<i32:f32, 0.5>"}),
                   context);
}

void damageShape(Value tensor, Dice &dice) {
  SmallVector<int64_t> shape(typeOf(tensor).getShape());
  if (shape.empty() || dice.chance(15)) {
    shape.insert(shape.begin(), dice.between(1, 2));
  } else if (dice.chance(15)) {
    shape.erase(shape.begin() + dice.below(shape.size()));
  } else {
    int64_t &extent = shape[dice.below(shape.size())];
    extent = std::max<int64_t>(disturb(extent, dice), 0);
  }
  tensor.setType(typeOf(tensor).clone(shape));
}

/// Gives a constant these elements, rounded or cut to fit, and this type.
void rewrite(Operation *constant, ArrayRef<int64_t> values,
             ArrayRef<int64_t> shape, Type element) {
  Type stored = storageTypeOf(element);
  SmallVector<Attribute> numbers;
  for (int64_t value : values)
    numbers.push_back(
        isa<FloatType>(stored)
            ? Attribute(FloatAttr::get(stored, static_cast<double>(value)))
            : IntegerAttr::get(stored, APInt(64, value, /*isSigned=*/true)
                                           .sextOrTrunc(bitWidthOf(stored))));
  setConstPayload(constant, DenseElementsAttr::get(
                                RankedTensorType::get(shape, stored), numbers));
  Value result = constant->getResult(0);
  result.setType(isa<TensorType>(result.getType())
                     ? RankedTensorType::get(shape, element)
                     : getShapeType(element.getContext(),
                                    static_cast<int64_t>(values.size())));
}

/// Floats all read as 2.
SmallVector<int64_t> valuesOf(Operation *constant) {
  DenseIntOrFPElementsAttr payload = payloadOf(constant);
  Elements elements = Elements::ofPayload(payload, /*isUnsigned=*/false);
  SmallVector<int64_t> values;
  for (int64_t i = 0; i < payload.size(); ++i)
    values.push_back(*elements.at(i).orElse(2));
  return values;
}

void damageConstant(Operation *constant, Dice &dice) {
  ShapedType type = payloadOf(constant).getType();
  Type element = type.getElementType();
  if (auto result = dyn_cast<TensorType>(constant->getResult(0).getType()))
    element = dice.chance(15) ? anyElement(type.getContext(), dice)
                              : result.getElementType();
  SmallVector<int64_t> values = valuesOf(constant);
  SmallVector<int64_t> shape(type.getShape());
  disturbList(values, dice);
  if (auto count = static_cast<int64_t>(values.size());
      count != type.getNumElements())
    shape = {count};
  rewrite(constant, values, shape, element);
}

/// Changes one element type into another wherever it occurs.
void retypeThroughout(Sites &sites, Dice &dice) {
  Type from = typeOf(dice.among(sites.tensors)).getElementType();
  Type to = anyElement(from.getContext(), dice);
  for (Value tensor : sites.tensors)
    if (typeOf(tensor).getElementType() == from)
      tensor.setType(typeOf(tensor).clone(to));
  for (Operation *constant : sites.constants)
    if (getElementTypeOrSelf(constant->getResult(0)) == from)
      rewrite(constant, valuesOf(constant),
              payloadOf(constant).getType().getShape(), to);
}

template <typename T>
Attribute disturbArray(::mlir::detail::DenseArrayAttrImpl<T> array,
                       Dice &dice) {
  SmallVector<T> list(array.asArrayRef());
  disturbList(list, dice);
  return array.get(array.getContext(), list);
}

/// Null for an attribute that holds no number.
Attribute disturbAttribute(Attribute attribute, Dice &dice) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    const APInt &bits = integer.getValue();
    int64_t value = disturb(bits.sextOrTrunc(64).getSExtValue(), dice);
    return IntegerAttr::get(
        integer.getType(),
        APInt(64, value, /*isSigned=*/true).sextOrTrunc(bits.getBitWidth()));
  }
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return FloatAttr::get(real.getType(),
                          dice.oneOf<double>({-1e30, 1e30, INFINITY, NAN}));
  if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute))
    return disturbArray(array, dice);
  if (auto array = dyn_cast<DenseI32ArrayAttr>(attribute))
    return disturbArray(array, dice);
  if (auto array = dyn_cast<DenseI8ArrayAttr>(attribute))
    return disturbArray(array, dice);
  if (isa<TypeAttr>(attribute))
    return TypeAttr::get(anyElement(attribute.getContext(), dice));
  return {};
}

void damageAttribute(Operation *op, Dice &dice) {
  SmallVector<NamedAttribute> attributes(op->getAttrDictionary().getValue());
  llvm::erase_if(attributes, [](NamedAttribute named) {
    return named.getName() == "operandSegmentSizes";
  });
  if (attributes.empty())
    return;
  NamedAttribute named = dice.among(attributes);
  if (Attribute disturbed = disturbAttribute(named.getValue(), dice))
    op->setAttr(named.getName(), disturbed);
}

void damageOperands(Operation *op, Dice &dice) {
  if (op->getNumOperands() == 0)
    return;
  unsigned first = dice.below(op->getNumOperands());
  if (op->hasTrait<OpTrait::VariadicOperands>() && dice.chance(50))
    return op->eraseOperand(first);
  OpOperand &second = op->getOpOperand(dice.below(op->getNumOperands()));
  Value displaced = op->getOperand(first);
  op->setOperand(first, second.get());
  second.set(displaced);
}

} // namespace

void damage(ModuleOp module, Dice &dice) {
  Sites sites(module);
  if (sites.ops.empty() || sites.tensors.empty())
    return;
  int64_t roll = dice.below(100);
  Value tensor = dice.among(sites.tensors);
  if (roll < 25)
    damageShape(tensor, dice);
  else if (roll < 35)
    tensor.setType(typeOf(tensor).clone(anyElement(module.getContext(), dice)));
  else if (roll < 50)
    retypeThroughout(sites, dice);
  else if (roll < 55)
    damageOperands(dice.among(sites.ops), dice);
  else if (roll < 78 && !sites.constants.empty())
    damageConstant(dice.among(sites.constants), dice);
  else
    damageAttribute(dice.among(sites.ops), dice);
}

} // namespace mlir::guard::fuzz
