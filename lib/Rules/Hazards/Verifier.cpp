// Legal ops that upstream's verifier does not survive.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

void checkResourceParameter(OpCheck &c) {
  auto check = [&](const Param &param) {
    if (Value operand = param.getOperand(); operand && isResource(c, operand)) {
      c.fail("{0} is a dense_resource, and reading it crashes", param.name);
      c.noteAt(operand.getDefiningOp(), "the constant");
    }
  };
  if (c.kind == OpKind::Mul && !isa<IntegerType>(c.result().element))
    check(viewMulShift(c.op));
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind))
    check(view.zeroPoint);
}

void checkUnranked(OpCheck &c) {
  auto isUnranked = [](Value value) {
    return isa<UnrankedTensorType>(value.getType());
  };
  if (isUnranked(c.op->getOperand(0)) && isUnranked(c.op->getOperand(1)) &&
      (!isUnranked(c.op->getResult(0)) || viewMulShift(c.op).getOperand()))
    c.fail("operand #0 is {0}, and reading its extents crashes",
           c.op->getOperand(0).getType());
}

} // namespace

void addVerifierHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-verifier-resource", Symptom::UndefinedInPass,
                 kVerifierName)
      .on(kConvolutions)
      .on({OpKind::AvgPool2D, OpKind::MatMul, OpKind::Mul, OpKind::Negate,
           OpKind::Rescale})
      .summary("A zero point, or the shift of a mul of no plain integers, is a "
               "dense_resource; "
               "the verifier crashes.")
      .explanation("That happens while the file is read, so only guard-opt can "
                   "report it, and a plugin cannot.")
      .fix(kInlineFix)
      .check(checkResourceParameter);
  rules
      .addHazard("hazard-verifier-unranked", Symptom::UndefinedInPass,
                 kVerifierName)
      .on(OpKind::Mul)
      .summary("The verifier crashes on a mul of two unranked factors.")
      .fix("give the operand a rank, in the function's signature or with "
           "tensor.cast")
      .check(checkUnranked);
}

} // namespace mlir::guard
