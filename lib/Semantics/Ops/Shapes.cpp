// The ops that make and move !tosa.shape values, which are held as lists of
// i64.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

namespace mlir::guard::eval {

namespace {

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
  handlers.add({OpKind::Dim}, dim);
  handlers.add({OpKind::ConcatShape}, concat);
  handlers.add({OpKind::SliceShape}, slice);
}

} // namespace mlir::guard::eval
