// The passes that change element types throughout.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

namespace mlir::guard {
namespace {

/// Whether a pass that follows narrows `type`. If so, blames it.
bool isNarrowed(OpCheck &c, Type type) {
  Type element = getElementTypeOrSelf(type);
  if (!element.isInteger(64) && !element.isF64())
    return false;
  StringRef pass = c.selection.firstOf(
      {element.isF64() ? kNarrowFloatsPass : kNarrowIntegersPass});
  if (!pass.empty())
    c.blame(pass);
  return !pass.empty();
}

void checkNarrowedConstant(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Value result = c.op->getResult(0);
  Literal literal = model.of(result).literal;
  if ((literal == Literal::Resource || literal == Literal::Sparse) &&
      isNarrowed(c, result.getType()) && model.isReached())
    c.fail(
        "its type is narrowed, but its data, which is not dense<...>, is not");
}

void checkNarrowedRegions(OpCheck &c) {
  for (Type type : c.op->getResultTypes())
    if (isNarrowed(c, type) && FoldModel::get(c).isReached())
      return c.fail("narrowing {0} in an op with regions crashes", type);
}

void checkSignlessClamp(OpCheck &c) {
  Type bound = cast<TypedAttr>(viewClamp(c.op).min).getType();
  if (isa<IntegerType>(bound) && !bound.isSignlessInteger() &&
      FoldModel::get(c).isReached())
    c.fail("its type is made signless, but its bounds stay {0}, which fails to "
           "verify",
           bound);
}

} // namespace

void addRetypingHazards(RuleRegistry &rules) {
  constexpr StringRef kNarrowing[] = {kNarrowIntegersPass, kNarrowFloatsPass};
  rules.addHazard("hazard-narrow-constant", kNarrowing, {22})
      .on(OpKind::Const)
      .summary("Narrowing leaves the data of a dense_resource or sparse "
               "constant wide.")
      .fix(kInlineFix)
      .check(checkNarrowedConstant);
  rules.addHazard("hazard-narrow-control-flow", kNarrowing, {22})
      .on({OpKind::CondIf, OpKind::WhileLoop})
      .summary(
          "Narrowing crashes on a branch or loop that gives a wide tensor.")
      .fix("convert to the narrow type ahead of the op, with tosa.cast")
      .check(checkNarrowedRegions);
  rules.addHazard("hazard-signless-clamp", {kSignlessPass}, {22})
      .on(OpKind::Clamp)
      .summary("A clamp of unsigned integers is made signless without its "
               "bounds.")
      .fix("convert to i32 with tosa.rescale, and clamp that")
      .check(checkSignlessClamp);
}

} // namespace mlir::guard
