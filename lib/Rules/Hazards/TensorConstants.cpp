// Folds of the tensor dialect that mishandle a kind of constant.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

void checkExtractOfResource(OpCheck &c) {
  Value source = c.op->getOperand(0);
  // The dimension of a reshape becomes an extract from its shape.
  if (c.kind == OpKind::TensorDim) {
    Operation *reshape = producer(c, source, OpKind::TensorReshape);
    if (!reshape || isStatic(source.getType()))
      return;
    source = reshape->getOperand(1);
  }
  if (Operation *cast = producer(c, source, OpKind::TensorCast))
    source = cast->getOperand(0);
  // It takes a pattern to bring the extract and the constant together.
  if (source != c.op->getOperand(0))
    c.expect(Symptom::UndefinedInPass);
  if (isResource(c, source) &&
      llvm::all_of(c.op->getOperands().drop_front(),
                   [&](Value index) { return c.scalar(index, "").isKnown(); }))
    c.fail("its fold reads an element of a dense_resource, which crashes or "
           "hangs");
}

void checkQuantizedConstant(OpCheck &c) {
  if (isQuantized(resultElement(c)) && mayBeConstant(c, c.op->getOperand(0)))
    c.fail("it is folded to a constant of {0}, which crashes",
           resultElement(c));
}

void checkVectorElements(OpCheck &c) {
  if (isa<VectorType, ComplexType>(resultElement(c)) && mayFoldToConstant(c))
    c.fail("it is folded to a constant of {0}, which crashes or holds garbage",
           resultElement(c));
}

} // namespace

void addTensorConstantHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-extract-resource", Symptom::UndefinedInFold,
                 "canonicalize")
      .on({OpKind::TensorDim, OpKind::TensorExtract})
      .summary(
          "An extract from a dense_resource, at a constant index, crashes.")
      .fix(kInlineFix)
      .repair(kDenseConstants)
      .check(checkExtractOfResource);
  rules
      .addHazard("hazard-reshape-quantized-constant", Symptom::Failure,
                 "canonicalize")
      .on({OpKind::TensorCollapseShape, OpKind::TensorExpandShape,
           OpKind::TensorExtractSlice, OpKind::TensorGather,
           OpKind::TensorReshape})
      .summary(
          "A tensor op reshapes or slices a quantized constant, and crashes.")
      .fix("reshape a constant of the storage type, then convert it with "
           "quant.scast")
      .check(checkQuantizedConstant);
  rules.addHazard("hazard-from-elements", Symptom::Failure, "canonicalize")
      .on(OpKind::TensorFromElements)
      .summary("A from_elements of constant vectors, or of complex poison, is "
               "folded to garbage.")
      .fix("build the tensor with tensor.insert")
      .check(checkVectorElements);
}

} // namespace mlir::guard
