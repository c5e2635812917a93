// Folds that replace a result with an operand that cannot stand in for it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

bool mayPermuteNothing(OpCheck &c) {
  IntList permutation = c.list(viewTransposePerms(c.op));
  return producer(c, c.op->getOperand(0), OpKind::Transpose) ||
         llvm::none_of(llvm::seq(permutation.size()), [&](int64_t i) {
           return permutation[i].isKnown() && !permutation[i].is(i);
         });
}

void checkForwardedType(OpCheck &c) {
  Value source = c.op->getOperand(c.kind == OpKind::Select ? 1 : 0);
  // A clamp needs a rank first, and a transpose must leave all in its place.
  if ((c.kind == OpKind::Clamp && !isRanked(source.getType())) ||
      (c.kind == OpKind::Transpose && !mayPermuteNothing(c)))
    return;
  if (c.kind == OpKind::Select && source.getType() == resultType(c))
    source = c.op->getOperand(2);
  // Two ops in a row may undo each other.
  if (Operation *inner = source.getDefiningOp();
      source.getType() == resultType(c) && c.kind != OpKind::Transpose &&
      isElementwise(c.facts.kindOf(inner)) && c.op->getNumOperands() != 2 &&
      countDataOperands(c.facts.kindOf(inner)) == 1)
    source = inner->getOperand(0);
  Type type = source.getType();
  // That is for hazard-select-broadcast.
  if (Tensor kept = c.tensor(source, "");
      (kept.rank() < c.result().rank()).holds() ||
      (kept.count() < c.result().count()).holds())
    return;
  if (declaredShapeOf(type) == declaredShapeOf(resultType(c)) &&
      !isQuantized(resultElement(c)))
    return;
  c.fail("it is folded to a value of type {0}, but its user needs {1}", type,
         resultType(c));
  if (!c.op->use_empty())
    c.noteAt(*c.op->user_begin(), "used here");
  c.fix("give the result the type {0}, and convert it after with tensor.cast",
        type);
}

void checkSelectBroadcast(OpCheck &c) {
  Int condition = c.facts.elementsOf(c.op->getOperand(0)).splatInt();
  if (!condition.isKnown() && c.op->getOperand(1) != c.op->getOperand(2))
    return;
  Tensor branch = c.operand(condition.is(0) ? 2 : 1, "");
  Tensor result = c.result();
  if (!(branch.rank() < result.rank()).holds() &&
      !(branch.count() < result.count()).holds())
    return;
  // Where the smaller value is taken without complaint, it shows further on.
  for (Operation *user : c.op->getUsers())
    c.involve(user);
  c.fail("it is folded to a branch of type {0}, which is not broadcast to {1}",
         branch.value.getType(), resultType(c));
}

void checkNeutralBroadcast(OpCheck &c) {
  if (isStatic(resultType(c)))
    return;
  for (unsigned side : {0U, 1U}) {
    Tensor kept = c.operand(side, "");
    Tensor neutral = c.operand(1 - side, "");
    if (!c.facts.elementsOf(neutral.value).isSplat())
      continue;
    int64_t skipped = kept.numDims() - neutral.numDims();
    for (int64_t i = 0; i < neutral.numDims(); ++i)
      if ((neutral.dim(i) > 1).holds() && !kept.dim(i + skipped).isKnown())
        return c.fail("it is folded to its other operand, which is then not "
                      "broadcast to {0} if its dimension {1} is 1 at run time",
                      neutral.dim(i), i + skipped);
  }
}

} // namespace

void addForwardingHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-select-broadcast", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Select)
      .summary("A select with a constant condition is folded to a branch that "
               "still needs broadcasting.")
      .fix("bring the branch to full size first, with tosa.tile")
      .repair(kFoldBarrier)
      .check(checkSelectBroadcast);
  rules.addHazard("hazard-fold-operand-type", Symptom::Failure, "canonicalize")
      .on({OpKind::Abs, OpKind::Clamp, OpKind::Exp, OpKind::IntDiv, OpKind::Log,
           OpKind::Negate, OpKind::Reverse, OpKind::Select, OpKind::Transpose})
      .summary("An op that changes nothing is folded to an operand of another "
               "type than its result.")
      .explanation("A user that needs the exact type, such as a return, then "
                   "fails to verify.")
      .fix(kExactTypeFix)
      .repair(kExactResultType)
      .check(checkForwardedType);
  rules
      .addHazard("hazard-neutral-broadcast", Symptom::WrongValue,
                 "canonicalize")
      .on({OpKind::Add, OpKind::Mul, OpKind::Sub})
      .onlyForSomeValues()
      .summary(
          "x + 0, x - 0 or x * 1 is folded to x, though the constant would "
          "broadcast it.")
      .fix("give the result the constant's static extent")
      .repair(kFoldBarrier)
      .check(checkNeutralBroadcast);
}

} // namespace mlir::guard
