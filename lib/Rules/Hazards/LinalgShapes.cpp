// Shapes that the lowering to linalg cannot handle.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Repairs/Restatement.h"
#include "Suspicion.h"

namespace mlir::guard {
namespace {

constexpr StringLiteral kPass = "tosa-to-linalg";

void checkDynamicResult(OpCheck &c) {
  if (anyType(c, [](Type type) { return countDynamic(type) > 0; }))
    c.fail("the dynamic extents of its result, {0}, are not those that the "
           "pass derives from {1}",
           resultType(c), operandType(c, 0));
}

void checkTile(OpCheck &c) {
  if (c.kind == OpKind::Reshape) {
    if (c.extremes(c.list(viewReshapeTarget(c.op)))
            .lowest.is(ShapedType::kDynamic))
      c.fail("its target holds the mark of an unknown extent, as a lowered "
             "tile leaves it");
    return;
  }
  IntList multiples = c.list(viewTileMultiples(c.op));
  for (int64_t i = 0; i < multiples.size(); ++i)
    if ((multiples[i] < 0).holds())
      return c.fail(
          "multiples[{0}] is unknown, and the pass takes it for a number", i);
  int64_t unknowns = countDynamic(resultType(c));
  if (unknowns == 1 && isStatic(operandType(c, 0)))
    c.expect(Symptom::WrongValue);
  if (unknowns > 0)
    c.fail("it is lowered with a reshape to {0}, {1}", resultType(c),
           unknowns > 1 ? "which has several unknown extents"
                        : "whose unknown extents come out wrong");
}

void checkRankZero(OpCheck &c) {
  for (unsigned i = 0, e = countDataOperands(c.kind); i < e; ++i)
    if (Shape shape = declaredShapeOf(operandType(c, i));
        shape && shape->empty() && c.result().numDims() > 0)
      return c.fail("operand #{0} has rank 0, and broadcasting that aborts", i);
}

bool hasRuntimeParameter(OpCheck &c) {
  // Where these are attributes, there is no operand to look at.
  return !llvm::all_of(
      c.op->getOperands().drop_front(countDataOperands(c.kind)),
      [&](Value value) {
        return isa_and_present<DenseElementsAttr>(c.facts.payloadOf(value));
      });
}

void checkRuntimeParameter(OpCheck &c) {
  if (!hasRuntimeParameter(c))
    return;
  if (c.kind != OpKind::Rescale || viewRescale(c.op).perChannel)
    c.expect(Symptom::WrongValue);
  c.fail("a shift, multiplier or zero point is no constant, which the pass "
         "cannot handle for {0}",
         resultType(c));
  // Short of a failure, it is the shift by 0 that gives poison.
  if (c.kind == OpKind::Mul)
    c.onlyForSomeValues();
}

bool concatenateCopies(Operation *op) {
  constexpr int64_t kMaxCopies = 64;
  Value value = op->getOperand(0);
  auto type = dyn_cast<RankedTensorType>(value.getType());
  std::optional<SmallVector<int64_t>> multiples =
      valuesOf(viewTileMultiples(op));
  if (!type || !multiples ||
      static_cast<int64_t>(multiples->size()) != type.getRank() ||
      llvm::any_of(*multiples, [](int64_t count) {
        return count < 1 || count > kMaxCopies;
      }))
    return false;
  Restatement edit(op);
  SmallVector<int64_t> shape(type.getShape());
  for (auto [axis, count] : llvm::enumerate(*multiples)) {
    Int extent = extentOf(type, static_cast<int64_t>(axis)) * count;
    shape[axis] = extent.isKnown() ? *extent : ShapedType::kDynamic;
    if (count > 1)
      value =
          TosaOp(edit.builder, OpKind::Concat, SmallVector<Value>(count, value))
              .axis(static_cast<int64_t>(axis))
              .create(type.clone(shape))
              ->getResult(0);
  }
  edit.replaceWith(edit.castShape(value, op->getResult(0).getType()));
  return true;
}

} // namespace

void addLinalgShapeHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-linalg-unranked", Symptom::Failure, kPass)
      .on(kReductions)
      .on({OpKind::ArgMax, OpKind::FFT2D, OpKind::Gather, OpKind::RFFT2D,
           OpKind::Rescale, OpKind::Resize, OpKind::Reverse, OpKind::Table,
           OpKind::Tile})
      .summary("An op without a rank crashes or fails the lowering to linalg, "
               "or leaves invalid IR.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(suspectUnranked);
  rules.addHazard("hazard-linalg-dynamic-result", Symptom::Failure, kPass)
      .on(kReductions)
      .on({OpKind::ArgMax, OpKind::FFT2D, OpKind::Gather, OpKind::RFFT2D,
           OpKind::Resize, OpKind::Reverse, OpKind::Table})
      .summary("A result that is more or less static than its operands breaks "
               "the lowering to linalg.")
      .fix(kMirrorFix)
      .repair(kExactResultType)
      .check(checkDynamicResult);
  rules.addHazard("hazard-tile-dynamic", Symptom::Failure, kPass)
      .alsoSeenIn("tosa-to-tensor")
      .on({OpKind::Reshape, OpKind::Tile})
      .summary("A tile with unknown extents or multiples is lowered to invalid "
               "IR, or loses its data.")
      .fix("give the input and the result static shapes")
      .repair({"write it as a tosa.concat of copies", concatenateCopies})
      .check(checkTile);
  rules.addHazard("hazard-rank-zero-broadcast", Symptom::Failure, kPass)
      .on(kBitwise)
      .on(kComparisons)
      .on(kShifts)
      .on(kOtherBinary)
      .on(OpKind::Mul)
      .summary(
          "An operand of rank 0 beside one of higher rank aborts the lowering.")
      .fix("run tosa-make-broadcastable first")
      .check(checkRankZero);
  rules.addHazard("hazard-runtime-parameter", Symptom::Failure, kPass)
      .on({OpKind::Mul, OpKind::Negate, OpKind::Rescale})
      .summary("A shift, multiplier or zero point that is no constant crashes "
               "the lowering, or gives a garbage extent.")
      .fix("make it a dense constant")
      .repair(kShiftSpelledOut)
      .check(checkRuntimeParameter);
}

} // namespace mlir::guard
