// The passes that change element types throughout.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

constexpr StringLiteral kNarrowIntegers = "tosa-narrow-i64-to-i32";
constexpr StringLiteral kNarrowFloats = "tosa-narrow-f64-to-f32";
constexpr StringLiteral kToSignless = "tosa-convert-integer-type-to-signless";

bool isWide(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isInteger(64) || element.isF64();
}

void checkNarrowedConstant(OpCheck &c) {
  if (isWide(resultType(c)) && !isa_and_present<DenseElementsAttr>(
                                   c.facts.payloadOf(c.op->getResult(0))))
    c.fail(
        "its type is narrowed, but its data, which is not dense<...>, is not");
}

void checkNarrowedRegions(OpCheck &c) {
  for (Region &region : c.op->getRegions())
    for (Operation &nested : region.getOps())
      for (Type type : nested.getOperandTypes())
        if (isWide(type))
          return c.fail("narrowing {0} in an op with regions crashes", type);
}

void checkNarrowedArgMax(OpCheck &c) {
  if (anyType(c, isWide))
    suspectUnranked(c);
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
  if (Type element = findAttributeElement(c);
      isa<IntegerType>(element) && !element.isSignlessInteger())
    c.fail("its type is made signless, but its bounds, data or variable stay "
           "{0}, which fails to verify",
           element);
}

void checkSignlessArithmetic(OpCheck &c) {
  if (operandElement(c, 0).isUnsignedInteger())
    c.fail("{0} is made signless, so its upper half is read as negative",
           operandElement(c, 0));
}

} // namespace

void addRetypingHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-narrow-constant", Symptom::Failure, kNarrowIntegers)
      .alsoSeenIn(kNarrowFloats)
      .on(OpKind::Const)
      .summary("Narrowing leaves the data of a dense_resource or sparse "
               "constant wide.")
      .fix(kInlineFix)
      .repair(kDenseConstants)
      .check(checkNarrowedConstant);
  rules
      .addHazard("hazard-narrow-control-flow", Symptom::Failure,
                 kNarrowIntegers)
      .alsoSeenIn(kNarrowFloats)
      .on({OpKind::CondIf, OpKind::WhileLoop})
      .summary("Narrowing crashes on a branch or loop that computes on a wide "
               "value.")
      .fix("convert to the narrow type ahead of the op, with tosa.cast")
      .check(checkNarrowedRegions);
  rules.addHazard("hazard-narrow-unranked", Symptom::Failure, kNarrowIntegers)
      .on(OpKind::ArgMax)
      .summary("Narrowing crashes on an argmax of an unranked tensor.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(checkNarrowedArgMax);
  rules.addHazard("hazard-signless-attribute", Symptom::Failure, kToSignless)
      .on({OpKind::ArithConstant, OpKind::Clamp, OpKind::Const,
           OpKind::VariableRead, OpKind::VariableWrite})
      .summary("An unsigned clamp, constant or variable access is made "
               "signless without its bounds, data or variable.")
      .fix(kSignlessFix)
      .repair(kStorageTypes)
      .repair(kWidening)
      .check(checkSignlessAttribute);
  rules
      .addHazard("hazard-signless-arithmetic", Symptom::WrongValue, kToSignless)
      .on(kConvolutions)
      .on(kPools)
      .on({OpKind::Abs, OpKind::ArgMax, OpKind::Cast, OpKind::Greater,
           OpKind::GreaterEqual, OpKind::MatMul, OpKind::Maximum,
           OpKind::Minimum, OpKind::Mul, OpKind::Negate, OpKind::ReduceMax,
           OpKind::ReduceMin})
      .onlyForSomeValues()
      .summary("An op that compares or widens unsigned integers treats them as "
               "signed afterwards.")
      .fix(kSignlessFix)
      .repair(kStorageTypes)
      .repair(kWidening)
      .check(checkSignlessArithmetic);
}

} // namespace mlir::guard
