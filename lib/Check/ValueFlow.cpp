// Follows known values through the ops that only move them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ValueFlow.h"

#include "Guard/Compat/TensorViews.h"
#include "Guard/Compat/TosaViews.h"

namespace mlir::guard {

namespace {
class ElementMover {
public:
  ElementMover(Operation *op, Facts &facts) : op(op), facts(facts) {}

  Elements move(OpKind kind) {
    switch (kind) {
    case OpKind::GuardAfter:
    case OpKind::Identity:
    case OpKind::Reshape:
    case OpKind::TensorCast:
    case OpKind::TensorCollapseShape:
    case OpKind::TensorExpandShape:
    case OpKind::TensorReshape:
    case OpKind::TensorSplat:
      return operand(0);
    case OpKind::Reverse:
    case OpKind::Tile:
    case OpKind::Transpose:
      return operand(0).unordered();
    case OpKind::Slice:
      return slice();
    case OpKind::SliceShape:
      return range(operand(0), operand(1).at(0), operand(2).at(0));
    case OpKind::TensorExtractSlice:
      return operand(0).isSplat() ? operand(0) : Elements();
    case OpKind::Concat:
      return concatenate(/*keepsOrder=*/viewAxis(op, kind) == 0);
    case OpKind::TensorConcat:
      return concatenate(/*keepsOrder=*/viewTensorConcatDim(op) == 0);
    case OpKind::ConcatShape:
    case OpKind::TensorFromElements:
      return concatenate(/*keepsOrder=*/true);
    case OpKind::TensorExtract:
      return extract();
    case OpKind::Dim:
      return extent(viewAxis(op, kind));
    case OpKind::TensorDim:
      return extent(operand(1).splatInt());
    case OpKind::TensorRank:
      if (Shape shape = facts.shapeOf(op->getOperand(0)))
        return facts.keepSplat(static_cast<int64_t>(shape->size()));
      return {};
    case OpKind::ArithSelect:
      if (Int condition = operand(0).splatInt(); condition.isKnown())
        return operand(condition.is(0) ? 2 : 1);
      return {};
    default:
      return {};
    }
  }

private:
  Elements operand(unsigned index) {
    return facts.elementsOf(op->getOperand(index));
  }

  Int countOf(Value value) {
    if (value.getType().isIntOrIndex())
      return 1;
    if (std::optional<int64_t> length = shapeTypeLength(value.getType()))
      return *length;
    Shape shape = facts.shapeOf(value);
    return shape ? elementCount(*shape) : Int();
  }

  Elements keepList(ArrayRef<Int> values) {
    if (llvm::none_of(values, [](Int value) { return value.isKnown(); }))
      return {};
    return Elements::ofList(facts.keep(values), values.size() == 1);
  }

  Elements range(const Elements &source, Int start, Int size) {
    if (!start.isKnown() || !(start + size).isKnown() ||
        *size > kMaxComputedElements)
      return {};
    SmallVector<Int> values;
    for (int64_t i = 0; i < *size; ++i)
      values.push_back(source.at(*start + i));
    return keepList(values);
  }

  Int entryOf(const Param &param, int64_t index) {
    if (Value list = param.getOperand())
      return facts.elementsOf(list).at(index);
    const auto *array = std::get_if<ArrayRef<int64_t>>(&param.source);
    return array ? Elements::ofArray(*array).at(index) : Int();
  }

  Elements slice() {
    Elements source = operand(0);
    if (!source || source.isSplat())
      return source;
    Shape from = facts.shapeOf(op->getOperand(0));
    Shape to = facts.shapeOf(op->getResult(0));
    Int count = countOf(op->getResult(0));
    if (!from || !to || from->size() != to->size() || !count.isKnown() ||
        *count > kMaxComputedElements)
      return {};
    Param start = viewSlice(op).start;
    SmallVector<Int> values;
    for (int64_t i = 0; i < *count; ++i) {
      Int position = 0;
      Int stride = 1;
      int64_t rest = i;
      for (auto d = static_cast<int64_t>(to->size()); d-- > 0;) {
        position = position + (entryOf(start, d) + rest % (*to)[d]) * stride;
        stride = stride * Int::fromExtent((*from)[d]);
        rest /= (*to)[d];
      }
      values.push_back(position.isKnown() ? source.at(*position) : Int());
    }
    return keepList(values);
  }

