// Fills the views of tensor, linalg, arith and affine ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/TensorViews.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {

MixedParam viewResultSizes(Operation *op, OpKind kind) {
  if (kind == OpKind::TensorExpandShape) {
    auto expand = cast<tensor::ExpandShapeOp>(op);
    return {"output_shape", expand.getStaticOutputShape(),
            expand.getOutputShape()};
  }
  return {"sizes",
          cast<RankedTensorType>(op->getResult(0).getType()).getShape(),
          op->getOperands().drop_front(kind == OpKind::TensorSplat ? 1 : 0)};
}

template <typename Op>
static StridedSliceView viewSlice(Op op, Value whole, Value part) {
  return {whole,
          part,
          {"offsets", op.getStaticOffsets(), op.getOffsets()},
          {"sizes", op.getStaticSizes(), op.getSizes()},
          {"strides", op.getStaticStrides(), op.getStrides()}};
}

StridedSliceView viewStridedSlice(Operation *op, OpKind kind) {
  if (kind == OpKind::TensorExtractSlice)
    return viewSlice(cast<tensor::ExtractSliceOp>(op), op->getOperand(0),
                     op->getResult(0));
  if (kind == OpKind::TensorInsertSlice)
    return viewSlice(cast<tensor::InsertSliceOp>(op), op->getOperand(1),
                     op->getOperand(0));
  return viewSlice(cast<tensor::ParallelInsertSliceOp>(op), op->getOperand(1),
                   op->getOperand(0));
}

TensorPadView viewTensorPad(Operation *op) {
  auto pad = cast<tensor::PadOp>(op);
  return {{"low", pad.getStaticLow(), pad.getLow()},
          {"high", pad.getStaticHigh(), pad.getHigh()},
          pad.getConstantPaddingValue()};
}

SmallVector<SmallVector<int64_t, 2>, 4> viewReassociation(Operation *op,
                                                          OpKind kind) {
  if (kind == OpKind::TensorExpandShape)
    return cast<tensor::ExpandShapeOp>(op).getReassociationIndices();
  return cast<tensor::CollapseShapeOp>(op).getReassociationIndices();
}

int64_t viewTensorConcatDim(Operation *op) {
  return cast<tensor::ConcatOp>(op).getDimAttr().getInt();
}

Attribute viewConstantValue(Operation *op, OpKind kind) {
  if (kind == OpKind::IndexConstant)
    return cast<index::ConstantOp>(op).getValueAttr();
  return cast<arith::ConstantOp>(op).getValue();
}

AffineMap viewAffineApplyMap(Operation *op) {
  return cast<affine::AffineApplyOp>(op).getMap();
}

SmallVector<LinalgRead> viewLinalgReads(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured || op->getNumRegions() != 1 || op->getRegion(0).empty())
    return {};
  SmallVector<LinalgRead> reads;
  for (auto [operand, argument] :
       llvm::zip(structured.getOpOperandsMatchingBBargs(),
                 op->getRegion(0).getArguments()))
    if (!argument.use_empty())
      reads.push_back({operand, structured.isDpsInit(operand), argument});
  return reads;
}

} // namespace mlir::guard
