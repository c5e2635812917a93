// Memrefs in the evaluator: views of buffers that are checked on each access.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

static StridedLayoutAttr stridesOfType(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref ? dyn_cast<StridedLayoutAttr>(memref.getLayout()) : nullptr;
}

std::optional<Layout> layoutFor(Type type, ArrayRef<int64_t> shape,
                                int64_t &span) {
  constexpr int64_t kEnormous = int64_t{1} << 40;
  Layout layout{0, Extents(shape.size(), ShapedType::kDynamic)};
  if (StridedLayoutAttr strided = stridesOfType(type);
      strided && strided.getStrides().size() == shape.size()) {
    layout.strides = Extents(strided.getStrides());
    if (!ShapedType::isDynamic(strided.getOffset()))
      layout.offset = strided.getOffset();
  }
  // Dynamic strides step over all that the static ones reach.
  WideInt reach = 1;
  for (bool isDynamic : {false, true}) {
    for (auto [stride, extent] :
         llvm::zip(llvm::reverse(layout.strides), llvm::reverse(shape))) {
      if (ShapedType::isDynamic(stride) != isDynamic)
        continue;
      if (isDynamic)
        stride = static_cast<int64_t>(reach);
      reach += WideInt(stride) * std::max<int64_t>(extent - 1, 0);
      if (stride < 0 || extent < 0 || reach > kEnormous)
        return std::nullopt;
    }
  }
  if (layout.offset < 0 || layout.offset > kEnormous)
    return std::nullopt;
  span = layout.offset + static_cast<int64_t>(reach);
  return layout;
}

bool fitsLayout(const Array &memref, Type type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked || ranked.getRank() != memref.rank() ||
      llvm::is_contained(memref.shape, 0) ||
      !boundedCount(memref.shape, INT64_MAX))
    return true;
  StridedLayoutAttr strided = stridesOfType(type);
  if (!strided && !ranked.getLayout().isIdentity())
    return true;
  auto fits = [](int64_t wanted, int64_t actual) {
    return ShapedType::isDynamic(wanted) || wanted == actual;
  };
  Extents wanted =
      strided ? Extents(strided.getStrides()) : stridesOf(memref.shape);
  for (auto [extent, stride, actual] :
       llvm::zip(memref.shape, wanted, memref.layout->strides))
    if (extent > 1 && !fits(stride, actual))
      return false;
  return fits(strided ? strided.getOffset() : 0, memref.layout->offset);
}

std::optional<Array> allocateBuffer(Interpreter &interpreter,
                                    const Format &format, Type type,
                                    ArrayRef<int64_t> shape,
                                    Layout::Home home) {
  if (llvm::any_of(shape, [](int64_t extent) { return extent < 0; }))
    return interpreter.allocate(format, shape);
  int64_t span = 0;
  std::optional<Layout> layout = layoutFor(type, shape, span);
  std::optional<Array> buffer =
      interpreter.allocate(format, layout ? span : INT64_MAX);
  if (!layout || !buffer)
    return std::nullopt;
  for (Cell &cell : buffer->cells())
    cell.status = Status::Uninitialised;
  layout->home = home;
  buffer->shape = Extents(shape);
  buffer->layout = std::make_shared<Layout>(*layout);
  return buffer;
}

static bool requireInside(Interpreter &interpreter, const Array &memref) {
  if (llvm::is_contained(memref.shape, 0))
    return true;
  WideInt lowest = memref.layout->offset, highest = lowest;
  for (auto [extent, stride] :
       llvm::zip(memref.shape, memref.layout->strides)) {
    (stride < 0 ? lowest : highest) += WideInt(stride) * (extent - 1);
    if (lowest < 0 || highest >= memref.size())
      break;
  }
  return (lowest >= 0 && highest < memref.size()) ||
         interpreter.stop(Outcome::Kind::Undefined,
                          "a memref is freed, or reaches outside its buffer");
}

static void store(const Array &memref, const Array &value) {
  forEachOffset(memref.shape, memref.layout->strides, memref.layout->offset,
                [&](int64_t i, int64_t offset) { memref[offset] = value[i]; });
}

bool copyToBuffer(Interpreter &interpreter, Array &array, Type type,
                  Layout::Home home) {
  std::optional<Array> buffer =
      allocateBuffer(interpreter, array.format, type, array.shape, home);
  if (!buffer)
    return false;
  store(*buffer, array);
  array = *buffer;
  return true;
}

bool copyToValue(Interpreter &interpreter, Array &array) {
  if (!array.layout)
    return true;
  std::optional<Array> value =
      requireInside(interpreter, array)
          ? interpreter.allocate(array.format, array.shape)
          : std::nullopt;
  if (!value)
    return false;
  forEachOffset(
      array.shape, array.layout->strides, array.layout->offset,
      [&](int64_t i, int64_t offset) { (*value)[i] = array[offset]; });
  array = *value;
  return true;
}

bool requireWritable(Interpreter &interpreter, const Array &array) {
  return !array.layout || array.layout->home != Layout::Home::ReadOnly ||
         interpreter.stop(Outcome::Kind::Undefined, "it writes to a constant");
}

bool writeBuffer(Interpreter &interpreter, const Array &memref,
                 const Array &value) {
  if (memref.shape != value.shape)
    return interpreter.stop(Outcome::Kind::Undefined,
                            "it copies between shapes that do not agree");
  if (!requireInside(interpreter, memref) ||
      !requireWritable(interpreter, memref) || !interpreter.spend(value.size()))
    return false;
  store(memref, value);
  return true;
}

Cell *elementAt(const Array &array, ArrayRef<int64_t> index) {
  if (index.size() != array.shape.size())
    return nullptr;
  WideInt offset = array.layout ? array.layout->offset : 0;
  for (auto [axis, position, extent] : llvm::enumerate(index, array.shape)) {
    if (position < 0 || position >= extent)
      return nullptr;
    if (array.layout)
      offset += WideInt(position) * array.layout->strides[axis];
    else
      offset = (offset * extent) + position;
    if (offset != static_cast<int64_t>(offset))
      return nullptr;
  }
  return offset >= 0 && offset < array.size()
             ? &array[static_cast<int64_t>(offset)]
             : nullptr;
}

} // namespace mlir::guard::eval
