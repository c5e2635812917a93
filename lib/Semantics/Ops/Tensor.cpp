// The tensor dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Guard/Compat/TensorViews.h"
#include "Loops.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard::eval {

bool readMixed(Step &s, const MixedParam &param, Extents &list) {
  ValueRange dynamics = param.dynamics;
  for (int64_t entry : param.statics) {
    if (!ShapedType::isDynamic(entry)) {
      list.push_back(entry);
      continue;
    }
    if (!s.require(!dynamics.empty(), "lacks a size") ||
        !s.readIntegers(s.interpreter.valueOf(dynamics.front()), list))
      return false;
    dynamics = dynamics.drop_front();
  }
  return true;
}

bool readDynamicShape(Step &s, Extents &shape, size_t first) {
  return readMixed(s,
                   {"", *s.instruction->results.front()->declaredShape,
                    s.op->getOperands().drop_front(first)},
                   shape);
}

Extents listAttribute(Operation *op, StringRef name) {
  Attribute attribute = op->getAttr(name);
  if (auto dense = dyn_cast_or_null<DenseI64ArrayAttr>(attribute))
    return Extents(dense.asArrayRef());
  Extents list;
  if (auto array = dyn_cast_or_null<ArrayAttr>(attribute))
    for (auto entry : array.getAsRange<IntegerAttr>())
      list.push_back(entry.getValue().getSExtValue());
  return list;
}

void fill(const Array &array, Cell cell) {
  std::fill(array.cells().begin(), array.cells().end(), cell);
}

namespace {

bool addFilled(Step &s, Cell cell) {
  Extents shape;
  if (!readMixed(s, viewResultSizes(s.op, s.kind), shape) ||
      !s.addResult(shape))
    return false;
  fill(s.results[0], cell);
  return true;
}

bool empty(Step &s) {
  return addFilled(s, Cell::lacking(Status::Uninitialised));
}
bool splat(Step &s) { return addFilled(s, s[0][0]); }

/// Sets the elements that `isWanted` to what the op's region yields for them.
bool yieldElements(Step &s, function_ref<bool(ArrayRef<int64_t>)> isWanted) {
  const Array &result = s.results[0];
  LoopBudget budget(s.interpreter, result.size());
  llvm::SaveAndRestore order(s.interpreter.isUnordered, true);
  Extents index(result.rank(), 0);
  Arrays arguments, yielded;
  for (Cell &cell : result.cells()) {
    if (isWanted(index)) {
      arguments.clear();
      for (int64_t position : index)
        arguments.push_back(Array::scalar(Format(), Cell::ofInteger(position)));
      if (!s.interpreter.run(s.op->getRegion(0), arguments, yielded) ||
          !s.interpreter.spend(WideInt(arguments.size()) * 4 * kWorkPerOp))
        return false;
      cell = yielded[0][0];
    }
    if (!budget.allowsMore())
      return false;
    nextIndex(index, result.shape);
  }
  return true;
}

bool generate(Step &s) {
  return empty(s) && yieldElements(s, [](ArrayRef<int64_t>) { return true; });
}

bool pad(Step &s) {
  TensorPadView view = viewTensorPad(s.op);
  Extents low, high;
  if (!readMixed(s, view.low, low) || !readMixed(s, view.high, high))
    return false;
  if (view.uniformPadding) {
    Arrays origin(s[0].rank(), Array::scalar(Format(), Cell())), yielded;
    return s.interpreter.run(s.op->getRegion(0), origin, yielded) &&
           addPadded(s, low, high, yielded[0][0]);
  }
  return addPadded(s, low, high, Cell()) &&
         yieldElements(s, [&](ArrayRef<int64_t> index) {
           for (auto [at, first, extent] : llvm::zip(index, low, s[0].shape))
             if (at < first || at >= first + extent)
               return true;
           return false;
         });
}

bool fromElements(Step &s) {
  Array *result = s.addDeclaredResult();
  if (!result)
    return false;
  for (auto [cell, operand] : llvm::zip(result->cells(), s.operands))
    cell = operand[0];
  return true;
}

bool dim(Step &s) {
  Extents axis;
  return s.readIntegers(s[1], axis) && s.requireAxis(s[0], axis[0]) &&
         s.addScalar(Cell::ofInteger(s[0].shape[axis[0]]));
}

bool rank(Step &s) { return s.addScalar(Cell::ofInteger(s[0].rank())); }

bool collapseShape(Step &s) {
  Extents shape;
  for (const auto &group : viewReassociation(s.op, s.kind)) {
    shape.push_back(1);
    for (int64_t axis : group) {
      if (!s.requireAxis(s[0], axis))
        return false;
      shape.back() *= s[0].shape[axis];
    }
  }
  return addReshaped(s, s[0], shape);
}

bool expandShape(Step &s) {
  Extents shape;
  if (!readMixed(s, viewResultSizes(s.op, s.kind), shape) ||
      !addReshaped(s, s[0], shape))
    return false;
  for (auto [group, extent] :
       llvm::zip(viewReassociation(s.op, s.kind), s[0].shape)) {
    int64_t count = 1;
    for (int64_t axis : group)
      count *= shape[axis];
    if (!s.require(count == extent, "changes the number of elements"))
      return false;
  }
  return true;
}

bool reshape(Step &s) {
  Extents shape;
  return s.readIntegers(s[1], shape) && addReshaped(s, s[0], shape);
}

bool concat(Step &s) { return addConcatenation(s, viewTensorConcatDim(s.op)); }

} // namespace

void addTensorOps(Handlers &handlers) {
  handlers.add({OpKind::TensorCollapseShape}, collapseShape);
  handlers.add({OpKind::TensorConcat}, concat);
  handlers.add({"memref.dim", "tensor.dim"}, dim);
  handlers.add({OpKind::TensorEmpty}, empty);
  handlers.add({OpKind::TensorExpandShape}, expandShape);
  handlers.add({"tensor.from_elements", "vector.from_elements"}, fromElements);
  handlers.add({OpKind::TensorGenerate}, generate);
  handlers.add({OpKind::TensorPad}, pad);
  handlers.add({"memref.rank", "tensor.rank"}, rank);
  handlers.add({OpKind::TensorReshape}, reshape);
  handlers.add({OpKind::TensorSplat}, splat);
}

} // namespace mlir::guard::eval
