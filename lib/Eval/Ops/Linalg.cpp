// Small structured linalg ops on tensors, and affine arithmetic. Evaluating
// them shows undefined values and rounding errors, which compiled code cannot.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

#include "Guard/Compat/TensorViews.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::guard::eval {

namespace {

/// Nothing where the expression overflows or has a divisor below 1.
std::optional<int64_t> valueOf(AffineExpr expr, ArrayRef<int64_t> dims,
                               ArrayRef<int64_t> symbols = {}) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbol.getPosition() < symbols.size()
               ? std::optional(symbols[symbol.getPosition()])
               : std::nullopt;
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<int64_t> lhs = valueOf(binary.getLHS(), dims, symbols);
  std::optional<int64_t> rhs = valueOf(binary.getRHS(), dims, symbols);
  if (!lhs || !rhs)
    return std::nullopt;
  WideInt a = *lhs, b = *rhs, value = 0;
  if (expr.getKind() == AffineExprKind::Add)
    value = a + b;
  else if (expr.getKind() == AffineExprKind::Mul)
    value = a * b;
  else if (b < 1)
    return std::nullopt;
  else if (expr.getKind() == AffineExprKind::Mod)
    value = a - (floorDivide(a, b) * b);
  else
    value = expr.getKind() == AffineExprKind::CeilDiv ? ceilDivide(a, b)
                                                      : floorDivide(a, b);
  Cell cell = Format().exactly(value);
  return cell.isKnown() ? std::optional(cell.integer) : std::nullopt;
}

bool affineApply(Step &s) {
  AffineMap map = viewAffineApplyMap(s.op);
  Extents operands;
  for (const Array &operand : s.operands) {
    if (!operand[0].isKnown())
      return s.addScalar(operand[0]);
    operands.push_back(operand[0].integer);
  }
  std::optional<int64_t> value =
      valueOf(map.getResult(0), operands,
              ArrayRef(operands).drop_front(map.getNumDims()));
  return s.require(value.has_value(), "has no result") &&
         s.addScalar(Cell::ofInteger(*value));
}

bool readLoopExtents(Step &s, ArrayRef<AffineMap> maps, Extents &loops) {
  constexpr const char *kMismatch = "has operands whose shapes do not agree";
  loops.assign(maps.front().getNumDims(), -1);
  for (auto [map, operand] : llvm::zip(maps, s.operands)) {
    if (!s.requireRank(operand, map.getNumResults()))
      return false;
    for (auto [expr, extent] : llvm::zip(map.getResults(), operand.shape)) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim)
        continue;
      int64_t earlier = std::exchange(loops[dim.getPosition()], extent);
      if (!s.require(earlier < 0 || earlier == extent, kMismatch))
        return false;
    }
  }
  return s.require(!llvm::is_contained(loops, -1), kMismatch);
}

/// Negative outside the array.
int64_t offsetAt(AffineMap map, const Array &array, ArrayRef<int64_t> index) {
  int64_t offset = 0;
  for (auto [expr, extent] : llvm::zip(map.getResults(), array.shape)) {
    int64_t position = valueOf(expr, index).value_or(-1);
    if (position < 0 || position >= extent)
      return -1;
    offset = (offset * extent) + position;
  }
  return offset;
}

bool runIteration(Step &s, linalg::LinalgOp op, ArrayRef<AffineMap> maps,
                  const Extents &index) {
  size_t inputs = s.operands.size() - s.results.size();
  Region &body = op->getRegion(0);
  Arrays arguments, yielded;
  Extents offsets;
  for (auto [number, map] : llvm::enumerate(maps)) {
    const Array &array =
        number < inputs ? s[number] : s.results[number - inputs];
    offsets.push_back(offsetAt(map, array, index));
    if (!s.require(offsets.back() >= 0, "reaches outside an operand"))
      return false;
    // The body of linalg.map may lack an argument for its output.
    if (number < body.getNumArguments())
      arguments.push_back(Array::scalar(array.format, array[offsets.back()]));
  }
  s.interpreter.loopIndex = index;
  if (!s.interpreter.run(body, arguments, yielded))
    return false;
  for (auto [result, value, offset] :
       llvm::zip(s.results, yielded, ArrayRef(offsets).drop_front(inputs)))
    result[offset] = value[0];
  return true;
}

bool structured(Step &s) {
  auto op = dyn_cast<linalg::LinalgOp>(s.op);
  if (!op || op->getNumResults() == 0 || op->getNumRegions() != 1 ||
      op->getRegion(0).empty())
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "'" + s.op->getName().getStringRef() +
                                  "' cannot be evaluated");
  // The maps of a named op are cached in an attribute when first asked for.
  OwningOpRef<linalg::LinalgOp> copy = cast<linalg::LinalgOp>(s.op->clone());
  SmallVector<AffineMap> maps = copy->getIndexingMapsArray();
  copy = nullptr;

  Extents loops;
  if (!readLoopExtents(s, maps, loops))
    return false;
  int64_t iterations = boundedCount(loops, INT64_MAX).value_or(INT64_MAX);
  for (const Array &init : ArrayRef(s.operands).take_back(op->getNumResults()))
    if (!addCopy(s, init))
      return false;
  if (isa<linalg::FillOp>(s.op) && s[0].rank() == 0 &&
      s[0].format.storesLike(s.format())) {
    std::fill(s.results[0].cells().begin(), s.results[0].cells().end(),
              s[0].readAs(s.format())[0]);
    return true;
  }
  if (!s.interpreter.allowsSteps(WideInt(iterations) *
                                 op.getBlock()->getOperations().size()))
    return false;

  Extents outerIndex = s.interpreter.loopIndex;
  Extents index(loops.size(), 0);
  for (int64_t i = 0; i < iterations; ++i, nextIndex(index, loops))
    if (!runIteration(s, op, maps, index))
      return false;
  s.interpreter.loopIndex = outerIndex;
  return true;
}

bool loopIndex(Step &s) {
  uint64_t dim = cast<linalg::IndexOp>(s.op).getDim();
  return s.require(dim < s.interpreter.loopIndex.size(), "has a bad axis") &&
         s.addScalar(Cell::ofInteger(s.interpreter.loopIndex[dim]));
}

} // namespace

void addLinalgOps(Handlers &handlers) {
  handlers.add({OpKind::Linalg}, structured);
  handlers.add({"linalg.index"}, loopIndex);
  handlers.add({OpKind::AffineApply}, affineApply);
}

} // namespace mlir::guard::eval
