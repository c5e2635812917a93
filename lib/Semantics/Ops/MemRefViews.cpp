// Ops that give another view of a buffer, or tell its layout.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::guard::eval {

namespace {

Type resultType(Step &s) { return s.op->getResult(0).getType(); }

bool addView(Step &s, ArrayRef<int64_t> shape, Layout layout) {
  return s.require(boundedCount(shape, INT64_MAX).has_value(),
                   "has a negative or an impossible size") &&
         s.addResult(Array{s.format(), Extents(shape), s[0].storage,
                           std::make_shared<Layout>(std::move(layout))});
}

/// Adds another view of the first operand's elements.
bool addView(Step &s, ArrayRef<int64_t> shape, WideInt offset,
             ArrayRef<WideInt> strides, bool isOutside) {
  auto fits = [](WideInt value) { return value == int64_t(value); };
  Layout layout = *s[0].layout;
  layout.offset = static_cast<int64_t>(offset);
  layout.strides = Extents(strides.begin(), strides.end());
  bool isPossible = fits(offset) && llvm::all_of(strides, fits);
  layout.isOutside = isOutside || !isPossible;
  return s.expect(isPossible, "has an impossible offset or stride") &&
         addView(s, shape, std::move(layout));
}

bool addReshapedView(Step &s, ArrayRef<int64_t> shape,
                     ArrayRef<WideInt> strides) {
  return addView(s, shape, s[0].layout->offset, strides,
                 s[0].layout->isOutside);
}

bool readWindow(Step &s, Extents &offsets, Extents &sizes, Extents &steps) {
  auto &[mixedOffsets, mixedSizes, mixedSteps] = s.remember([&] {
    auto op = cast<OffsetSizeAndStrideOpInterface>(s.op);
    return std::tuple(op.getMixedOffsets(), op.getMixedSizes(),
                      op.getMixedStrides());
  });
  return s.read(mixedOffsets, offsets) && s.read(mixedSizes, sizes) &&
         s.read(mixedSteps, steps);
}

size_t countLeadingOnes(ArrayRef<int64_t> sizes) {
  return sizes.take_while([](int64_t size) { return size == 1; }).size();
}

bool subview(Step &s) {
  Extents offsets, sizes, steps, shape;
  if (!readWindow(s, offsets, sizes, steps))
    return false;
  auto op = cast<memref::SubViewOp>(s.op);
  ArrayRef<int64_t> written = op.getStaticSizes();
  std::optional<Layout> declared = declaredLayoutOf(op.getType());
  const Layout &source = *s[0].layout;
  WideInt offset = source.offset;
  SmallVector<WideInt, 4> strides;
  bool isInside = true;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    isInside &=
        fitsExtent(offsets[axis], sizes[axis], steps[axis], s[0].shape[axis]);
    if (offset == int64_t(offset))
      offset += WideInt(offsets[axis]) * source.strides[axis];
    WideInt stride = WideInt(steps[axis]) * source.strides[axis];
    // Of several sizes of 1, the type's stride tells which is kept.
    size_t given = countLeadingOnes(written.drop_front(axis));
    size_t kept = countLeadingOnes(op.getType().getShape().drop_front(
        std::min<size_t>(shape.size(), op.getType().getRank())));
    if (given > kept &&
        (kept == 0 ||
         (declared && !ShapedType::isDynamic(declared->strides[shape.size()]) &&
          declared->strides[shape.size()] != stride)))
      continue;
    shape.push_back(sizes[axis]);
    strides.push_back(stride);
  }
  return s.expect(isInside, "reaches outside its memref") &&
         addView(s, shape, offset, strides, source.isOutside || !isInside);
}

bool reinterpret(Step &s) {
  Extents offsets, sizes, steps;
  return readWindow(s, offsets, sizes, steps) &&
         addView(s, sizes, offsets.front(), llvm::to_vector_of<WideInt>(steps),
                 /*isOutside=*/false);
}

/// The same cells as dense elements of the result's type, from `base` on.
Layout retype(Step &s, ArrayRef<int64_t> shape, int64_t base) {
  Layout layout = *s[0].layout;
  layout.offset = 0;
  layout.strides = stridesOf(shape);
  layout.element = elementShapeOf(resultType(s));
  layout.lanes = boundedCount(layout.element, INT32_MAX).value_or(INT32_MAX);
  layout.base = base;
  return layout;
}

bool viewBytes(Step &s) {
  Extents shape;
  const Format &format = s.format();
  if (!format.isNumber() || format.width < 8 ||
      !llvm::isPowerOf2_32(format.width))
    return s.refuse();
  if (!s.requireKnown(s[1][0]) || !readDynamicShape(s, shape, /*first=*/2))
    return false;
  std::optional<int64_t> count = boundedCount(shape, INT64_MAX);
  if (!count)
    return s.require(false, "has a negative or an impossible size");

  int64_t start = s[1][0].integer, bytes = format.width / 8;
  Layout layout = retype(s, shape, 0);
  bool isInside =
      start >= 0 && s[0].shape[0] <= s[0].size() &&
      start + (WideInt(*count) * layout.lanes * bytes) <= s[0].shape[0];
  layout.base = isInside ? s[0].layout->base + start : 0;
  layout.bytes = bytes;
  layout.isOutside |= !isInside;
  return s.expect(isInside, "reaches outside its buffer") &&
         addView(s, shape, std::move(layout));
}

