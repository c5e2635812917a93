// The memref and bufferization dialects.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include "Families.h"
#include "Semantics/Buffers.h"

namespace mlir::guard::eval {

bool load(Step &s, const Array &memref, ArrayRef<int64_t> index) {
  const Cell *cell = elementAt(memref, index);
  if (!cell)
    s.mayFault();
  return s.addScalar(cell ? *cell : Cell::lacking(Status::BadIndex));
}

bool store(Step &s, const Array &memref, ArrayRef<int64_t> index, Cell value) {
  Cell *cell = elementAt(memref, index);
  if (!s.require(cell != nullptr, "writes outside its memref") ||
      !requireWritable(s.interpreter, memref))
    return false;
  *cell = value;
  return true;
}

namespace {

Type resultType(Step &s) { return s.op->getResult(0).getType(); }

/// The result's shape, with its dynamic extents from the first operands.
bool readDynamicShape(Step &s, Extents &shape) {
  ArrayRef<Array> sizes = s.operands;
  for (int64_t extent : cast<ShapedType>(resultType(s)).getShape()) {
    if (!ShapedType::isDynamic(extent)) {
      shape.push_back(extent);
      continue;
    }
    if (!s.require(!sizes.empty(), "lacks a size") ||
        !s.readIntegers(sizes.front(), shape))
      return false;
    sizes = sizes.drop_front();
  }
  return true;
}

template <Layout::Home Home>
bool allocate(Step &s) {
  Extents shape;
  std::optional<Array> buffer = readDynamicShape(s, shape)
                                    ? allocateBuffer(s.interpreter, s.format(),
                                                     resultType(s), shape, Home)
                                    : std::nullopt;
  if (buffer && Home == Layout::Home::Stack)
    s.interpreter.stack.push_back(*buffer);
  return buffer && s.addResult(*buffer);
}

bool deallocate(Step &s) {
  if (!s.require(s[0].layout->home == Layout::Home::Heap && s[0].size() != 0,
                 "frees what is not allocated"))
    return false;
  *s[0].storage = std::vector<Cell>();
  return true;
}

bool loadElement(Step &s) {
  Extents index;
  return s.readIndex(ArrayRef(s.operands).drop_front(), index) &&
         load(s, s[0], index);
}

bool storeElement(Step &s) {
  Extents index;
  return s.readIndex(ArrayRef(s.operands).drop_front(2), index) &&
         store(s, s[1], index, s[0][0]);
}

bool copy(Step &s) {
  return copyToValue(s.interpreter, s.operands[0]) &&
         writeBuffer(s.interpreter, s[1], s[0]);
}

/// Adds another view of the first operand's buffer.
bool addView(Step &s, ArrayRef<int64_t> shape, WideInt offset,
             ArrayRef<WideInt> strides) {
  auto fits = [](WideInt value) { return value == int64_t(value); };
  Layout layout{static_cast<int64_t>(offset),
                Extents(strides.begin(), strides.end()), s[0].layout->home};
  return s.require(fits(offset) && llvm::all_of(strides, fits) &&
                       boundedCount(shape, INT64_MAX),
                   "has impossible extents or strides") &&
         s.addResult(Array{s[0].format, Extents(shape), s[0].storage,
                           std::make_shared<Layout>(layout)});
}

bool readWindow(Step &s, Extents &offsets, Extents &sizes, Extents &steps) {
  auto op = cast<OffsetSizeAndStrideOpInterface>(s.op);
  return s.read(op.getMixedOffsets(), offsets) &&
         s.read(op.getMixedSizes(), sizes) &&
         s.read(op.getMixedStrides(), steps);
}

bool subview(Step &s) {
  Extents offsets, sizes, steps, shape;
  if (!readWindow(s, offsets, sizes, steps))
    return false;
  auto op = cast<memref::SubViewOp>(s.op);
  ArrayRef<int64_t> declared = op.getType().getShape();
  WideInt offset = s[0].layout->offset;
  SmallVector<WideInt, 4> strides;
  for (auto [start, size, step, written, stride] : llvm::zip(
           offsets, sizes, steps, op.getStaticSizes(), s[0].layout->strides)) {
    offset += WideInt(start) * stride;
    if (!s.require(offset == int64_t(offset), "has an impossible offset"))
      return false;
    if (written == 1 &&
        (shape.size() >= declared.size() || declared[shape.size()] != 1))
      continue;
    shape.push_back(size);
    strides.push_back(WideInt(step) * stride);
  }
  return addView(s, shape, offset, strides);
}

bool reinterpret(Step &s) {
  Extents offsets, sizes, steps;
  return readWindow(s, offsets, sizes, steps) &&
         addView(s, sizes, offsets.front(), llvm::to_vector_of<WideInt>(steps));
}

bool extractMetadata(Step &s) {
  Layout layout = *s[0].layout;
  bool isAdded = addView(s, {}, 0, {});
  for (ArrayRef<int64_t> list : {ArrayRef(layout.offset), ArrayRef(s[0].shape),
                                 ArrayRef(layout.strides)})
    for (int64_t entry : list)
      isAdded = isAdded && s.results.size() < s.formats.size() &&
                s.addScalar(Cell::ofInteger(entry));
  return isAdded;
}

bool expand(Step &s) {
  auto op = cast<memref::ExpandShapeOp>(s.op);
  Extents shape;
  if (!readMixed(s, {"", op.getStaticOutputShape(), op.getOutputShape()},
                 shape) ||
      !s.require(boundedCount(shape, INT64_MAX).has_value(), "has bad extents"))
    return false;
  SmallVector<WideInt, 4> strides(shape.size(), 1);
  for (auto [group, extent, stride] : llvm::zip(
           op.getReassociationIndices(), s[0].shape, s[0].layout->strides)) {
    int64_t count = 1;
    for (int64_t axis : llvm::reverse(group)) {
      strides[axis] = WideInt(stride) * count;
      count *= shape[axis];
    }
    if (!s.require(count == extent, "changes the number of elements"))
      return false;
  }
  return addView(s, shape, s[0].layout->offset, strides);
}

bool collapse(Step &s) {
  Extents shape;
  SmallVector<WideInt, 4> strides;
  for (const auto &group :
       cast<memref::CollapseShapeOp>(s.op).getReassociationIndices()) {
    int64_t &count = shape.emplace_back(1);
    WideInt &innermost = strides.emplace_back(1);
    for (int64_t axis : llvm::reverse(group)) {
      int64_t stride = s[0].layout->strides[axis];
      if (count == 1)
        innermost = stride;
      if (!s.require(s[0].shape[axis] <= 1 || count == 0 ||
                         stride == innermost * count,
                     "joins dimensions that are not contiguous"))
        return false;
      count *= s[0].shape[axis];
    }
  }
  return addView(s, shape, s[0].layout->offset, strides);
}

bool reshape(Step &s) {
  Extents shape;
  return copyToValue(s.interpreter, s.operands[1]) &&
         s.readIntegers(s[1], shape) &&
         s.require(boundedCount(shape, INT64_MAX) ==
                       boundedCount(s[0].shape, INT64_MAX),
                   "changes the number of elements") &&
         addView(s, shape, s[0].layout->offset,
                 llvm::to_vector_of<WideInt>(stridesOf(shape)));
}

bool transpose(Step &s) {
  Extents shape;
  SmallVector<WideInt, 4> strides;
  AffineMap map = cast<memref::TransposeOp>(s.op).getPermutation();
  for (unsigned i = 0; i < map.getNumResults(); ++i) {
    shape.push_back(s[0].shape[map.getDimPosition(i)]);
    strides.push_back(s[0].layout->strides[map.getDimPosition(i)]);
  }
  return addView(s, shape, s[0].layout->offset, strides);
}

bool passOn(Step &s) { return s.formats.empty() || s.addResult(s[0]); }

bool getGlobal(Step &s) {
  StringAttr name = cast<memref::GetGlobalOp>(s.op).getNameAttr().getAttr();
  Interpreter &interpreter = s.interpreter;
  if (!interpreter.variables.contains(name)) {
    auto global =
        dyn_cast_or_null<memref::GlobalOp>(interpreter.findSymbol(name));
    if (!global || global.isExternal())
      return interpreter.stop(Outcome::Kind::Unsupported,
                              "it uses a global that is not defined");
    if (!declareVariable(
            s, name, global.getType(),
            global.isUninitialized() ? nullptr : global.getInitialValueAttr()))
      return false;
    Interpreter::Variable &variable = interpreter.variables[name];
    if (global.getConstant())
      variable.initial.reset();
    if (!copyToBuffer(interpreter, variable.value, global.getType(),
                      variable.initial ? Layout::Home::Borrowed
                                       : Layout::Home::ReadOnly))
      return false;
  }
  return s.addResult(interpreter.variables[name].value);
}

bool toTensor(Step &s) {
  return copyToValue(s.interpreter, s.operands[0]) && s.addResult(s[0]);
}

template <Layout::Home Home>
bool toBuffer(Step &s) {
  return copyToValue(s.interpreter, s.operands[0]) &&
         copyToBuffer(s.interpreter, s.operands[0], resultType(s), Home) &&
         s.addResult(s[0]);
}

bool allocateTensor(Step &s) {
  if (!s.operands.empty() && isa<TensorType>(s.op->getOperand(0).getType()))
    return s.addResult(s[0]);
  Extents shape;
  if (!readDynamicShape(s, shape) || !s.addResult(shape))
    return false;
  for (Cell &cell : s.results[0].cells())
    cell.status = Status::Uninitialised;
  return true;
}

bool materialize(Step &s) {
  return s[1].layout ? writeBuffer(s.interpreter, s[1], s[0])
                     : s.addResult(s[0]);
}

} // namespace

void addMemRefOps(Handlers &handlers) {
  handlers.add({"memref.alloc"}, allocate<Layout::Home::Heap>);
  handlers.add({"memref.alloca"}, allocate<Layout::Home::Stack>);
  handlers.add({"memref.dealloc"}, deallocate);
  handlers.add({"memref.load"}, loadElement);
  handlers.add({"memref.store"}, storeElement);
  handlers.add({"memref.copy"}, copy);
  handlers.add({"memref.subview"}, subview);
  handlers.add({"memref.reinterpret_cast"}, reinterpret);
  handlers.add({"memref.extract_strided_metadata"}, extractMetadata);
  handlers.add({"memref.expand_shape"}, expand);
  handlers.add({"memref.collapse_shape"}, collapse);
  handlers.add({"memref.reshape"}, reshape);
  handlers.add({"memref.transpose"}, transpose);
  handlers.add({"memref.get_global"}, getGlobal);
  handlers.add({"memref.assume_alignment", "memref.cast",
                "memref.memory_space_cast", "bufferization.dealloc_tensor"},
               passOn);
  handlers.add({"bufferization.to_tensor"}, toTensor);
  handlers.add({"bufferization.to_buffer", "bufferization.to_memref"},
               toBuffer<Layout::Home::Borrowed>);
  handlers.add({"bufferization.clone"}, toBuffer<Layout::Home::Heap>);
  handlers.add({"bufferization.alloc_tensor"}, allocateTensor);
  handlers.add({"bufferization.materialize_in_destination"}, materialize);
}

} // namespace mlir::guard::eval
