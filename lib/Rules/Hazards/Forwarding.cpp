// Folds that replace a result with an operand that cannot stand in for it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/TosaPasses.h"

namespace mlir::guard {
namespace {

/// Whether the result is certainly larger than `replacement`.
bool isBroadcastFrom(const Tensor &result, const Tensor &replacement) {
  if (!result.hasRank() || !replacement.hasRank())
    return false;
  if (replacement.numDims() < result.numDims())
    return true;
  return llvm::any_of(llvm::seq<int64_t>(0, result.numDims()), [&](int64_t i) {
    return replacement.dim(i).is(1) && (result.dim(i) > 1).holds();
  });
}

void checkForwardedType(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Value replacement = model.forwarded();
  if (!replacement)
    return;
  Type type = c.typeAtPass(model.finalValue(replacement));
  // tosa-infer-shapes puts a cast in front of the users that mind.
  if (type == model.resultType() ||
      model.resultType() != c.op->getResult(0).getType())
    return;
  Operation *user = model.findStrictUser(type);
  if (!user)
    return;
  c.fail("it is folded to a value of type {0}, but its user needs {1}", type,
         model.resultType());
  c.noteAt(user, "used here");
  c.fix("give the result the type {0}, and convert it after with tensor.cast",
        type);
}

void checkSelectBroadcast(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Value replacement = model.forwarded();
  if (!replacement || !isBroadcastFrom(c.result(), c.tensor(replacement, "")))
    return;
  // A user with another operand of full size broadcasts it back.
  Value result = c.op->getResult(0);
  auto needsFullSize = [&](Operation *user) {
    OpKind kind = c.facts.kindOf(user);
    // A splat is a splat at any size.
    bool becomesSplat =
        user->getNumResults() == 1 &&
        user->getResult(0) == model.of(user->getResult(0)).value &&
        model.of(user->getResult(0)).literal == Literal::Splat;
    if (!model.isLive(user) || (becomesSplat && c.isWalkComplete()))
      return false;
    bool broadcasts = kind >= OpKind::Add && kind <= OpKind::Sub;
    return !broadcasts || llvm::none_of(user->getOperands(), [&](Value other) {
      return c.facts.shapeOf(model.of(other).value) == c.facts.shapeOf(result);
    });
  };
  if (llvm::any_of(c.op->getUsers(), needsFullSize))
    c.fail(
        "it is folded to a branch of type {0}, which is not broadcast to {1}",
        c.typeAtPass(replacement), model.resultType());
}

void checkNeutralBroadcast(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Value replacement = model.forwarded();
  if (!replacement)
    return;
  Tensor kept = c.tensor(replacement, "");
  Tensor neutral = c.operand(model.operand(0).value == replacement ? 1 : 0, "");
  int64_t skipped = kept.numDims() - neutral.numDims();
  for (int64_t i = 0; i < neutral.numDims(); ++i)
    if ((neutral.dim(i) > 1).holds() && !kept.dim(i + skipped).isKnown() &&
        model.isLive())
      return c.fail("it is folded to its other operand, which is then not "
                    "broadcast to {0} if its dimension {1} is 1 at run time",
                    neutral.dim(i), i + skipped);
}

} // namespace

void addForwardingHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-select-broadcast", kFoldCallingPasses, {19, 20, 21})
      .on(OpKind::Select)
      .summary("A select with a constant condition is folded to a branch that "
               "still needs broadcasting.")
      .fix("bring the branch to full size first, with tosa.tile")
      .check(checkSelectBroadcast);
  rules.addHazard("hazard-fold-operand-type", kFoldCallingPasses, kAllReleases)
      .on({OpKind::Abs, OpKind::Clamp, OpKind::Exp, OpKind::IntDiv, OpKind::Log,
           OpKind::Negate, OpKind::Reverse, OpKind::Select, OpKind::Transpose})
      .summary("An op that changes nothing is folded to an operand of another "
               "type than its result.")
      .explanation("A user that needs the exact type, such as a return, then "
                   "fails to verify.")
      .fix(kExactTypeFix)
      .check(checkForwardedType);
  rules.addHazard("hazard-neutral-broadcast", kFoldCallingPasses, kAllReleases)
      .on({OpKind::Add, OpKind::Mul, OpKind::Sub})
      .onlyForSomeValues()
      .summary(
          "x + 0, x - 0 or x * 1 is folded to x, though the constant would "
          "broadcast it.")
      .fix("give the result the constant's static extent")
      .check(checkNeutralBroadcast);
}

} // namespace mlir::guard
