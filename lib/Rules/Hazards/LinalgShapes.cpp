// Shapes that tosa-to-linalg cannot handle.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

namespace mlir::guard {
namespace {

void checkUnranked(OpCheck &c) {
  Lowered op(c);
  switch (c.kind) {
  case OpKind::FFT2D:
  case OpKind::Gather:
  case OpKind::Table:
    return op.requireRanked({0, 1}, /*withResult=*/true);
  case OpKind::Rescale:
    return op.requireRanked({0, 3, 4}, /*withResult=*/true);
  default:
    return op.requireRanked({0}, /*withResult=*/true);
  }
}

/// The reduced axis is put back by an expand_shape, paired with a neighbour.
bool reductionMirrors(Type input, Type result, int64_t axis) {
  int64_t rank = cast<RankedTensorType>(input).getRank();
  int64_t partner = axis + 1 == rank ? axis - 1 : axis + 1;
  for (int64_t dim = 0; dim < rank; ++dim)
    if (dim != axis && dim != partner &&
        isDynamicAt(input, dim) != isDynamicAt(result, dim))
      return false;
  return rank < 2 ||
         (isDynamicAt(input, partner)
              ? isDynamicAt(result, axis) != isDynamicAt(result, partner)
              : !isDynamicAt(result, axis) && !isDynamicAt(result, partner));
}

bool resizeMirrors(Type input, Type result) {
  auto differs = [&](int64_t dim) {
    return isDynamicAt(input, dim) != isDynamicAt(result, dim);
  };
  if (isDynamicAt(input, 1) || isDynamicAt(input, 2))
    return true;
  bool isUnit[] = {extentOf(input, 1).is(1), extentOf(input, 2).is(1)};
  if (isUnit[0] && isUnit[1])
    return !differs(0) && !differs(3) && !isDynamicAt(result, 1) &&
           !isDynamicAt(result, 2);
  int64_t unitDim = isUnit[0] ? 1 : 2;
  if ((isUnit[0] || isUnit[1]) && !extentOf(result, unitDim).is(1))
    return isDynamicAt(input, 3) || isDynamicAt(result, 3 - unitDim) ||
           (!differs(0) && !isDynamicAt(result, 3) &&
            !isDynamicAt(result, unitDim));
  return !isDynamicAt(input, 0) || isDynamicAt(result, 0);
}

bool transformMirrors(const Lowered &op) {
  return llvm::all_of(llvm::seq(0U, 2U), [&](unsigned index) {
    return !isRanked(op.result(index)) ||
           llvm::all_of(llvm::seq<int64_t>(0, 3), [&](int64_t dim) {
             return isDynamicAt(op.operand(0), dim) ==
                    isDynamicAt(op.result(index), dim);
           });
  });
}

/// Whether the result has the dynamic extents that the pass works out for it.
bool mirrors(OpCheck &c, const Lowered &op) {
  Type input = op.operand(0);
  Type result = op.result();
  switch (c.kind) {
  case OpKind::ArgMax:
    return countDynamic(result) ==
           countDynamic(input) -
               (isDynamicAt(input, viewAxis(c.op, c.kind)) ? 1 : 0);
  case OpKind::Table:
    return countDynamic(result) == countDynamic(input);
  case OpKind::Gather:
    return countDynamic(result) ==
           llvm::count(std::array{isDynamicAt(input, 0),
                                  isDynamicAt(op.operand(1), 1),
                                  isDynamicAt(input, 2)},
                       true);
  case OpKind::Reverse:
    return declaredShapeOf(result) == declaredShapeOf(input);
  case OpKind::FFT2D:
  case OpKind::RFFT2D:
    return transformMirrors(op);
  case OpKind::Resize:
    return resizeMirrors(input, result);
  default:
    return reductionMirrors(input, result, viewAxis(c.op, c.kind));
  }
}

void checkDynamicResult(OpCheck &c) {
  Lowered op(c);
  if (isRanked(op.operand(0)) && isRanked(op.result()) &&
      !op.hasInferredResult() &&
      !(isQuantized(op.operandElement(0)) &&
        llvm::is_contained(kReductions, c.kind)) &&
      !mirrors(c, op) && op.applies())
    c.fail("the dynamic extents of its result, {0}, are not those that the "
           "pass derives from {1}",
           op.result(), op.operand(0));
}

void checkTile(OpCheck &c) {
  Lowered op(c);
  Type input = op.operand(0);
  if (!isRanked(input) || !isRanked(op.result()) || !op.applies())
    return;
  IntList multiples = c.list(viewTileMultiples(c.op));
  for (int64_t i = 0; i < multiples.size(); ++i)
    if (multiples[i].is(ShapedType::kDynamic) ||
        (multiples[i].is(-1) && isDynamicAt(input, i)))
      return c.fail(
          "multiples[{0}] is unknown, and the pass takes it for a number", i);
  // The pass ends with a reshape, which cannot work several extents out.
  int64_t unknowns = countDynamic(op.result());
  if (unknowns > 1) {
    c.fail("it is lowered with a reshape to {0}, which has several unknown "
           "extents",
           op.result());
  } else if (!upstream::kReshapeVerifiesUnknownExtents && unknowns == 1 &&
             isStatic(input) && !c.selection.firstOf({kToTensorPass}).empty()) {
    c.blame(kToTensorPass);
    c.fail("it is lowered with a reshape to {0}, whose unknown extents come "
           "out wrong",
           op.result());
  }
}

void checkRankZero(OpCheck &c) {
  Lowered op(c);
  Shape result = declaredShapeOf(op.result());
  if (!result || result->empty())
    return;
  for (unsigned i = 0, e = c.kind == OpKind::Select ? 3 : 2; i < e; ++i)
    if (Shape shape = declaredShapeOf(op.operand(i));
        shape && shape->empty() && !op.comesAfter(kMakeBroadcastablePass) &&
        op.applies())
      return c.fail("operand #{0} has rank 0, and broadcasting that aborts", i);
}

/// The pass indexes a one-element operand as if it had the result's shape.
bool misreadsParameter(OpCheck &c, const Lowered &op) {
  Shape shape = declaredShapeOf(op.result());
  if (!shape)
    return false;
  constexpr size_t kLastHarmedDim = 2;
  unsigned dataOperands = c.kind == OpKind::Mul ? 2 : 1;
  for (size_t dim = 1; dim < shape->size() && dim <= kLastHarmedDim; ++dim)
    if (llvm::none_of(llvm::seq(0U, dataOperands), [&](unsigned i) {
          return (extentOf(op.operand(i), dim) > 1).holds();
        }))
      return true;
  return shape->empty();
}

void checkRuntimeParameter(OpCheck &c) {
  Lowered op(c);
  auto isRuntime = [&](unsigned index) {
    return !op.isConstant(c.op->getOperand(index));
  };
  // Where these are attributes, there is no operand to look at.
  auto parameters =
      c.op->getOperands().drop_front(c.kind == OpKind::Mul ? 2 : 1);
  // Only a product of i32 may have another shift than 0.
  if (upstream::kIgnoresRuntimeShift && c.kind == OpKind::Mul &&
      !op.operandElement(0).isInteger(32))
    return;
  bool breaks = false;
  if (!upstream::kLowersRuntimeParameters)
    breaks = !llvm::all_of(parameters,
                           [&](Value value) { return op.isConstant(value); });
  else if (c.kind == OpKind::Mul)
    breaks = (isRuntime(2) || op.model.operand(2).literal == Literal::Sparse) &&
             misreadsParameter(c, op);
  else if (c.kind == OpKind::Rescale)
    breaks = c.result().rank().is(0) &&
             op.isDense(c.op->getOperand(1)) != op.isDense(c.op->getOperand(2));
  else if (isRuntime(1) != isRuntime(2))
    breaks = isa<IntegerType>(op.resultElement());
  else
    breaks = isRuntime(1) && misreadsParameter(c, op);
  if (breaks && op.applies())
    return c.fail(
        "a shift, multiplier or zero point is no constant, which the pass "
        "cannot handle for {0}",
        op.result());
  if (upstream::kLowersRuntimeParameters && c.kind == OpKind::Mul &&
      isRuntime(2) && isa<IntegerType>(op.resultElement()) && op.applies()) {
    c.fail("its shift is no constant, and the lowering gives poison for a "
           "shift of 0");
    c.onlyForSomeValues();
  }
}

} // namespace

void addLinalgShapeHazards(RuleRegistry &rules) {
  auto add = [&](StringRef id, ArrayRef<unsigned> releases) -> Rule & {
    return rules.addHazard(id, {kToLinalgPass}, releases);
  };
  add("hazard-linalg-unranked", kAllReleases)
      .on(kReductions)
      .on({OpKind::ArgMax, OpKind::FFT2D, OpKind::Gather, OpKind::RFFT2D,
           OpKind::Rescale, OpKind::Resize, OpKind::Reverse, OpKind::Table,
           OpKind::Tile})
      .summary("An op without a rank crashes or fails the lowering to linalg, "
               "or leaves invalid IR.")
      .fix(kRankFix)
      .check(checkUnranked);
  add("hazard-linalg-dynamic-result", kAllReleases)
      .on(kReductions)
      .on({OpKind::ArgMax, OpKind::FFT2D, OpKind::Gather, OpKind::RFFT2D,
           OpKind::Resize, OpKind::Reverse, OpKind::Table})
      .summary("A result that is more or less static than its operands breaks "
               "the lowering to linalg.")
      .fix(kMirrorFix)
      .check(checkDynamicResult);
  add("hazard-tile-dynamic", kAllReleases)
      .on(OpKind::Tile)
      .summary("A tile with unknown extents or multiples is lowered to invalid "
               "IR, or loses its data.")
      .fix("give the input and the result static shapes")
      .check(checkTile);
  add("hazard-rank-zero-broadcast", {19})
      .on(kBitwise)
      .on(kComparisons)
      .on(kShifts)
      .on(kOtherBinary)
      .on(OpKind::Mul)
      .summary(
          "An operand of rank 0 beside one of higher rank aborts the lowering.")
      .fix("run tosa-make-broadcastable first")
      .check(checkRankZero);
  add("hazard-runtime-parameter", {20, 21, 22})
      .on({OpKind::Mul, OpKind::Negate, OpKind::Rescale})
      .summary("A shift, multiplier or zero point that is no constant crashes "
               "the lowering, or gives a garbage extent.")
      .fix("make it a dense constant")
      .check(checkRuntimeParameter);
}

} // namespace mlir::guard
