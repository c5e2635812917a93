// tosa.avg_pool2d and max_pool2d.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Combiner.h"
#include "Families.h"

namespace mlir::guard::eval {

namespace {

/// Adds a result of `combine(window)`, for windows without their padding.
bool pool(Step &s, const PoolView &view,
          function_ref<Cell(ArrayRef<Cell>)> combine) {
  const Array &input = s[0];
  Extents kernel, stride, pad;
  if (!s.requireTypes(input.format.storesLike(s.format())) ||
      !s.requireRank(input, 4) || !s.read(view.kernel, 2, kernel) ||
      !s.read(view.stride, 2, stride) || !s.read(view.pad, 4, pad))
    return false;
  Extents shape = input.shape;
  for (int axis : {0, 1}) {
    int64_t before = pad[2 * axis], after = pad[(2 * axis) + 1];
    shape[axis + 1] = windowCount(input.shape[axis + 1], before, after,
                                  kernel[axis], stride[axis], 1);
    if (!s.require(shape[axis + 1] > 0 &&
                       std::max(before, after) < kernel[axis],
                   "has a window that does not fit its input"))
      return false;
  }
  Array *result = s.addResult(shape);
  if (!result || !s.interpreter.spend(WideInt(result->size()) * 4 *
                                      std::min(kernel[0], input.shape[1]) *
                                      std::min(kernel[1], input.shape[2])))
    return false;

  Extents index(4, 0);
  Extents strides = stridesOf(input.shape);
  auto span = [&](int axis) {
    int64_t start = (index[axis + 1] * stride[axis]) - pad[2 * axis];
    return llvm::seq(std::max<int64_t>(start, 0),
                     std::min(start + kernel[axis], input.shape[axis + 1]));
  };
  SmallVector<Cell> window;
  for (Cell &out : result->cells()) {
    window.clear();
    for (int64_t y : span(0))
      for (int64_t x : span(1))
        window.push_back(input[(index[0] * strides[0]) + (y * strides[1]) +
                               (x * strides[2]) + index[3]]);
    out = combine(window);
    nextIndex(index, shape);
  }
  return true;
}

bool maxPool(Step &s) {
  Combiner greatest(s, Extreme::Greatest);
  return pool(s, viewPool(s.op, s.kind),
              [&](ArrayRef<Cell> window) { return greatest.combine(window); });
}

/// The specification divides by scaling with a 31-bit reciprocal.
Cell divideByCount(int64_t sum, int64_t count) {
  int bits = llvm::bit_width(static_cast<uint64_t>(count - 1));
  WideInt multiplier = (WideInt((1 << 30) + 1) << bits) / count;
  WideInt limit = WideInt(1) << (29 + bits);
  if (sum < -limit || sum >= limit)
    return Cell::lacking(Status::Overflow);
  return applyScale(sum, static_cast<int64_t>(multiplier), 30 + bits);
}

bool averagePool(Step &s) {
  PoolView view = viewPool(s.op, s.kind);
  const Format &format = s.format();
  const Format *accumulator = s.interpreter.formatOf(view.accumulator);
  int64_t inputZero = 0, outputZero = 0;
  if (!accumulator ||
      !s.requireTypes(accumulator->isFloat() == format.isFloat()) ||
      !s.readZeroPoints(inputZero, outputZero))
    return false;
  if (s.holdsTerms())
    return runUninterpreted(s);
  return pool(s, view, [&](ArrayRef<Cell> window) {
    Sum sum(*accumulator);
    for (Cell cell : window)
      sum.add(format.isFloat() || !cell.isKnown()
                  ? cell
                  : accumulator->exactly(format.valueOf(cell) - inputZero));
    Cell total = sum.total();
    auto count = static_cast<int64_t>(window.size());
    if (!total.isKnown())
      return Cell::lacking(total.status == Status::Wrapped ? Status::Overflow
                                                           : total.status);
    if (format.isFloat())
      return divideReals(format, total, Cell::ofReal(count));
    Cell mean = divideByCount(total.integer, count);
    return mean.isKnown() ? format.saturate(mean.integer + outputZero) : mean;
  });
}

} // namespace

void addPoolingOps(Handlers &handlers) {
  handlers.add({OpKind::AvgPool2D}, averagePool);
  handlers.add({OpKind::MaxPool2D}, maxPool);
}

} // namespace mlir::guard::eval
