// Folds that cannot read the constant they are given, or build a malformed one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

void checkLooseConstant(OpCheck &c) {
  if (!hasUnknownShape(resultType(c)))
    return;
  if (c.kind == OpKind::TensorExpandShape &&
      producer(c, c.op->getOperand(0), OpKind::TensorSplat))
    return c.fail("it is folded to a splat of type {0}, without its sizes",
                  resultType(c));
  // Such as x ^ x.
  bool cancels =
      c.op->getNumOperands() == 2 && c.op->getOperand(0) == c.op->getOperand(1);
  if (!cancels && !mayFoldToConstant(c))
    return;
  c.fail("it is folded to a constant of type {0}, but a constant needs a "
         "static shape",
         resultType(c));
  if (Tensor known = c.result(); known.count().isKnown())
    c.fix("give the result the type {0}, and loosen it after with tensor.cast",
          known.type());
}

void checkResourceElement(OpCheck &c) {
  if (!mayBeResource(c, c.op->getOperand(0)) ||
      operandType(c, 0) == resultType(c) || isQuantized(operandElement(c, 0)) ||
      isQuantized(resultElement(c)))
    return;
  if (c.kind == OpKind::Cast
          ? c.operand(0, "").count().is(1)
          : isStatic(resultType(c)) && c.result().count().is(1) &&
                c.list(viewSlice(c.op).start).elements)
    c.fail("its fold reads one element of a dense_resource, which crashes or "
           "hangs");
}

void checkResourceShift(OpCheck &c) {
  Value shift = viewMulShift(c.op).getOperand();
  if (shift && resultElement(c).isInteger(32) && mayBeResource(c, shift) &&
      !anyType(c, llvm::IsaPred<UnrankedTensorType>))
    c.fail("its fold reads the shift from a dense_resource, which crashes");
}

void checkCommutedShift(OpCheck &c) {
  if (Value shift = viewMulShift(c.op).getOperand();
      shift && !isConstant(c, shift) &&
      (mayBeConstant(c, c.op->getOperand(0)) ||
       mayBeConstant(c, c.op->getOperand(1))))
    c.fail("its constant factor is moved last, into the place of the shift");
}

void checkResourcePadding(OpCheck &c) {
  if (isResource(c, c.op->getOperand(1)) &&
      operandType(c, 0) == resultType(c) &&
      (c.extremes(c.operand(1, "padding")).highest > 0).holds())
    c.fail("its fold misreads padding that is a dense_resource, and may drop "
           "the op");
}

void checkReshapedConstant(OpCheck &c) {
  if ((c.extremes(c.list(viewReshapeTarget(c.op))).lowest < 0).holds() &&
      mayFoldToConstant(c))
    c.fail("it is folded to a constant whose shape keeps the -1 of the target");
}

void checkWideArgMax(OpCheck &c) {
  if (c.result().bitWidth() > 32 && isStatic(operandType(c, 0)) &&
      isStatic(resultType(c)) &&
      extentOf(operandType(c, 0), viewAxis(c.op, c.kind)).is(1))
    c.fail("over an extent of 1 it is folded to an i32 zero, which is then "
           "read as {0}",
           resultElement(c));
}

} // namespace

void addConstantFoldHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-fold-dynamic-constant", Symptom::Failure,
                 "canonicalize")
      .on(kComparisons)
      .on({OpKind::Add, OpKind::Cast, OpKind::IntDiv, OpKind::Mul,
           OpKind::Reciprocal, OpKind::Reverse, OpKind::Sub})
      .on({OpKind::ArithSubI, OpKind::ArithXOrI, OpKind::TensorCollapseShape,
           OpKind::TensorExpandShape})
      .summary("An op on constants is folded into a dynamic or unranked type.")
      .explanation("The pass crashes, fails to verify, or exits 0 with IR that "
                   "does not parse again.")
      .fix(kExactTypeFix)
      .repair(kExactResultType)
      .check(checkLooseConstant);
  rules
      .addHazard("hazard-fold-resource", Symptom::UndefinedInFold,
                 "canonicalize")
      .on({OpKind::Cast, OpKind::Slice})
      .summary(
          "A fold reads a single element of a dense_resource, and crashes.")
      .fix(kInlineFix)
      .repair(kDenseConstants)
      .check(checkResourceElement);
  rules
      .addHazard("hazard-mul-resource-shift", Symptom::UndefinedInFold,
                 "canonicalize")
      .on(OpKind::Mul)
      .summary("The shift of an i32 mul is a dense_resource; its fold crashes.")
      .fix(kInlineFix)
      .repair(kDenseConstants)
      .check(checkResourceShift);
  rules
      .addHazard("hazard-mul-commuted-shift", Symptom::WrongValue,
                 "canonicalize")
      .on(OpKind::Mul)
      .summary("A mul of a constant, whose shift is none, has its three "
               "operands reordered.")
      .fix("make the shift a constant")
      .check(checkCommutedShift);
  rules
      .addHazard("hazard-pad-resource", Symptom::UndefinedInFold,
                 "canonicalize")
      .on(OpKind::Pad)
      .summary("A pad whose padding is a dense_resource is dropped.")
      .explanation("This needs the result to have the input's type, so dynamic "
                   "extents wherever it pads.")
      .fix(kInlineFix)
      .repair(kDenseConstants)
      .check(checkResourcePadding);
  rules.addHazard("hazard-reshape-constant", Symptom::Failure, "canonicalize")
      .on(OpKind::Reshape)
      .summary("A reshape of a constant, with -1 in its target, gives a "
               "constant of extent -1.")
      .fix("write the extent out in place of -1")
      .repair(kSizeWrittenOut)
      .check(checkReshapedConstant);
  rules
      .addHazard("hazard-argmax-wide-result", Symptom::UndefinedInFold,
                 "canonicalize")
      .on(OpKind::ArgMax)
      .summary(
          "An argmax over an extent of 1, to more than 32 bits, crashes or "
          "gives garbage.")
      .fix("give the result i32 elements, then convert with tosa.cast")
      .check(checkWideArgMax);
}

} // namespace mlir::guard
