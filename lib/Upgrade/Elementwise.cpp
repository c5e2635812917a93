// The elementwise ops and rescale.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Draft.h"

namespace mlir::guard::upgrade {
namespace {

ArrayRef<Value> dataOf(const Draft &op) {
  return ArrayRef(op.operands).take_front(op.name == "select" ? 3 : 2);
}

size_t greatestRank(const Draft &op) {
  size_t rank = 0;
  for (Value value : dataOf(op))
    rank = std::max(
        rank, Draft::shapeOf(value.getType()).value_or(Integers()).size());
  return rank;
}

bool hasUnequalRanks(const Draft &op) {
  return llvm::any_of(dataOf(op), [&](Value value) {
    std::optional<Integers> shape = Draft::shapeOf(value.getType());
    return shape && shape->size() != greatestRank(op);
  });
}

void equalizeRanks(Draft &op) {
  size_t rank = greatestRank(op);
  for (Value &value :
       MutableArrayRef(op.operands).take_front(dataOf(op).size())) {
    std::optional<Integers> shape = Draft::shapeOf(value.getType());
    if (!shape || shape->size() == rank)
      continue;
    auto added = static_cast<int64_t>(rank - shape->size());
    shape->insert(shape->begin(), added, 1);
    SmallVector<ReassociationIndices> groups{
        llvm::to_vector<2>(llvm::seq<int64_t>(added + 1))};
    for (int64_t axis :
         llvm::seq<int64_t>(added + 1, static_cast<int64_t>(rank)))
      groups.push_back({axis});
    value = op.addReshape(value, *shape, groups);
  }
}

void makeShiftAnOperand(Draft &op) {
  Integers shift = op.has("shift") ? op.takeList("shift") : Integers{0};
  op.operands.push_back(op.addIntegers(shift, op.builder.getI8Type()));
}

/// The old bounds had types of their own, and could lie beyond the elements'.
void retypeBounds(Draft &op) {
  Type element = Draft::storageOf(op.operands[0].getType());
  for (std::string side : {"min", "max"}) {
    auto real = dyn_cast_or_null<FloatAttr>(op.take(side + "_fp"));
    Integers whole = op.takeList(side + "_int");
    if (auto type = dyn_cast<FloatType>(element); type && real) {
      APFloat value = real.getValue();
      bool losesInfo = false;
      value.convert(type.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                    &losesInfo);
      op.attributes.set(side + "_val", FloatAttr::get(type, value));
    } else if (auto type = dyn_cast<IntegerType>(element);
               type && type.getWidth() > 0 && !whole.empty()) {
      bool isUnsigned = isUnsignedElement(getElementTypeOrSelf(op.operands[0]));
      if (isUnsigned && !type.isUnsigned())
        return op.refuse("has unsigned bounds, which this release reads as "
                         "signed on a quantized type",
                         "use Guard for MLIR 22 or later");
      unsigned width = type.getWidth();
      APInt value =
          APInt(64, isUnsigned ? std::max<int64_t>(whole[0], 0) : whole[0],
                /*isSigned=*/true)
              .sext(width + 64);
      op.attributes.set(side + "_val",
                        IntegerAttr::get(type, isUnsigned
                                                   ? value.truncUSat(width)
                                                   : value.truncSSat(width)));
    }
  }
}

void convertNegate(Draft &op) {
  Type type = op.operands[0].getType();
  Type element = getElementTypeOrSelf(type);
  std::optional<Integers> shape = Draft::shapeOf(type);
  bool saturated = op.has("quantization_info");
  auto [input, output] = op.takeZeroPoints();
  // Without zero points it wrapped, and now it saturates.
  if (!saturated && input == 0 && output == 0 && shape &&
      (element.isInteger(8) || element.isInteger(16))) {
    Value zero = op.addIntegers(0, element, Integers(shape->size(), 1));
    op.replacement =
        op.add("sub", {zero, op.operands[0]}, op.types[0], op.takeAll());
    return;
  }
  op.appendZeroPoint(input, type);
  op.appendZeroPoint(output, op.types[0]);
}

void nameRounding(Draft &op) {
  if (op.has("rounding_mode"))
    return;
  bool isDouble = op.flag("double_round");
  op.take("double_round");
  op.attributes.set(
      "rounding_mode",
      op.builder.getStringAttr(isDouble ? "DOUBLE_ROUND" : "SINGLE_ROUND"));
}

/// Only the type used to count, and now only the flag does.
void flagUnsigned(Draft &op) {
  for (auto [flag, type] :
       {std::pair("input_unsigned", op.operands[0].getType()),
        std::pair("output_unsigned", op.types[0])})
    op.attributes.set(flag, op.builder.getBoolAttr(
                                op.flag(flag) ||
                                isUnsignedElement(getElementTypeOrSelf(type))));
}

void convertRescale(Draft &op) {
  Builder &builder = op.builder;
  Type input = op.operands[0].getType(), output = op.types[0];
  Integers inputZero = op.takeList("input_zp"),
           outputZero = op.takeList("output_zp");
  if (inputZero.size() != 1 || outputZero.size() != 1)
    return op.refuse("needs one number for each zero point",
                     "export the model again");
  // 32 bits now take no zero point.
  auto takeWideZeroPoint = [&](Type type, int64_t &zero) -> Value {
    std::optional<Integers> shape = Draft::shapeOf(type);
    return zero != 0 && shape && getElementTypeOrSelf(type).isInteger(32)
               ? op.addIntegers(std::exchange(zero, 0),
                                getElementTypeOrSelf(type),
                                Integers(shape->size(), 1))
               : Value();
  };
  if (Value zero = takeWideZeroPoint(input, inputZero[0]))
    op.operands[0] = op.add("sub", {op.operands[0], zero}, input);
  Value offset = takeWideZeroPoint(output, outputZero[0]);

  if (op.operands.size() == 1) {
    op.operands.push_back(
        op.addIntegers(op.takeList("multiplier"),
                       builder.getIntegerType(op.flag("scale32") ? 32 : 16)));
    op.operands.push_back(
        op.addIntegers(op.takeList("shift"), builder.getI8Type()));
  }
  op.appendZeroPoint(inputZero[0], input);
  op.appendZeroPoint(outputZero[0], output);
  nameRounding(op);
  if (offset && !op.isRefused)
    op.replacement = op.add(
        "add", {op.add("rescale", op.operands, output, op.takeAll()), offset},
        output);
}

/// The multiplier and the shift became operands before the zero points did.
bool lacksZeroPointOperands(const Draft &op) {
  return op.operands.size() == 1 || op.operands.size() == 3;
}

/// Of a later release. A wider type holds the unsigned value, if there is one.
void extendUnsigned(Draft &op) {
  auto type = dyn_cast<RankedTensorType>(op.operands[0].getType());
  if (!type || !type.getElementType().isSignlessInteger() ||
      !op.flag("input_unsigned"))
    return;
  unsigned width = type.getElementTypeBitWidth();
  auto result = dyn_cast<IntegerType>(Draft::storageOf(op.types[0]));
  if (!result || result.getWidth() > width) {
    if (width < 2 || width >= 64)
      return;
    Type wide = op.builder.getIntegerType(width < 32 ? 32 : 64);
    Value extended = op.add("cast", op.operands[0], type.clone(wide));
    Value mask = op.addIntegers(static_cast<int64_t>(llvm::maxUIntN(width)),
                                wide, Integers(type.getRank(), 1));
    op.operands[0] = op.add("bitwise_and", {extended, mask}, type.clone(wide));
  }
  op.take("input_unsigned");
}

} // namespace

void addElementwiseConverters(Converters &converters) {
  converters.insert(
      converters.end(),
      {
          {0, "cast", 1, always, extendUnsigned, /*datesFile=*/false},
          {20,
           "add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor div "
           "equal greater "
           "greater_equal int_div logical_and logical_left_shift logical_or "
           "logical_right_shift "
           "logical_xor maximum minimum mul pow select sub",
           2, hasUnequalRanks, equalizeRanks},
          {20, "mul", 2,
           [](const Draft &op) {
             return op.operands.size() == 2 && op.has("shift");
           },
           makeShiftAnOperand},
          {20, "rescale", 1, lacksZeroPointOperands, flagUnsigned},
          {21, "mul", 2, hasOperands<2>, makeShiftAnOperand},
          {21, "clamp", 1, [](const Draft &op) { return op.has("min_int"); },
           retypeBounds},
          {21, "negate", 1, hasOperands<1>, convertNegate},
          {21, "rescale", 1, lacksZeroPointOperands, convertRescale},
          {21, "apply_scale rescale", 0,
           [](const Draft &op) { return op.has("double_round"); },
           nameRounding},
      });
}

} // namespace mlir::guard::upgrade
