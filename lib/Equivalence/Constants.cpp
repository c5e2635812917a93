// What an op gives for constant operands.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Constants.h"

#include "Check/WellFormed.h"
#include "Comparison.h"
#include "Guard/Semantics/Elements.h"
#include "Semantics/Interpreter.h"
#include "Semantics/Seeded.h"

#include "mlir/IR/OpDefinition.h"

namespace mlir::guard::eval {

static bool isSplat(const Constant &constant) {
  return constant.array.size() == 1;
}

std::optional<Constant> ConstantEvaluator::read(Attribute payload, Type type) {
  constexpr int64_t kLarge = 1024;
  if (lastLarge == std::pair(payload, type))
    return lastLargeValue;
  std::optional<Format> format = elementFormatOf(type);
  auto resource = dyn_cast<DenseResourceElementsAttr>(payload);
  if (!format || !findPayloadFlaw(payload).empty() ||
      (resource && resourceBytes(resource).empty()))
    return std::nullopt;

  Extents shape;
  if (auto elements = dyn_cast<ElementsAttr>(payload)) {
    if (!elements.getShapedType().hasStaticShape())
      return std::nullopt;
    shape = Extents(elements.getShapedType().getShape());
  }
  Extents stored = shape;
  if (auto splat = dyn_cast<SplatElementsAttr>(payload);
      splat && !splat.empty()) {
    stored.assign(shape.size(), 1);
    payload = splat.resizeSplat(splat.getType().clone(stored));
  }
  if (!boundedCount(stored, kMaxConstantCells)) {
    metTooLarge = true;
    return std::nullopt;
  }
  Constant constant{Array::make(*format, stored), shape};
  if (!readPayload(payload, /*seed=*/0, constant.array))
    return std::nullopt;
  if (constant.array.size() >= kLarge) {
    lastLarge = {payload, type};
    lastLargeValue = constant;
  }
  return constant;
}

std::optional<Array> ConstantEvaluator::expand(const Constant &constant) {
  if (constant.array.shape == constant.shape)
    return constant.array;
  if (!boundedCount(constant.shape, kMaxConstantCells)) {
    metTooLarge = true;
    return std::nullopt;
  }
  Array array = Array::make(constant.array.format, constant.shape);
  std::fill(array.cells().begin(), array.cells().end(), constant.array[0]);
  return array;
}

/// Whether each element of the result is one of the first operand.
static bool onlyPicks(OpKind kind) {
  return (kind >= OpKind::Reshape && kind <= OpKind::Transpose) ||
         llvm::is_contained({OpKind::Identity, OpKind::TensorCast,
                             OpKind::TensorCollapseShape,
                             OpKind::TensorExpandShape, OpKind::TensorExtract,
                             OpKind::TensorExtractSlice, OpKind::TensorReshape},
                            kind);
}

/// Nothing unless the op's one result has a static shape, or is a scalar.
static std::optional<Extents> staticShapeOf(Operation *op) {
  if (op->getNumResults() != 1)
    return std::nullopt;
  auto type = dyn_cast<ShapedType>(op->getResult(0).getType());
  if (!type)
    return Extents();
  if (!type.hasStaticShape() || llvm::is_contained(type.getShape(), 0))
    return std::nullopt;
  return Extents(type.getShape());
}

SmallVector<Constant, 1> ConstantEvaluator::apply(Operation *op,
                                                  ArrayRef<Constant> operands) {
  // A splat may be of any size, so where one element tells all, it is not
  // written out.
  OpKind kind = kindOf(op->getName());
  std::optional<Extents> shape = staticShapeOf(op);
  if (shape && onlyPicks(kind) && !operands.empty() && isSplat(operands[0])) {
    Array element = operands[0].array;
    element.shape.assign(shape->size(), 1);
    return {{element, *shape}};
  }
  bool staysSplat =
      shape && (isElementwise(kind) || op->hasTrait<OpTrait::Elementwise>()) &&
      llvm::all_of(operands, isSplat);

  Arrays inputs;
  for (const Constant &operand : operands) {
    std::optional<Array> input = staysSplat ? operand.array : expand(operand);
    if (!input)
      return {};
    inputs.push_back(*input);
  }
  EvaluationOptions options;
  options.maxCells = kMaxConstantCells;
  options.maxWork = 256 * kMaxConstantCells;
  Interpreter interpreter(/*symbols=*/nullptr, options);
  Arrays outputs;
  if (!interpreter.apply(op, inputs, outputs)) {
    metTooLarge |= interpreter.outcome.kind == Outcome::Kind::OverBudget;
    return {};
  }
  SmallVector<Constant, 1> results;
  for (auto [output, type] : llvm::zip(outputs, op->getResultTypes())) {
    std::optional<Format> format = elementFormatOf(type);
    if (!format || !format->storesLike(output.format) || output.layout)
      return {};
    results.push_back(
        {output.readAs(*format), staysSplat ? *shape : output.shape});
  }
  return results;
}

std::string ConstantEvaluator::findDifference(const Constant &right,
                                              const Constant &folded) {
  // A constant of another shape or type is for the verifier to find.
  if (right.shape != folded.shape ||
      !right.array.format.storesLike(folded.array.format))
    return {};
  bool areSplats = isSplat(right) && isSplat(folded);
  std::optional<Array> expected = areSplats ? right.array : expand(right);
  std::optional<Array> actual = areSplats ? folded.array : expand(folded);
  if (!expected || !actual)
    return {};
  Comparison comparison = compareArrays(*expected, *actual);
  if (comparison.mismatches == 0)
    return {};
  int64_t at = comparison.firstMismatch;
  const Format &format = expected->format;
  return (areSplats ? "it"
                    : "its element " + printList(indexAt(right.shape, at))) +
         " is folded to " + format.print(actual->readAs(format)[at]) +
         " instead of " + format.print((*expected)[at]);
}

} // namespace mlir::guard::eval
