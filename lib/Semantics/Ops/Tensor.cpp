// The tensor dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Guard/Compat/TensorViews.h"

#include "mlir/IR/BuiltinTypes.h"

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

namespace {

bool addFilled(Step &s, Cell cell) {
  Extents shape;
  if (!readMixed(s, viewResultSizes(s.op, s.kind), shape) ||
      !s.addResult(shape))
    return false;
  std::fill(s.results[0].cells().begin(), s.results[0].cells().end(), cell);
  return true;
}

bool empty(Step &s) {
  return addFilled(s, Cell::lacking(Status::Uninitialised));
}
bool splat(Step &s) { return addFilled(s, s[0][0]); }

/// Sets the elements that `isWanted` to what the op's region yields for them.
bool yieldElements(Step &s, function_ref<bool(ArrayRef<int64_t>)> isWanted) {
  const Array &result = s.results[0];
  if (!s.interpreter.allowsSteps(result.size()))
    return false;
  Extents index(result.rank(), 0);
  Arrays arguments, yielded;
  for (Cell &cell : result.cells()) {
    if (isWanted(index)) {
      arguments.clear();
      for (int64_t position : index)
        arguments.push_back(Array::scalar(Format(), Cell::ofInteger(position)));
      if (!s.interpreter.run(s.op->getRegion(0), arguments, yielded))
        return false;
      cell = yielded[0][0];
    }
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
  Array *result =
      s.addResult(cast<ShapedType>(s.op->getResult(0).getType()).getShape());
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

/// The offset of the element that scalar operands name.
Cell locate(const Array &array, ArrayRef<Array> index) {
  int64_t offset = 0;
  for (auto [position, extent] : llvm::zip(index, array.shape)) {
    if (!position[0].isKnown())
      return position[0];
    if (position[0].integer < 0 || position[0].integer >= extent)
      return Cell::lacking(Status::BadIndex);
    offset = (offset * extent) + position[0].integer;
  }
  return Cell::ofInteger(offset);
}

bool extract(Step &s) {
  if (!s.requireRank(s[0], s.operands.size() - 1))
    return false;
  Cell offset = locate(s[0], ArrayRef(s.operands).drop_front());
  if (!offset.isKnown())
    s.mayFault();
  return s.addScalar(offset.isKnown() ? s[0][offset.integer] : offset);
}

bool insert(Step &s) {
  if (!s.requireRank(s[1], s.operands.size() - 2))
    return false;
  Cell offset = locate(s[1], ArrayRef(s.operands).drop_front(2));
  if (!s.requireKnown(offset) || !addCopy(s, s[1]))
    return false;
  s.results[0][offset.integer] = s[0][0];
  return true;
}

bool readSlice(Step &s, const Array &whole, Box &box) {
  StridedSliceView view = viewStridedSlice(s.op, s.kind);
  Extents offsets, steps;
  if (!readMixed(s, view.offsets, offsets) ||
      !readMixed(s, view.sizes, box.shape) ||
      !readMixed(s, view.strides, steps))
    return false;
  bool isEmpty = llvm::is_contained(box.shape, 0);
  for (auto [offset, size, step, extent, stride] : llvm::zip(
           offsets, box.shape, steps, whole.shape, stridesOf(whole.shape))) {
    WideInt last = offset + ((WideInt(size) - 1) * step);
    if (!s.require(size >= 0 && (isEmpty || (offset >= 0 && offset < extent &&
                                             last >= 0 && last < extent)),
                   "reaches outside its tensor"))
      return false;
    box.base += isEmpty ? 0 : offset * stride;
    box.strides.push_back(isEmpty || size == 1 ? 0 : step * stride);
  }
  return true;
}

/// The slice's shape without the static unit extents that its type drops.
Extents keptExtents(Step &s, const Box &box) {
  StridedSliceView view = viewStridedSlice(s.op, s.kind);
  ArrayRef<int64_t> declared = cast<ShapedType>(view.part.getType()).getShape();
  Extents shape;
  for (auto [written, extent] : llvm::zip(view.sizes.statics, box.shape))
    if (written != 1 ||
        (shape.size() < declared.size() && declared[shape.size()] == 1))
      shape.push_back(extent);
  return shape;
}

bool extractSlice(Step &s) {
  Box box;
  if (!readSlice(s, s[0], box) || !s.addResult(keptExtents(s, box)))
    return false;
  box.read(s[0], s.results[0]);
  return true;
}

bool insertSlice(Step &s) {
  return addCopy(s, s[1]) && writeSlice(s, s.results[0]);
}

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
  return readMixed(s, viewResultSizes(s.op, s.kind), shape) &&
         addReshaped(s, s[0], shape);
}

bool reshape(Step &s) {
  Extents shape;
  return s.readIntegers(s[1], shape) && addReshaped(s, s[0], shape);
}

bool concat(Step &s) { return addConcatenation(s, viewTensorConcatDim(s.op)); }

} // namespace

bool writeSlice(Step &s, const Array &whole) {
  Box box;
  if (!readSlice(s, whole, box) ||
      !s.require(keptExtents(s, box) == s[0].shape,
                 "has sizes that are not its source's"))
    return false;
  box.write(whole, s[0]);
  return true;
}

void addTensorOps(Handlers &handlers) {
  handlers.add({OpKind::TensorCollapseShape}, collapseShape);
  handlers.add({OpKind::TensorConcat}, concat);
  handlers.add({"memref.dim", "tensor.dim"}, dim);
  handlers.add({OpKind::TensorEmpty}, empty);
  handlers.add({OpKind::TensorExpandShape}, expandShape);
  handlers.add({OpKind::TensorExtract}, extract);
  handlers.add({OpKind::TensorExtractSlice}, extractSlice);
  handlers.add({"tensor.from_elements", "vector.from_elements"}, fromElements);
  handlers.add({OpKind::TensorGenerate}, generate);
  handlers.add({OpKind::TensorInsert}, insert);
  handlers.add({OpKind::TensorInsertSlice}, insertSlice);
  handlers.add({OpKind::TensorPad}, pad);
  handlers.add({"memref.rank", "tensor.rank"}, rank);
  handlers.add({OpKind::TensorReshape}, reshape);
  handlers.add({OpKind::TensorSplat}, splat);
}

} // namespace mlir::guard::eval
