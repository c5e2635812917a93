// TOSA's ops that move elements without changing them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

Box Box::within(const Array &whole, ArrayRef<int64_t> start,
                ArrayRef<int64_t> shape) {
  Box box{Extents(shape), stridesOf(whole.shape)};
  for (auto [first, stride] : llvm::zip(start, box.strides))
    box.base += first * stride;
  return box;
}

void Box::read(const Array &whole, const Array &part) const {
  const Cell *from = whole.cells().data();
  Cell *to = part.cells().data();
  forEachOffset(shape, strides, base, [&](int64_t position, int64_t offset) {
    to[position] = from[offset];
  });
}

void Box::write(const Array &whole, const Array &part) const {
  forEachOffset(shape, strides, base, [&](int64_t position, int64_t offset) {
    whole[offset] = part[position];
  });
}

/// A result in the format of `source`. The interpreter checks it against the
/// result's type.
static Array *addResultLike(Step &s, const Array &source,
                            ArrayRef<int64_t> shape) {
  Array *result = s.addResult(shape);
  if (result)
    result->format = source.format;
  return result;
}

static bool addBox(Step &s, const Box &box, ArrayRef<int64_t> shape) {
  Array *result = addResultLike(s, s[0], shape);
  if (result)
    box.read(s[0], *result);
  return result != nullptr;
}

bool addCopy(Step &s, const Array &source) {
  Array *result = addResultLike(s, source, source.shape);
  if (result)
    llvm::copy(source.cells(), result->cells().begin());
  return result != nullptr;
}

bool addReshaped(Step &s, const Array &source, ArrayRef<int64_t> shape) {
  return s.require(boundedCount(shape, s.interpreter.options.maxCells) ==
                       source.size(),
                   "changes the number of elements") &&
         s.addResult(Array{source.format, Extents(shape), source.storage});
}

bool addConcatenation(Step &s, int64_t axis) {
  if (!s.require(!s.operands.empty(), "has no input") ||
      !s.requireAxis(s[0], axis))
    return false;
  Extents shape = s[0].shape;
  shape[axis] = 0;
  for (const Array &part : s.operands) {
    if (!s.requireRank(part, s[0].rank()) ||
        !s.requireTypes(part.format.storesLike(s.format())))
      return false;
    Extents expected = shape;
    expected[axis] = part.shape[axis];
    if (!s.require(part.shape == expected,
                   "has operands whose shapes do not agree"))
      return false;
    shape[axis] += part.shape[axis];
  }
  Array *result = s.addResult(shape);
  if (!result)
    return false;
  Extents start(shape.size(), 0);
  for (const Array &part : s.operands) {
    Box::within(*result, start, part.shape)
        .write(*result, part.readAs(s.format()));
    start[axis] += part.shape[axis];
  }
  return true;
}

bool addPadded(Step &s, ArrayRef<int64_t> low, ArrayRef<int64_t> high,
               Cell padding) {
  Extents shape;
  for (auto [before, extent, after] : llvm::zip(low, s[0].shape, high)) {
    if (!s.require(before >= 0 && after >= 0, "has negative padding"))
      return false;
    shape.push_back(toExtent(WideInt(before) + extent + after));
  }
  Array *result = addResultLike(s, s[0], shape);
  if (!result)
    return false;
  std::fill(result->cells().begin(), result->cells().end(), padding);
  Box::within(*result, low, s[0].shape).write(*result, s[0]);
  return true;
}

