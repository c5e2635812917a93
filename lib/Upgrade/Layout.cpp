// The ops that move elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Draft.h"
#include "Guard/Support/Int.h"

namespace mlir::guard::upgrade {
namespace {

bool isEmpty(Value value) {
  return llvm::is_contained(
      Draft::shapeOf(value.getType()).value_or(Integers()), 0);
}

bool joinsEmpty(const Draft &op) {
  return llvm::any_of(op.operands, isEmpty) &&
         !llvm::all_of(op.operands, isEmpty);
}

bool hasRankZero(const Draft &op) {
  return Draft::shapeOf(op.operands[0].getType()) == Integers();
}

bool movesOneElement(const Draft &op) {
  return hasRankZero(op) && op.operands[0].getType() == op.types[0];
}

/// Whatever the op's own attributes say, that element is its result.
void forwardElement(Draft &op) {
  for (StringRef attribute : {"axis", "input_zp", "multiples", "nan_mode",
                              "perms", "quantization_info", "size", "start"})
    op.take(attribute);
  op.replacement = op.operands[0];
}

void makePaddingAShape(Draft &op) {
  if (std::optional<Integers> padding = op.takeConstant(1))
    op.operands.insert(op.operands.begin() + 1, op.addShape(*padding));
  else
    op.refuse("has a padding that is no constant", "write it as tensor.pad");
}

bool hasOldFill(const Draft &op) {
  return op.operands.size() == 2 || op.has("quantization_info") ||
         op.has("input_zp") ||
         Draft::shapeOf(op.operands[2].getType()) == Integers();
}

/// Without a value it was filled with the zero point.
void convertFill(Draft &op) {
  int64_t zeroPoint = op.takeZeroPoints().first;
  if (op.operands.size() == 2) {
    op.operands.push_back(
        op.addIntegers(zeroPoint, getElementTypeOrSelf(op.operands[0])));
  } else if (Value &fill = op.operands[2];
             Draft::shapeOf(fill.getType()) == Integers()) {
    Type element = getElementTypeOrSelf(fill);
    auto payload = dyn_cast_or_null<SplatElementsAttr>(op.spendConstant(fill));
    fill = payload ? op.addConstant(
                         payload.reshape(payload.getType().clone({1})), element)
                   : op.addReshape(fill, {1});
  }
}

void makePermutationAnAttribute(Draft &op) {
  std::optional<Integers> perms = op.takeConstant(1);
  if (!perms ||
      !llvm::all_of(*perms, [](int64_t axis) { return llvm::isInt<32>(axis); }))
    return op.refuse("has a permutation that is no constant",
                     "make it a tosa.const");
  op.attributes.set("perms",
                    op.builder.getDenseI32ArrayAttr(
                        SmallVector<int32_t>(perms->begin(), perms->end())));
}

void appendShapes(Draft &op, ArrayRef<StringRef> attributes) {
  for (StringRef attribute : attributes)
    op.operands.push_back(op.addShape(op.takeList(attribute)));
}

/// The result's type used to decide its extents. The border has no other
/// effect.
void convertResize(Draft &op) {
  Integers scale = op.list("scale"), offset = op.list("offset"),
           border = op.list("border");
  std::optional<Integers> input = Draft::shapeOf(op.operands[0].getType());
  std::optional<Integers> result = Draft::shapeOf(op.types[0]);
  if (input && result && input->size() == 4 && result->size() == 4 &&
      scale.size() == 4 && offset.size() == 2 && border.size() == 2) {
    for (size_t axis : {0, 1}) {
      int64_t from = (*input)[axis + 1], to = (*result)[axis + 1];
      if (Int exact = ((Int(to) - 1) * scale[(2 * axis) + 1]) -
                      ((Int(from) - 1) * scale[2 * axis]) + offset[axis];
          from > 0 && to > 0 && exact.isKnown())
        border[axis] = *exact;
    }
    op.setList("border", border);
  }
  appendShapes(op, {"scale", "offset", "border"});
}

} // namespace

void addLayoutConverters(Converters &converters) {
  converters.insert(
      converters.end(),
      {
          {20, "concat", 1, joinsEmpty,
           [](Draft &op) { llvm::erase_if(op.operands, isEmpty); }},
          {20, "pad", 2,
           [](const Draft &op) {
             return isa<TensorType>(op.operands[1].getType());
           },
           makePaddingAShape},
          {20, "tile", 1, hasOperands<1>,
           [](Draft &op) { appendShapes(op, {"multiples"}); }},
          {21,
           "pad reduce_all reduce_any reduce_max reduce_min reduce_prod "
           "reduce_sum reverse slice tile transpose",
           1, movesOneElement, forwardElement},
          {21, "concat", 1, hasRankZero,
           [](Draft &op) {
             for (Value &value : op.operands)
               value = op.addReshape(value, {1});
           }},
          {21, "pad", 2, hasOldFill, convertFill},
          {21, "reshape", 1, hasOperands<1>,
           [](Draft &op) { appendShapes(op, {"new_shape"}); }},
          {21, "slice", 1, hasOperands<1>,
           [](Draft &op) { appendShapes(op, {"start", "size"}); }},
          {21, "resize", 1, hasOperands<1>, convertResize},
          {21, "transpose", 2, always, makePermutationAnAttribute},
      });
}

} // namespace mlir::guard::upgrade
