// Memrefs: their layouts, allocation and copies.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"

#include "Compat/EvaluationViews.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

std::optional<Layout> declaredLayoutOf(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return std::nullopt;
  if (auto strided = dyn_cast<StridedLayoutAttr>(memref.getLayout()))
    return Layout{strided.getOffset(), Extents(strided.getStrides())};
  Layout layout;
  if (memref.getLayout().isIdentity() ||
      !viewStrides(memref, layout.strides, layout.offset))
    return std::nullopt;
  return layout;
}

std::optional<Layout> layoutFor(Type type, ArrayRef<int64_t> shape,
                                int64_t &span, bool isPadded) {
  constexpr int64_t kEnormous = int64_t{1} << 40, kPaddedOffset = 3;
  std::optional<Layout> layout = declaredLayoutOf(type);
  if (!layout || layout->strides.size() != shape.size()) {
    std::optional<int64_t> count = boundedCount(shape, kEnormous);
    span = count.value_or(0);
    return count ? std::optional(Layout{0, stridesOf(shape)}) : std::nullopt;
  }
  if (ShapedType::isDynamic(layout->offset))
    layout->offset = isPadded ? kPaddedOffset : 0;
  // Dynamic strides step over all that the static ones reach.
  WideInt reach = 1;
  for (bool isDynamic : {false, true}) {
    for (auto [stride, extent] :
         llvm::zip(llvm::reverse(layout->strides), llvm::reverse(shape))) {
      if (ShapedType::isDynamic(stride) != isDynamic)
        continue;
      if (isDynamic)
        stride = static_cast<int64_t>(reach) + isPadded;
      reach += WideInt(stride) * std::max<int64_t>(extent - 1, 0);
      if (stride < 0 || extent < 0 || reach > kEnormous)
        return std::nullopt;
    }
  }
  if (layout->offset < 0 || layout->offset > kEnormous)
    return std::nullopt;
  span = layout->offset + static_cast<int64_t>(reach);
  return layout;
}

bool fitsLayout(const Array &memref, Type type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked || llvm::is_contained(memref.shape, 0) ||
      !boundedCount(memref.shape, INT64_MAX))
    return true;
  std::optional<Layout> wanted = ranked.getLayout().isIdentity()
                                     ? Layout{0, stridesOf(memref.shape)}
                                     : declaredLayoutOf(type);
  if (!wanted)
    return true;
  auto fits = [](int64_t declared, int64_t actual) {
    return ShapedType::isDynamic(declared) || declared == actual;
  };
  for (auto [extent, stride, actual] :
       llvm::zip(memref.shape, wanted->strides, memref.layout->strides))
    if (extent > 1 && !fits(stride, actual))
      return false;
  return fits(wanted->offset, memref.layout->offset);
}

std::optional<Array> allocateBuffer(Interpreter &interpreter,
                                    const Format &format, Type type,
                                    ArrayRef<int64_t> shape, Home home) {
  if (llvm::any_of(shape, [](int64_t extent) { return extent < 0; }))
    return interpreter.allocate(format, shape);
  int64_t span = 0;
  std::optional<Layout> layout =
      layoutFor(type, shape, span,
                home == Home::Caller && interpreter.surroundings.padsLayouts);
  Extents element = elementShapeOf(type), cells = element;
  cells.push_back(layout ? span : INT64_MAX);
  std::optional<Array> buffer = interpreter.allocate(format, cells);
  if (!layout || !buffer)
    return std::nullopt;
  for (Cell &cell : buffer->cells())
    cell.status = Status::Uninitialised;
  layout->element = element;
  layout->lanes = *boundedCount(element, INT64_MAX);
  layout->allocation = std::make_shared<Allocation>();
  layout->allocation->home = home;
  buffer->shape = Extents(shape);
  buffer->layout = std::make_shared<Layout>(std::move(*layout));
  return buffer;
}

void freeBuffer(const Array &memref) {
  memref.layout->allocation->isFreed = true;
  *memref.storage = std::vector<Cell>();
}

void freeAllocas(Interpreter &interpreter, size_t kept) {
  while (interpreter.stack.size() > kept)
    freeBuffer(interpreter.stack.pop_back_val());
}

bool isAccessible(const Array &memref) {
  const Layout &layout = *memref.layout;
  if (llvm::is_contained(memref.shape, 0))
    return true;
  WideInt lowest = layout.offset, highest = lowest;
  for (auto [extent, stride] : llvm::zip(memref.shape, layout.strides)) {
    (stride < 0 ? lowest : highest) += WideInt(stride) * (extent - 1);
    if (lowest < 0 || highest >= memref.size())
      return false;
  }
  return !layout.isOutside && lowest >= 0 && highest < memref.size() &&
         layout.base + ((highest + 1) * layout.lanes *
                        std::max<int64_t>(layout.bytes, 1)) <=
             memref.size();
}

static Extents flatShapeOf(const Array &memref) {
  Extents shape = memref.shape;
  llvm::append_range(shape, memref.layout->element);
  return shape;
}

/// Calls `access(memory, number, position)` for each lane of each element.
template <typename Access>
static bool forEachCell(Interpreter &interpreter, const Array &memref,
                        Access access) {
  if (!isAccessible(memref))
    return interpreter.stop(Outcome::Kind::Undefined,
                            "a memref is freed, or reaches outside its buffer");
  if (llvm::is_contained(memref.shape, 0))
    return true;
  Memory memory(interpreter, memref);
  Extents strides = memory.strides();
  llvm::append_range(strides, stridesOf(memref.layout->element));
  bool isSafe = true;
  forEachOffset(flatShapeOf(memref), strides, memory.start(),
                [&](int64_t number, int64_t position) {
                  isSafe = isSafe && access(memory, number, position);
                });
  return isSafe;
}

bool copyToBuffer(Interpreter &interpreter, Array &array, Type type,
                  Home home) {
  std::optional<Array> buffer = allocateBuffer(
      interpreter, array.format, type,
      ArrayRef(array.shape).drop_back(elementShapeOf(type).size()),
      home == Home::Constant ? Home::Global : home);
  if (!buffer || !writeBuffer(interpreter, *buffer, array))
    return false;
  buffer->layout->allocation->home = home;
  // It may be first met within a parallel loop, but was there before.
  buffer->layout->allocation->accesses.clear();
  array = *buffer;
  return true;
}

bool copyToValue(Interpreter &interpreter, Array &array) {
  if (!array.layout)
    return true;
  std::optional<Array> value = interpreter.allocate(
      array.format, isAccessible(array) ? flatShapeOf(array) : Extents());
  if (!value ||
      !forEachCell(interpreter, array,
                   [&](const Memory &memory, int64_t number, int64_t position) {
                     return memory.read(position, (*value)[number]);
                   }))
    return false;
  array = *value;
  return true;
}

bool writeBuffer(Interpreter &interpreter, const Array &memref,
                 const Array &value) {
  if (flatShapeOf(memref) != value.shape)
    return interpreter.stop(Outcome::Kind::Undefined,
                            "it copies between shapes that do not agree");
  return interpreter.spend(value.size()) &&
         forEachCell(
             interpreter, memref,
             [&](const Memory &memory, int64_t number, int64_t position) {
               return memory.write(position, value[number]);
             });
}

} // namespace mlir::guard::eval
