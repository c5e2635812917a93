// The passes that compute on constants, or move transposes, by themselves.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

void checkReduction(OpCheck &c) {
  constexpr int64_t kTooMany = int64_t{1} << 28;
  Value input = c.op->getOperand(0);
  if (c.facts.kindOf(input.getDefiningOp()) != OpKind::Const ||
      !input.hasOneUse() || c.operand(0, "").isFloat() ||
      !isStatic(resultType(c)) || operandType(c, 0) == resultType(c))
    return;
  if (isResource(c, input)) {
    c.fail("it iterates a dense_resource, which crashes or hangs");
    c.fix(kInlineFix);
  } else if (isQuantized(resultElement(c))) {
    c.expect(Symptom::Failure);
    c.fail("it makes a constant of {0}, which crashes", resultElement(c));
  } else if (Int count = c.operand(0, "").count();
             (count >= kTooMany).holds()) {
    c.fail("it visits each of {0} elements, which exhausts time or memory",
           count);
  }
}

void checkLooseResult(OpCheck &c) {
  if (!isStatic(resultType(c)) && mayFoldToConstant(c))
    c.fail("it is folded to a constant of type {0}, but a constant needs a "
           "static shape",
           resultType(c));
}

/// An op of which `matches` holds among those that the current transpose may be
/// hoisted through: elementwise ops, and what feeds them. May be null.
Operation *findHoistedThrough(OpCheck &c,
                              function_ref<bool(Operation *)> matches) {
  constexpr size_t kMaxVisited = 16;
  SmallVector<Value, kMaxVisited> cone{c.op->getOperand(0)};
  for (size_t i = 0; i < std::min(cone.size(), kMaxVisited); ++i) {
    Operation *op = cone[i].getDefiningOp();
    if (op && matches(op))
      return op;
    if (isElementwise(c.facts.kindOf(op)))
      llvm::append_range(cone, op->getOperands());
  }
  return nullptr;
}

void checkPackedConstant(OpCheck &c) {
  if (Operation *constant = findHoistedThrough(c, [&](Operation *op) {
        return c.facts.kindOf(op) == OpKind::Const &&
               c.tensor(op->getResult(0), "").bitWidth() < 8;
      })) {
    c.fail("it permutes a constant of less than a byte an element as bytes, "
           "which crashes");
    c.noteAt(constant, "the constant");
  }
}

void checkHoistedNegate(OpCheck &c) {
  if (Operation *negate = findHoistedThrough(c, [&](Operation *op) {
        return c.facts.kindOf(op) == OpKind::Negate && op->getNumOperands() > 1;
      })) {
    c.fail(
        "it is hoisted through a negate, whose zero points are permuted too");
    c.noteAt(negate, "the negate");
  }
}

void checkHoistedUnranked(OpCheck &c) {
  if (Operation *user = findHoistedThrough(c, [&](Operation *op) {
        return llvm::any_of(op->getOperandTypes(),
                            llvm::IsaPred<UnrankedTensorType>);
      })) {
    c.fail("it is hoisted into an op whose operand has no rank, which crashes");
    c.noteAt(user, "that op");
  }
}

} // namespace

void addConstantPassHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-reduce-constant", Symptom::UndefinedInPass,
                 "tosa-layerwise-constant-fold")
      .on(kReductions)
      .summary("The reduction of an integer constant that is a dense_resource, "
               "quantized or enormous crashes or hangs.")
      .fix("write the reduced constant in its place")
      .check(checkReduction);
  rules
      .addHazard("hazard-layerwise-dynamic-constant", Symptom::Failure,
                 "tosa-layerwise-constant-fold")
      .on({OpKind::Reciprocal, OpKind::Transpose})
      .summary("A transpose or reciprocal of a constant is folded into a "
               "dynamic or unranked type.")
      .fix(kExactTypeFix)
      .repair(kExactResultType)
      .check(checkLooseResult);
  rules
      .addHazard("hazard-transpose-packed-constant", Symptom::Failure,
                 "tosa-reduce-transposes")
      .on(OpKind::Transpose)
      .summary("A transpose of a constant of i1 or i4 crashes.")
      .fix("write the transposed constant in its place")
      .check(checkPackedConstant);
  rules
      .addHazard("hazard-transpose-negate", Symptom::Failure,
                 "tosa-reduce-transposes")
      .on(OpKind::Transpose)
      .summary("A transpose that is hoisted through a negate also permutes its "
               "zero points.")
      .fix("put the transpose ahead of the negate")
      .check(checkHoistedNegate);
  rules
      .addHazard("hazard-transpose-unranked", Symptom::Failure,
                 "tosa-reduce-transposes")
      .on(OpKind::Transpose)
      .summary("A transpose that is hoisted into a reshape of an unranked "
               "tensor crashes.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(checkHoistedUnranked);
}

} // namespace mlir::guard
