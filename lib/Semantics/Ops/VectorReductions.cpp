// Vector ops that combine lanes, and their masks.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Combiner.h"
#include "Families.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

namespace mlir::guard::eval {

namespace {

Combiner combinerOf(Step &s) {
  auto kind = s.op->getAttrOfType<vector::CombiningKindAttr>("kind");
  return Combiner(
      s, kind ? vector::stringifyCombiningKind(kind.getValue()) : "add",
      s.format());
}

/// Combines a term from each point of an iteration space into the lane of the
/// result that `strides` give it. `initial` may be null.
bool accumulate(Step &s, ArrayRef<int64_t> space, ArrayRef<int64_t> strides,
                const Array *initial, function_ref<Cell(int64_t)> termAt) {
  Combiner combiner = combinerOf(s);
  const Array *mask = s.interpreter.mask;
  std::optional<int64_t> points = boundedCount(space, INT64_MAX);
  if (!s.requireTypes(combiner.isValid() &&
                      (!mask || mask->size() == points)) ||
      !s.interpreter.spend(WideInt(points.value_or(INT64_MAX)) * 2 *
                           kWorkPerOp) ||
      !s.interpreter.allowsLoop(0) || !s.addDeclaredResult())
    return false;
  const Array &result = s.results[0];
  std::vector<SmallVector<Cell, 2>> terms(result.size());
  if (initial)
    for (auto [list, cell] : llvm::zip(terms, initial->cells()))
      list.push_back(cell);
  forEachOffset(space, strides, 0, [&](int64_t point, int64_t lane) {
    if (mask && !(*mask)[point].isKnown())
      terms[lane].push_back(choose(s, s.format(), (*mask)[point], termAt(point),
                                   combiner.identity()));
    else if (!mask || (*mask)[point].integer != 0)
      terms[lane].push_back(termAt(point));
  });
  for (auto [cell, list] : llvm::zip(result.cells(), terms))
    cell = combiner.combine(list);
  return true;
}

bool reduce(Step &s) {
  Extents reduced = listAttribute(s.op, "reduction_dims"),
          strides(s[0].rank(), 0);
  int64_t stride = 1;
  for (int64_t axis = s[0].rank();
       axis-- > 0 && isa<vector::MultiDimReductionOp>(s.op);)
    if (!llvm::is_contained(reduced, axis))
      strides[axis] = std::exchange(stride, stride * s[0].shape[axis]);
  return accumulate(s, s[0].shape, strides,
                    s.operands.size() > 1 ? &s[1] : nullptr,
                    [&](int64_t point) { return s[0][point]; });
}

/// The operands are first extended to the format of the result.
bool accumulateProducts(Step &s, ArrayRef<int64_t> space,
                        const std::array<Extents, 3> &strides) {
  const Format &format = s.format();
  Combiner multiplier(s, "mul", format);
  if (!s.requireTypes(multiplier.isValid() &&
                      s[0].format.isFloat() == format.isFloat() &&
                      s[1].format.isFloat() == format.isFloat()))
    return false;
  auto factor = [&](size_t side, ArrayRef<int64_t> index) {
    Cell cell = s[side][std::inner_product(index.begin(), index.end(),
                                           strides[side].begin(), int64_t{0})];
    return converted(s, cell, s[side].format, format, Sign::Signed);
  };
  return accumulate(
      s, space, strides[2], s.operands.size() > 2 ? &s[2] : nullptr,
      [&](int64_t point) {
        Extents index = indexAt(space, point);
        return multiplier.combine({factor(0, index), factor(1, index)});
      });
}

bool contract(Step &s) {
  SmallVector<AffineMap> maps(
      cast<vector::ContractionOp>(s.op).getIndexingMapsArray());
  Extents space(maps.front().getNumDims(), 0);
  std::array<Extents, 3> strides;
  for (auto [map, operand, list] : llvm::zip(maps, s.operands, strides)) {
    list.resize(space.size(), 0);
    for (auto [expr, extent, stride] :
         llvm::zip(map.getResults(), operand.shape, stridesOf(operand.shape))) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim ||
          (space[dim.getPosition()] != 0 && space[dim.getPosition()] != extent))
        return s.refuse();
      space[dim.getPosition()] = extent;
      list[dim.getPosition()] = stride;
    }
  }
  return accumulateProducts(s, space, strides);
}

bool outerProduct(Step &s) {
  int64_t rows = s[0].size(), columns = s[1].size();
  return accumulateProducts(
      s, {rows, columns}, {Extents{1, 0}, Extents{0, 1}, Extents{columns, 1}});
}

/// The second result is the last of the first, along the axis.
bool scan(Step &s) {
  auto op = cast<vector::ScanOp>(s.op);
  Combiner combiner = combinerOf(s);
  if (!s.requireTypes(combiner.isValid()) || !s.addDeclaredResult() ||
      !s.addDeclaredResult())
    return false;
  uint64_t axis = op.getReductionDim();
  Extents rows = s[0].shape, strides = stridesOf(rows);
  int64_t length = std::exchange(rows[axis], 1), stride = strides[axis];
  const Array &result = s.results[0];
  forEachOffset(rows, strides, 0, [&](int64_t row, int64_t at) {
    result[at] = op.getInclusive() ? s[0][at] : s[1][row];
    for (int64_t i = 1; i < length; ++i, at += stride)
      result[at + stride] = combiner.combine(
          {result[at], s[0][op.getInclusive() ? at + stride : at]});
    s.results[1][row] = result[at];
  });
  return true;
}

bool applyMask(Step &s) {
  Array mask = s[0];
  llvm::SaveAndRestore<const Array *> masking(s.interpreter.mask, &mask);
  if (!s.interpreter.run(s.op->getRegion(0), {}, s.results))
    return false;
  if (s.operands.size() == 1)
    return true;
  if (s.results.size() != 1 || s.results[0].shape != mask.shape)
    return s.refuse();
  Array active = s.results.pop_back_val();
  Array *result = s.addUpdateOf(1);
  for (int64_t i = 0; result && i < mask.size(); ++i)
    (*result)[i] = choose(s, s.format(), mask[i], active[i], (*result)[i]);
  return result != nullptr;
}

} // namespace

void addVectorReductionOps(Handlers &handlers) {
  handlers.add({"vector.reduction", "vector.multi_reduction"}, reduce);
  handlers.add({"vector.contract"}, contract);
  handlers.add({"vector.outerproduct"}, outerProduct);
  handlers.add({"vector.scan"}, scan);
  handlers.add({"vector.mask"}, applyMask);
}

} // namespace mlir::guard::eval