  Elements concatenate(bool keepsOrder) {
    Int total = countOf(op->getResult(0));
    if (!total.isKnown() || *total > kMaxComputedElements)
      return {};
    SmallVector<Int> values;
    for (Value part : op->getOperands()) {
      Int count = countOf(part);
      if (!count.isKnown() || *count > *total)
        return {};
      Elements elements = facts.elementsOf(part);
      for (int64_t i = 0; i < *count; ++i)
        values.push_back(elements.at(i));
    }
    return keepsOrder ? keepList(values) : keepList(values).unordered();
  }

  Elements extract() {
    Elements source = operand(0);
    Shape shape = facts.shapeOf(op->getOperand(0));
    if (!source || source.isSplat() || !shape)
      return source.isSplat() ? source : Elements();
    Int position = 0;
    for (auto [extent, index] :
         llvm::zip(*shape, op->getOperands().drop_front()))
      position = position * Int::fromExtent(extent) +
                 facts.elementsOf(index).splatInt();
    return position.isKnown() ? keepList(source.at(*position)) : Elements();
  }

  Elements extent(Int axis) {
    Shape shape = facts.shapeOf(op->getOperand(0));
    if (!shape || !axis.isKnown() ||
        static_cast<size_t>(*axis) >= shape->size())
      return {};
    return keepList(Int::fromExtent((*shape)[*axis]));
  }

  Operation *op;
  Facts &facts;
};
} // namespace

Elements detail::moveElements(Operation *op, OpKind kind, Facts &facts) {
  return ElementMover(op, facts).move(kind);
}

static void propagateUninitialized(Operation *op, OpKind kind, Facts &facts) {
  switch (kind) {
  case OpKind::TensorEmpty:
    // An encoding may give it contents: a sparse one is all zeros.
    if (!cast<RankedTensorType>(op->getResult(0).getType()).getEncoding())
      facts.edit(op->getResult(0)).uninitializedBy = op;
    return;
  case OpKind::GuardAfter:
  case OpKind::TensorCast:
  case OpKind::TensorCollapseShape:
  case OpKind::TensorExpandShape:
  case OpKind::TensorExtractSlice:
  case OpKind::TensorReshape:
    if (const ValueFacts *source = facts.lookup(op->getOperand(0));
        source && source->uninitializedBy)
      facts.edit(op->getResult(0)).uninitializedBy = source->uninitializedBy;
    return;
  default:
    return;
  }
}

/// The branches of a cond_if get its inputs as they are.
static void propagateIntoBranches(Operation *op, Facts &facts) {
  for (Region &branch : op->getRegions()) {
    if (branch.empty())
      continue;
    for (auto [argument, input] :
         llvm::zip(branch.getArguments(), op->getOperands().drop_front())) {
      if (argument.getType() != input.getType())
        continue;
      Shape shape = facts.shapeOf(input);
      Elements elements = facts.elementsOf(input);
      ValueFacts &known = facts.edit(argument);
      known.shape = shape;
      known.elements = elements;
    }
  }
}

void propagateValues(Operation *op, OpKind kind, Facts &facts) {
  if (kind == OpKind::CondIf)
    return propagateIntoBranches(op, facts);
  if (kind >= OpKind::Linalg || op->getNumResults() != 1)
    return;
  if (kind == OpKind::GuardAfter)
    if (const ValueFacts *source = facts.lookup(op->getOperand(0)))
      facts.edit(op->getResult(0)).shape = source->shape;
  propagateUninitialized(op, kind, facts);
  Elements elements = detail::moveElements(op, kind, facts);
  if (!elements)
    elements = detail::computeElements(op, kind, facts);
  if (elements)
    facts.edit(op->getResult(0)).elements = elements;
}

} // namespace mlir::guard
