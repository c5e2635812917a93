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
  for (Region &region : c.op->getRegions())
    for (Operation &nested : region.getOps()) {
      // An op on splats may be folded first.
      if (c.facts.kindOf(&nested) == OpKind::Yield ||
          llvm::all_of(nested.getOperands(), [&](Value value) {
            return FoldModel::get(c).of(value).literal == Literal::Splat;
          }))
        continue;
      for (Type type : nested.getOperandTypes())
        if (isNarrowed(c, type) && FoldModel::get(c).isReached())
          return c.fail("narrowing {0} in an op with regions crashes", type);
    }
}

void checkNarrowedArgMax(OpCheck &c) {
  if (isNarrowed(c, c.op->getResult(0).getType()))
    Lowered(c).requireRanked({0}, /*withResult=*/false);
}

/// The element type of what the op holds or names, which the pass leaves alone.
Type findAttributeElement(OpCheck &c) {
  if (c.kind == OpKind::Clamp)
    return cast<TypedAttr>(viewClamp(c.op).min).getType();
  return getElementTypeOrSelf(c.kind == OpKind::ArithConstant ||
                                      c.kind == OpKind::Const
                                  ? c.op->getResult(0).getType()
                                  : viewVariable(c.op, c.kind).type);
}

void checkSignlessAttribute(OpCheck &c) {
  if (c.kind == OpKind::Const && upstream::kMakesDenseConstantsSignless &&
      Lowered(c).isDense(c.op->getResult(0)))
    return;
  Type element = findAttributeElement(c);
  if (c.kind == OpKind::Clamp && isQuantized(c.result().element))
    return;
  if (isa<IntegerType>(element) && !element.isSignlessInteger() &&
      FoldModel::get(c).isReached())
    c.fail("its type is made signless, but its bounds, data or variable stay "
           "{0}, which fails to verify",
           element);
}

void checkSignlessArithmetic(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  // The low bits of a sum of products do not depend on the signs.
  bool readsSign = c.kind != OpKind::Cast && c.kind != OpKind::Mul &&
                   c.kind != OpKind::MatMul &&
                   !llvm::is_contained(kConvolutions, c.kind);
  if (input.element.isUnsignedInteger() &&
      (readsSign || c.result().isFloat() ||
       c.result().bitWidth() > input.bitWidth()) &&
      FoldModel::get(c).isReached())
    c.fail("{0} is made signless, so its upper half is read as negative",
           input.element);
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
      .summary("Narrowing crashes on a branch or loop that computes on a wide "
               "value.")
      .fix("convert to the narrow type ahead of the op, with tosa.cast")
      .check(checkNarrowedRegions);
  rules.addHazard("hazard-narrow-unranked", {kNarrowIntegersPass}, {22})
      .on(OpKind::ArgMax)
      .summary("Narrowing crashes on an argmax of an unranked tensor.")
      .fix(kRankFix)
      .check(checkNarrowedArgMax);
  rules.addHazard("hazard-signless-attribute", {kSignlessPass}, {21, 22})
      .on({OpKind::ArithConstant, OpKind::Clamp, OpKind::Const,
           OpKind::VariableRead, OpKind::VariableWrite})
      .summary("An unsigned clamp, constant or variable access is made "
               "signless without its bounds, data or variable.")
      .fix(kSignlessFix)
      .check(checkSignlessAttribute);
  rules.addHazard("hazard-signless-arithmetic", {kSignlessPass}, {21, 22})
      .on(kConvolutions)
      .on(kPools)
      .on({OpKind::ArgMax, OpKind::Cast, OpKind::Greater, OpKind::GreaterEqual,
           OpKind::MatMul, OpKind::Maximum, OpKind::Minimum, OpKind::Mul,
           OpKind::ReduceMax, OpKind::ReduceMin})
      .onlyForSomeValues()
      .summary("An op that compares or widens unsigned integers treats them as "
               "signed afterwards.")
      .fix(kSignlessFix)
      .check(checkSignlessArithmetic);
}

} // namespace mlir::guard
