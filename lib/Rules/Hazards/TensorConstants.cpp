// Folds of the tensor dialect that mishandle a kind of constant.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compat/TosaPasses.h"

#include "mlir/IR/OpDefinition.h"

namespace mlir::guard {
namespace {

void checkExtractOfResource(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Value source = c.op->getOperand(0);
  if (c.kind == OpKind::TensorDim) {
    // The dimension of a reshape becomes an extract from its shape.
    Operation *reshape = model.producer(source, OpKind::TensorReshape);
    if (!reshape || !model.stays())
      return;
    source = reshape->getOperand(1);
  }
  Operation *cast = model.producer(source, OpKind::TensorCast);
  if (model.of(cast ? cast->getOperand(0) : source).literal !=
      Literal::Resource)
    return;
  if (cast || c.kind == OpKind::TensorDim) {
    if (c.selection.firstOf({kCanonicalizePass}).empty())
      return;
    c.blame(kCanonicalizePass);
  }
  if (llvm::all_of(
          c.op->getOperands().drop_front(),
          [&](Value index) { return model.constant(index).isKnown(); }) &&
      model.isReached())
    c.fail("its fold reads an element of a dense_resource, which crashes or "
           "hangs");
}

void checkQuantizedConstant(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Literal literal = model.operand(0).literal;
  bool keepsAll = c.kind == OpKind::TensorCollapseShape ||
                  c.kind == OpKind::TensorExpandShape;
  if (literal != Literal::Splat && (literal != Literal::Dense || !keepsAll))
    return;
  Tensor result = c.result();
  bool isSized = c.kind == OpKind::TensorExtractSlice
                     ? result.count().isKnown()
                     : isStatic(model.resultType());
  if (isQuantized(result.element) && isSized &&
      (!keepsAll || model.operandType(0) != model.resultType()) &&
      model.isReached())
    c.fail("it is folded to a constant of {0}, which crashes", result.element);
}

void checkVectorElements(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Type element = c.result().element;
  if (!isa<VectorType, ComplexType>(element))
    return;
  auto isConstant = [](Value value) {
    Operation *op = value.getDefiningOp();
    return op && op->hasTrait<OpTrait::ConstantLike>();
  };
  auto isPoison = [](Value value) {
    return value.getDefiningOp()->getName().getStringRef() == "ub.poison";
  };
  if (c.op->getNumOperands() != 0 &&
      llvm::all_of(c.op->getOperands(), isConstant) &&
      (isa<VectorType>(element) ||
       llvm::any_of(c.op->getOperands(), isPoison)) &&
      model.isLive())
    c.fail("it is folded to a constant of {0}, which crashes or holds garbage",
           element);
}

} // namespace

void addTensorConstantHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-extract-resource", kGreedyPasses, {19})
      .on({OpKind::TensorDim, OpKind::TensorExtract})
      .summary(
          "An extract from a dense_resource, at a constant index, crashes.")
      .fix(kInlineFix)
      .check(checkExtractOfResource);
  // The narrowing passes fold every op of another dialect than TOSA.
  auto folding = llvm::to_vector(kFoldCallingPasses);
  folding.append({kNarrowIntegersPass, kNarrowFloatsPass});
  rules.addHazard("hazard-reshape-quantized-constant", folding, kAllReleases)
      .on({OpKind::TensorCollapseShape, OpKind::TensorExpandShape,
           OpKind::TensorExtractSlice, OpKind::TensorGather,
           OpKind::TensorReshape})
      .summary(
          "A tensor op reshapes or slices a quantized constant, and crashes.")
      .fix("reshape a constant of the storage type, then convert it with "
           "quant.scast")
      .check(checkQuantizedConstant);
  rules.addHazard("hazard-from-elements", kGreedyPasses, kAllReleases)
      .on(OpKind::TensorFromElements)
      .summary("A from_elements of constant vectors, or of complex poison, is "
               "folded to garbage.")
      .fix("build the tensor with tensor.insert")
      .check(checkVectorElements);
}

} // namespace mlir::guard
