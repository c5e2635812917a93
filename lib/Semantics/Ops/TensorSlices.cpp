// Reads and writes parts of a tensor.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Access.h"
#include "Families.h"
#include "Semantics/OpFlags.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

bool fitsExtent(int64_t offset, int64_t size, int64_t step, int64_t extent) {
  WideInt last = offset + ((WideInt(size) - 1) * step);
  return offset >= 0 && size >= 0 &&
         (size == 0 ? offset <= extent
                    : offset < extent && last >= 0 && last < extent);
}

namespace {

constexpr const char *kOutside = "reaches outside its tensor";

Code extract(Interpreter &interpreter, Instruction &instruction) {
  if (!instruction.results.front()->isScalar)
    return nullptr;
  return [&] {
    const Array &tensor = instruction.operands.front()->array;
    Cell &result = instruction.results.front()->cell = Cell();
    Extents index;
    for (const Slot *slot : ArrayRef(instruction.operands).drop_front()) {
      if (slot->cell.isSymbolic())
        return Step(interpreter, instruction.op, OpKind::Other)
            .requireKnown(slot->cell);
      result.status = std::max(result.status, slot->cell.status);
      index.push_back(slot->cell.integer);
    }
    if (result.status == Status::Unstable)
      return true;
    std::optional<int64_t> position =
        result.isKnown() && tensor.storage
            ? Memory(interpreter, tensor).locate(index)
            : std::nullopt;
    result = position ? tensor[*position] : Cell::lacking(Status::BadIndex);
    return position || interpreter.options.isLenient ||
           interpreter.stop(Outcome::Kind::Undefined, instruction.op, kOutside);
  };
}

bool insert(Step &s) {
  Extents index;
  if (!s.requireTypes(s[0].rank() == 0) ||
      !s.readIndex(ArrayRef(s.operands).drop_front(2), index))
    return false;
  std::optional<int64_t> position = Memory(s.interpreter, s[1]).locate(index);
  Array *result =
      s.expect(position.has_value(), kOutside) ? s.addUpdateOf(1) : nullptr;
  if (result && position)
    (*result)[*position] = s[0][0];
  else if (result)
    fill(*result, Cell::lacking(Status::BadIndex));
  return result != nullptr;
}

/// `shape` is the slice's, without the static unit extents that its type drops.
bool readSlice(Step &s, const Array &whole, std::optional<Box> &box,
               Extents &shape) {
  StridedSliceView view = viewStridedSlice(s.op, s.kind);
  Extents offsets, sizes, steps;
  if (!readMixed(s, view.offsets, offsets) ||
      !readMixed(s, view.sizes, sizes) || !readMixed(s, view.strides, steps))
    return false;
  ArrayRef<int64_t> declared = cast<ShapedType>(view.part.getType()).getShape();
  for (auto [written, size] : llvm::zip(view.sizes.statics, sizes))
    if (written != 1 ||
        (shape.size() < declared.size() && declared[shape.size()] == 1))
      shape.push_back(size);

  bool isEmpty = llvm::is_contained(sizes, 0);
  Box inside{sizes, {}};
  for (auto [offset, size, step, extent, stride] :
       llvm::zip(offsets, sizes, steps, whole.shape, stridesOf(whole.shape))) {
    if (isEmpty ? size < 0 : !fitsExtent(offset, size, step, extent))
      return s.expect(false, kOutside);
    inside.base += isEmpty ? 0 : offset * stride;
    inside.strides.push_back(isEmpty || size == 1 ? 0 : step * stride);
  }
  box = inside;
  return true;
}

bool extractSlice(Step &s) {
  std::optional<Box> box;
  Extents shape;
  if (!readSlice(s, s[0], box, shape) || !s.addResult(shape))
    return false;
  if (box)
    box->read(s[0], s.results[0]);
  else
    fill(s.results[0], Cell::lacking(Status::BadIndex));
  return true;
}

bool insertSlice(Step &s) {
  std::optional<Box> box;
  if (!readInsertion(s, s[1], box) || !s.addUpdateOf(1))
    return false;
  if (box)
    box->write(s.results[0], s[0]);
  else
    fill(s.results[0], Cell::lacking(Status::BadIndex));
  return s.interpreter.spend(WideInt(s[0].size()) * 4);
}

/// Calls `visit(box, offset)` for each coordinate of `indices`, with the offset
/// of its slice among all the slices.
bool forEachCoordinate(Step &s, const Array &whole, const Array &indices,
                       StringRef axesName,
                       function_ref<void(const Box &, int64_t)> visit) {
  Extents axes = listAttribute(s.op, axesName), coordinates,
          shape = whole.shape;
  if (!s.readIntegers(indices, coordinates))
    return false;
  for (int64_t axis : axes)
    shape[axis] = 1;
  llvm::DenseSet<int64_t> seen;
  int64_t offset = 0;
  for (ArrayRef<int64_t> rest = coordinates; !rest.empty();
       rest = rest.drop_front(axes.size())) {
    Extents start(whole.rank(), 0);
    for (auto [axis, at] : llvm::zip(axes, rest)) {
      if (!s.require(at >= 0 && at < whole.shape[axis], kOutside))
        return false;
      start[axis] = at;
    }
    Box box = Box::within(whole, start, shape);
    if (!s.require(seen.insert(box.base).second || !hasFlag(s.op, "unique"),
                   "has coordinates that are not unique"))
      return false;
    visit(box, offset);
    offset += *boundedCount(shape, INT64_MAX);
  }
  return true;
}

/// The shape of all the slices together, where `type` may drop their axes.
Extents slicesShape(const Array &whole, const Array &indices,
                    ArrayRef<int64_t> axes, Type type) {
  Extents shape(ArrayRef(indices.shape).drop_back());
  bool keepsAxes =
      cast<ShapedType>(type).getRank() == indices.rank() - 1 + whole.rank();
  for (auto [axis, extent] : llvm::enumerate(whole.shape))
    if (!llvm::is_contained(axes, axis))
      shape.push_back(extent);
    else if (keepsAxes)
      shape.push_back(1);
  return shape;
}

bool gather(Step &s) {
  Array *result =
      s.addResult(slicesShape(s[0], s[1], listAttribute(s.op, "gather_dims"),
                              s.op->getResult(0).getType()));
  return result &&
         forEachCoordinate(s, s[0], s[1], "gather_dims",
                           [&](const Box &box, int64_t first) {
                             forEachOffset(box.shape, box.strides, box.base,
                                           [&](int64_t i, int64_t at) {
                                             (*result)[first + i] = s[0][at];
                                           });
                           });
}

bool scatter(Step &s) {
  Array *result =
      s.require(s[0].shape == slicesShape(s[1], s[2],
                                          listAttribute(s.op, "scatter_dims"),
                                          s.op->getOperand(0).getType()),
                "has operands whose shapes do not agree")
          ? s.addUpdateOf(1)
          : nullptr;
  return result &&
         forEachCoordinate(s, *result, s[2], "scatter_dims",
                           [&](const Box &box, int64_t first) {
                             forEachOffset(box.shape, box.strides, box.base,
                                           [&](int64_t i, int64_t at) {
                                             (*result)[at] = s[0][first + i];
                                           });
                           });
}

} // namespace

bool readInsertion(Step &s, const Array &whole, std::optional<Box> &box) {
  Extents shape;
  return readSlice(s, whole, box, shape) &&
         s.require(shape == s[0].shape, "has sizes that are not its source's");
}

void addTensorSliceOps(Handlers &handlers) {
  handlers.add({OpKind::TensorExtract}, extract);
  handlers.add({OpKind::TensorInsert}, insert);
  handlers.add({OpKind::TensorExtractSlice}, extractSlice);
  handlers.add({OpKind::TensorInsertSlice}, insertSlice);
  handlers.add({OpKind::TensorGather}, gather);
  handlers.add({"tensor.scatter"}, scatter);
}

} // namespace mlir::guard::eval