namespace {

bool isInferred(int64_t extent) {
  return extent == -1 || ShapedType::isDynamic(extent);
}

bool concat(Step &s) { return addConcatenation(s, viewAxis(s.op, s.kind)); }

bool pad(Step &s) {
  PadView view = viewPad(s.op);
  const Format &format = s[0].format;
  Extents amounts, low, high;
  int64_t zeroPoint = 0, unused = 0;
  if (!s.read(view.padding, 2 * s[0].rank(), amounts) ||
      !s.readZeroPoints(zeroPoint, unused))
    return false;
  for (auto [i, amount] : llvm::enumerate(amounts))
    (i % 2 == 0 ? low : high).push_back(amount);
  if (!view.padConst)
    return addPadded(s, low, high,
                     format.isFloat() ? Cell() : format.exactly(zeroPoint));
  const Array &padding = s.interpreter.valueOf(view.padConst);
  return s.requireTypes(padding.format.storesLike(format)) &&
         s.require(padding.size() == 1, "needs one value to pad with") &&
         addPadded(s, low, high, padding.readAs(format)[0]);
}

bool reshape(Step &s) {
  Extents shape;
  if (!s.read(viewReshapeTarget(s.op), shape))
    return false;
  if (auto *inferred = llvm::find_if(shape, isInferred);
      inferred != shape.end()) {
    *inferred = 1;
    int64_t rest = boundedCount(shape, INT64_MAX).value_or(0);
    if (!s.require(rest > 0, "has an extent that cannot be inferred"))
      return false;
    *inferred = s[0].size() / rest;
  }
  return addReshaped(s, s[0], shape);
}

bool reverse(Step &s) {
  int64_t axis = viewAxis(s.op, s.kind);
  if (s[0].rank() == 0)
    return s.addResult(s[0]);
  if (!s.requireAxis(s[0], axis))
    return false;
  Box box{s[0].shape, stridesOf(s[0].shape)};
  box.base = (box.shape[axis] - 1) * box.strides[axis];
  box.strides[axis] *= -1;
  return addBox(s, box, box.shape);
}

bool slice(Step &s) {
  SliceView view = viewSlice(s.op);
  Extents start, shape;
  if (!s.read(view.start, s[0].rank(), start) ||
      !s.read(view.size, s[0].rank(), shape))
    return false;
  for (auto [first, size, extent] : llvm::zip(start, shape, s[0].shape)) {
    if (first >= 0 && isInferred(size))
      size = extent - first;
    if (!s.require(first >= 0 && size >= 1 && size <= extent - first,
                   "reads outside its input"))
      return false;
  }
  return addBox(s, Box::within(s[0], start, shape), shape);
}

bool tile(Step &s) {
  Extents multiples, shape;
  if (!s.read(viewTileMultiples(s.op), s[0].rank(), multiples))
    return false;
  // Each axis becomes two: one that repeats, and the original.
  Box box;
  for (auto [multiple, extent, stride] :
       llvm::zip(multiples, s[0].shape, stridesOf(s[0].shape))) {
    if (!s.require(multiple >= 1, "has a multiple below 1"))
      return false;
    box.shape.append({multiple, extent});
    box.strides.append({0, stride});
    shape.push_back(toExtent(WideInt(multiple) * extent));
  }
  return addBox(s, box, shape);
}

bool transpose(Step &s) {
  Extents perms;
  if (!s.read(viewTransposePerms(s.op), s[0].rank(), perms))
    return false;
  Extents strides = stridesOf(s[0].shape);
  Box box;
  for (int64_t axis : perms) {
    if (!s.requireAxis(s[0], axis) ||
        !s.require(llvm::count(perms, axis) == 1, "repeats an axis"))
      return false;
    box.shape.push_back(s[0].shape[axis]);
    box.strides.push_back(strides[axis]);
  }
  return addBox(s, box, box.shape);
}

} // namespace

void addLayoutOps(Handlers &handlers) {
  handlers.add({OpKind::Concat}, concat);
  handlers.add({OpKind::Pad}, pad);
  handlers.add({OpKind::Reshape}, reshape);
  handlers.add({OpKind::Reverse}, reverse);
  handlers.add({OpKind::Slice}, slice);
  handlers.add({OpKind::Tile}, tile);
  handlers.add({OpKind::Transpose}, transpose);
}

} // namespace mlir::guard::eval
