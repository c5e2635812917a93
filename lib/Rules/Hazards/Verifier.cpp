// Legal ops that upstream's verifier does not survive.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "../Families.h"

#include "Guard/Compat/TosaPasses.h"

namespace mlir::guard {
namespace {

void checkResourceParameter(OpCheck &c) {
  auto check = [&](const Param &param) {
    if (Value operand = param.getOperand();
        operand && isa_and_present<DenseResourceElementsAttr>(
                       c.facts.payloadOf(operand))) {
      c.fail("{0} is a dense_resource, and reading it crashes", param.name);
      c.noteAt(operand.getDefiningOp(), "the constant");
    }
  };
  if (c.kind == OpKind::Mul && !isa<IntegerType>(c.result().element))
    check(viewMulShift(c.op));
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind))
    check(view.zeroPoint);
}

} // namespace

void addVerifierHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-verifier-resource", {kVerifier}, {21, 22})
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
}

} // namespace mlir::guard