bool castToVectors(Step &s) {
  const Layout &source = *s[0].layout;
  if (!s.require(isAccessible(s[0]), "uses a memref that is freed"))
    return false;
  Extents shape = *declaredShapeOf(resultType(s));
  return addView(s, shape,
                 retype(s, shape,
                        source.base + (source.offset * source.lanes *
                                       std::max<int64_t>(source.bytes, 1))));
}

bool extractMetadata(Step &s) {
  Layout layout = *s[0].layout;
  // Where it makes no difference, a layout need not be that of the type.
  if (std::optional<Layout> declared =
          declaredLayoutOf(s.op->getOperand(0).getType())) {
    auto adopt = [](int64_t &actual, int64_t written) {
      actual = ShapedType::isDynamic(written) ? actual : written;
    };
    adopt(layout.offset, declared->offset);
    for (auto [stride, written] : llvm::zip(layout.strides, declared->strides))
      adopt(stride, written);
  } else if (cast<MemRefType>(s.op->getOperand(0).getType())
                 .getLayout()
                 .isIdentity()) {
    layout.offset = 0;
    layout.strides = stridesOf(s[0].shape);
  }
  bool isAdded = addView(s, {}, 0, {}, /*isOutside=*/false);
  for (ArrayRef<int64_t> list : {ArrayRef(layout.offset), ArrayRef(s[0].shape),
                                 ArrayRef(layout.strides)})
    for (int64_t entry : list)
      isAdded = isAdded && s.results.size() < s.formats.size() &&
                s.addScalar(Cell::ofInteger(entry));
  return isAdded;
}

/// An argument's is the same on both sides. Any other may be anything.
bool address(Step &s) {
  constexpr int64_t kSpacing = 1 << 24;
  std::optional<size_t> argument = s[0].layout->allocation->argument;
  return s.addScalar(argument
                         ? s.format().wrap((WideInt(*argument + 1) * kSpacing) +
                                           s[0].layout->base)
                         : unstable());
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
  return addReshapedView(s, shape, strides);
}

bool collapse(Step &s) {
  Extents shape;
  SmallVector<WideInt, 4> strides;
  bool isEmpty = llvm::is_contained(s[0].shape, 0);
  for (const auto &group :
       cast<memref::CollapseShapeOp>(s.op).getReassociationIndices()) {
    int64_t &count = shape.emplace_back(1);
    WideInt &innermost = strides.emplace_back(1);
    for (int64_t axis : llvm::reverse(group)) {
      int64_t stride = s[0].layout->strides[axis];
      if (count == 1)
        innermost = stride;
      if (!s.require(s[0].shape[axis] == 1 || isEmpty ||
                         stride == innermost * count,
                     "joins dimensions that are not contiguous"))
        return false;
      count *= s[0].shape[axis];
    }
  }
  return addReshapedView(s, shape, strides);
}

bool reshape(Step &s) {
  Extents shape;
  return copyToValue(s.interpreter, s.operands[1]) &&
         s.readIntegers(s[1], shape) &&
         s.require(boundedCount(shape, INT64_MAX) ==
                       boundedCount(s[0].shape, INT64_MAX),
                   "changes the number of elements") &&
         addReshapedView(s, shape,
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
  return addReshapedView(s, shape, strides);
}

bool passOn(Step &s) { return s.formats.empty() || s.addResult(s[0]); }

bool promiseDistinct(Step &s) {
  for (const Array &memref : s.operands) {
    if (!s.expect(llvm::none_of(s.results,
                                [&](const Array &other) {
                                  return other.layout == memref.layout;
                                }),
                  "has operands that overlap"))
      return false;
    s.addResult(memref);
  }
  return true;
}

} // namespace

void addMemRefViewOps(Handlers &handlers) {
  handlers.add({"memref.subview"}, subview);
  handlers.add({"memref.reinterpret_cast"}, reinterpret);
  handlers.add({"memref.view"}, viewBytes);
  handlers.add({"vector.type_cast"}, castToVectors);
  handlers.add({"memref.extract_strided_metadata"}, extractMetadata);
  handlers.add({"memref.extract_aligned_pointer_as_index"}, address);
  handlers.add({"memref.expand_shape"}, expand);
  handlers.add({"memref.collapse_shape"}, collapse);
  handlers.add({"memref.reshape"}, reshape);
  handlers.add({"memref.transpose"}, transpose);
  handlers.add(
      {"memref.assume_alignment", "memref.cast", "memref.memory_space_cast"},
      passOn);
  handlers.add({"memref.distinct_objects"}, promiseDistinct);
}

} // namespace mlir::guard::eval
