// The affine dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Guard/Compat/TensorViews.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

namespace mlir::guard::eval {

std::optional<int64_t> valueOf(AffineExpr expr, ArrayRef<int64_t> dims,
                               ArrayRef<int64_t> symbols) {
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

namespace {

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

/// `operands` are the dimensions, and then the symbols.
bool readValues(Step &s, ArrayRef<AffineExpr> exprs, unsigned numDims,
                ValueRange operands, Extents &results) {
  Extents inputs;
  for (Value operand : operands)
    if (!s.readIntegers(s.interpreter.valueOf(operand), inputs))
      return false;
  for (AffineExpr expr : exprs) {
    std::optional<int64_t> value =
        valueOf(expr, inputs, ArrayRef(inputs).drop_front(numDims));
    if (!value)
      return s.require(false, "has no result");
    results.push_back(*value);
  }
  return true;
}

bool readMap(Step &s, AffineMap map, ValueRange operands, Extents &results) {
  return readValues(s, map.getResults(), map.getNumDims(), operands, results);
}

bool readExtreme(Step &s, Extreme which, AffineMap map, ValueRange operands,
                 int64_t &extreme) {
  Extents values;
  if (!readMap(s, map, operands, values) ||
      !s.require(!values.empty(), "has no result"))
    return false;
  extreme = which == Extreme::Least ? *llvm::min_element(values)
                                    : *llvm::max_element(values);
  return true;
}

template <typename Op, Extreme Which>
bool extreme(Step &s) {
  int64_t value = 0;
  return readExtreme(s, Which, cast<Op>(s.op).getMap(), s.op->getOperands(),
                     value) &&
         s.addScalar(Cell::ofInteger(value));
}

bool loadElement(Step &s) {
  auto op = cast<affine::AffineLoadOp>(s.op);
  Extents index;
  return readMap(s, op.getAffineMap(), op.getMapOperands(), index) &&
         load(s, s[0], index);
}

bool storeElement(Step &s) {
  auto op = cast<affine::AffineStoreOp>(s.op);
  Extents index;
  return readMap(s, op.getAffineMap(), op.getMapOperands(), index) &&
         store(s, s[1], index, s[0][0]);
}

bool forLoop(Step &s) {
  auto op = cast<affine::AffineForOp>(s.op);
  Range range{0, 0, op.getStepAsInt()};
  s.results.assign(s.operands.end() - op.getNumResults(), s.operands.end());
  return readExtreme(s, Extreme::Greatest, op.getLowerBoundMap(),
                     op.getLowerBoundOperands(), range.low) &&
         readExtreme(s, Extreme::Least, op.getUpperBoundMap(),
                     op.getUpperBoundOperands(), range.high) &&
         runLoop(s, range, Format());
}

bool parallelLoop(Step &s) {
  auto op = cast<affine::AffineParallelOp>(s.op);
  if (op.getNumResults() != 0)
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "'affine.parallel' cannot be evaluated");
  SmallVector<Range> ranges;
  for (auto [axis, step] : llvm::enumerate(op.getSteps())) {
    Range &range = ranges.emplace_back(Range{0, 0, step});
    if (!readExtreme(s, Extreme::Greatest, op.getLowerBoundMap(axis),
                     op.getLowerBoundsOperands(), range.low) ||
        !readExtreme(s, Extreme::Least, op.getUpperBoundMap(axis),
                     op.getUpperBoundsOperands(), range.high))
      return false;
  }
  return forEachPoint(s, ranges, [&](Arrays &point) {
    return s.interpreter.run(op.getRegion(), point, s.results);
  });
}

bool branch(Step &s) {
  IntegerSet set = cast<affine::AffineIfOp>(s.op).getIntegerSet();
  Extents values;
  if (!readValues(s, set.getConstraints(), set.getNumDims(),
                  s.op->getOperands(), values))
    return false;
  bool holds = llvm::all_of_zip(values, set.getEqFlags(),
                                [](int64_t value, bool isEquality) {
                                  return isEquality ? value == 0 : value >= 0;
                                });
  Region &region = s.op->getRegion(holds ? 0 : 1);
  return region.empty() || s.interpreter.run(region, {}, s.results);
}

} // namespace

void addAffineOps(Handlers &handlers) {
  handlers.add({OpKind::AffineApply}, affineApply);
  handlers.add({"affine.min"}, extreme<affine::AffineMinOp, Extreme::Least>);
  handlers.add({"affine.max"}, extreme<affine::AffineMaxOp, Extreme::Greatest>);
  handlers.add({"affine.load"}, loadElement);
  handlers.add({"affine.store"}, storeElement);
  handlers.add({"affine.for"}, forLoop);
  handlers.add({"affine.parallel"}, parallelLoop);
  handlers.add({"affine.if"}, branch);
}

} // namespace mlir::guard::eval
