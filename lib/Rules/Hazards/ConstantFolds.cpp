// Folds that cannot read the constant they are given, or build a malformed one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compat/TosaPasses.h"

namespace mlir::guard {
namespace {

void checkLooseConstant(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.becomesConstant() || isStatic(model.resultType()))
    return;
  bool crashes =
      !isRanked(model.resultType()) && llvm::is_contained(kComparisons, c.kind);
  StringRef keeper = c.selection.firstOf(kFoldingPasses);
  if (!(crashes ? model.isReached() : !keeper.empty() && model.survives()))
    return;
  // That pass goes on to compute a reduction of the constant.
  if (!crashes && keeper == kLayerwisePass && c.result().isInteger() &&
      c.isWalkComplete() &&
      llvm::all_of(c.op->getUsers(), [&](Operation *user) {
        return llvm::is_contained(kReductions, c.facts.kindOf(user));
      }))
    return;
  if (!crashes && !llvm::is_contained(kFoldingPasses, c.hazard().pass))
    c.blame(keeper);
  c.fail("it is folded to a constant of type {0}, {1}", model.resultType(),
         crashes ? "which crashes" : "but a constant needs a static shape");
  if (Tensor known = c.result(); known.count().isKnown())
    c.fix("give the result the type {0}, and loosen it after with tensor.cast",
          known.type());
}

void checkResourceElement(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (model.operand(0).literal != Literal::Resource || !model.stays())
    return;
  Tensor result = c.result();
  if (isQuantized(c.operand(0, "").element) || isQuantized(result.element))
    return;
  bool readsOneElement = c.kind == OpKind::Cast
                             ? c.operand(0, "").count().is(1)
                             : isStatic(model.resultType()) &&
                                   result.count().is(1) &&
                                   model.constants(viewSlice(c.op).start);
  if (readsOneElement && model.isReached())
    c.fail("its fold reads one element of a dense_resource, which crashes or "
           "hangs");
}

void checkResourceShift(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Value shift = viewMulShift(c.op).getOperand();
  if (shift && model.of(shift).literal == Literal::Resource &&
      c.result().element.isInteger(32) && isRanked(model.resultType()) &&
      isRanked(model.operandType(0)) && isRanked(model.operandType(1)) &&
      model.isReached())
    c.fail("its fold reads the shift from a dense_resource, which crashes");
}

void checkCommutedShift(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  auto isConstant = [&](Value value) {
    return model.of(value).literal != Literal::None;
  };
  if (Value shift = viewMulShift(c.op).getOperand();
      shift && !isConstant(shift) &&
      llvm::any_of(c.op->getOperands(), isConstant) && model.stays() &&
      model.isLive())
    c.fail("its constant factor is moved last, into the place of the shift");
}

void checkResourcePadding(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (model.operand(1).literal != Literal::Resource ||
      model.operandType(0) != model.resultType())
    return;
  if ((c.extremes(c.operand(1, "padding")).highest > 0).holds() &&
      model.isLive())
    c.fail(
        "its fold misreads padding that is a dense_resource, and may drop the "
        "op");
}

/// How many constants in use hold each payload. The driver merges equal ones.
struct ConstantCensus {
  explicit ConstantCensus(OpCheck &c) {
    c.root->walk([&](Operation *op) {
      if (op->getNumResults() == 1 && !op->use_empty())
        if (Attribute payload = c.facts.payloadOf(op->getResult(0)))
          ++counts[{op->getParentRegion(), payload}];
    });
  }

  llvm::DenseMap<std::pair<Region *, Attribute>, unsigned> counts;
};

void checkReshapedConstant(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.becomesConstant() || model.operand(0).literal != Literal::Dense)
    return;
  auto target = model.constants(viewReshapeTarget(c.op));
  if (!target || llvm::none_of(*target, [](int64_t e) { return e < 0; }) ||
      !model.survives())
    return;
  // Bottom-up, reshapes in a row are merged before any of them is folded.
  Value source = c.op->getOperand(0);
  while (model.isBottomUp() &&
         c.facts.kindOf(source.getDefiningOp()) == OpKind::Reshape)
    source = source.getDefiningOp()->getOperand(0);
  if (model.isBottomUp() && (model.isUsedOnlyBy(OpKind::Reshape) ||
                             source.getType() == model.resultType()))
    return;
  if (c.shared<ConstantCensus>().counts.lookup(
          {source.getParentRegion(), c.facts.payloadOf(source)}) < 2)
    c.fail("it is folded to a constant whose shape keeps the -1 of the target");
}

void checkWideArgMax(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (model.becomesConstant() && c.result().bitWidth() > 32 &&
      model.isReached())
    c.fail(
        "over an extent of 1 it is folded to an i32 zero, which is then read "
        "as {0}",
        c.result().element);
}

} // namespace

void addConstantFoldHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-fold-dynamic-constant", kFoldCallingPasses,
                 kAllReleases)
      .on(kComparisons)
      .on({OpKind::Add, OpKind::Cast, OpKind::IntDiv, OpKind::Mul,
           OpKind::Reciprocal, OpKind::Reverse, OpKind::Sub})
      .summary("An op on constants is folded into a dynamic or unranked type.")
      .explanation("The pass crashes, fails to verify, or exits 0 with IR that "
                   "does not parse again.")
      .fix(kExactTypeFix)
      .check(checkLooseConstant);
  rules.addHazard("hazard-fold-resource", kFoldCallingPasses, kAllReleases)
      .on({OpKind::Cast, OpKind::Slice})
      .summary(
          "A fold reads a single element of a dense_resource, and crashes.")
      .fix(kInlineFix)
      .check(checkResourceElement);
  rules.addHazard("hazard-mul-resource-shift", kFoldCallingPasses, {20, 21, 22})
      .on(OpKind::Mul)
      .summary("The shift of an i32 mul is a dense_resource; its fold crashes.")
      .fix(kInlineFix)
      .check(checkResourceShift);
  rules.addHazard("hazard-mul-commuted-shift", kFoldCallingPasses, {20, 21})
      .on(OpKind::Mul)
      .summary("A mul of a constant, whose shift is none, has its three "
               "operands reordered.")
      .fix("make the shift a constant")
      .check(checkCommutedShift);
  rules.addHazard("hazard-pad-resource", kGreedyPasses, {19})
      .on(OpKind::Pad)
      .summary("A pad whose padding is a dense_resource is dropped.")
      .explanation("This needs the result to have the input's type, so dynamic "
                   "extents wherever it pads.")
      .fix(kInlineFix)
      .check(checkResourcePadding);
  rules.addHazard("hazard-reshape-constant", kGreedyPasses, kAllReleases)
      .on(OpKind::Reshape)
      .summary("A reshape of a constant, with -1 in its target, gives a "
               "constant of extent -1.")
      .fix("write the extent out in place of -1")
      .check(checkReshapedConstant);
  rules.addHazard("hazard-argmax-wide-result", kFoldingPasses, {19, 20, 21})
      .on(OpKind::ArgMax)
      .summary(
          "An argmax over an extent of 1, to more than 32 bits, crashes or "
          "gives garbage.")
      .fix("give the result i32 elements, then convert with tosa.cast")
      .check(checkWideArgMax);
}

} // namespace mlir::guard
