// The ops that compute !tosa.shape values, which are held as lists of i64.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

namespace mlir::guard::eval {

namespace {

Cell combineExtents(OpKind kind, const Format &format, WideInt a, WideInt b) {
  switch (kind) {
  case OpKind::AddShape:
    return format.exactly(a + b);
  case OpKind::SubShape:
    return format.exactly(a - b);
  case OpKind::MulShape:
    return format.exactly(a * b);
  case OpKind::MaxShape:
    return format.exactly(std::max(a, b));
  case OpKind::MinShape:
    return format.exactly(std::min(a, b));
  default:
    break;
  }
  if (a < 0 || b < 1)
    return Cell::lacking(Status::BadOperand);
  if (kind == OpKind::ModShape)
    return format.exactly(a % b);
  return format.exactly(kind == OpKind::DivCeilShape ? ceilDivide(a, b)
                                                     : a / b);
}

bool binary(Step &s) {
  return mapBinary(s, [&](Cell a, Cell b) {
    return combineExtents(s.kind, s.format(), a.integer, b.integer);
  });
}

bool unary(Step &s) {
  return mapUnary(s, [&](Cell x) {
    int64_t value = x.integer;
    if (s.kind == OpKind::Exp2Shape)
      return value >= 0 && value <= 62 ? Cell::ofInteger(int64_t{1} << value)
                                       : Cell::lacking(Status::BadOperand);
    if (value < 1)
      return Cell::lacking(Status::BadOperand);
    return Cell::ofInteger(s.kind == OpKind::Log2CeilShape
                               ? llvm::Log2_64_Ceil(value)
                               : llvm::Log2_64(value));
  });
}

bool dim(Step &s) {
  int64_t axis = viewAxis(s.op, s.kind);
  if (!s.requireAxis(s[0], axis) || !s.addResult(Extents{1}))
    return false;
  s.results[0][0] = Cell::ofInteger(s[0].shape[axis]);
  return true;
}

bool concat(Step &s) { return addConcatenation(s, 0); }

bool slice(Step &s) {
  Extents start, size;
  if (!s.read({"start", s.op->getOperand(1)}, 1, start) ||
      !s.read({"size", s.op->getOperand(2)}, 1, size) ||
      !s.require(start[0] >= 0 && size[0] >= 0 &&
                     size[0] <= s[0].size() - start[0],
                 "reads outside its input") ||
      !s.addResult(size))
    return false;
  Box::within(s[0], start, size).read(s[0], s.results[0]);
  return true;
}

} // namespace

void addShapeOps(Handlers &handlers) {
  handlers.add({OpKind::AddShape, OpKind::DivCeilShape, OpKind::DivFloorShape,
                OpKind::MaxShape, OpKind::MinShape, OpKind::ModShape,
                OpKind::MulShape, OpKind::SubShape},
               binary);
  handlers.add(
      {OpKind::Exp2Shape, OpKind::Log2CeilShape, OpKind::Log2FloorShape},
      unary);
  handlers.add({OpKind::Dim}, dim);
  handlers.add({OpKind::ConcatShape}, concat);
  handlers.add({OpKind::SliceShape}, slice);
}

} // namespace mlir::guard::eval
