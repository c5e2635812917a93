// Repairs that say more of the shapes of an op, or say it elsewhere.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Repairs.h"
#include "Restatement.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

namespace mlir::guard {

/// What an earlier repair has hidden behind a cast, this op may need.
static bool bypassLoosening(Operation *op) {
  bool hasChanged = false;
  for (OpOperand &operand : op->getOpOperands())
    if (auto cast = operand.get().getDefiningOp<tensor::CastOp>();
        cast && (isa<UnrankedTensorType>(cast.getType()) ||
                 tensor::canFoldIntoConsumerOp(cast))) {
      operand.set(cast.getSource());
      hasChanged = true;
    }
  return hasChanged;
}

static bool giveExactResultType(Operation *op) {
  Restatement edit(op);
  auto inferable = dyn_cast<InferShapedTypeOpInterface>(op);
  if (!isTosa(edit.kind) || !inferable || op->getNumRegions() != 0)
    return false;
  bool hasChanged = bypassLoosening(op);
  SmallVector<ShapedTypeComponents> shapes;
  if (failed(inferable.inferReturnTypeComponents(
          op->getContext(), std::nullopt, ValueShapeRange(op->getOperands()),
          op->getDiscardableAttrDictionary(), op->getPropertiesStorage(),
          op->getRegions(), shapes)))
    return hasChanged;
  for (auto [result, shape] : llvm::zip(op->getResults(), shapes)) {
    auto declared = dyn_cast<TensorType>(result.getType());
    if (!declared || !shape.hasRank() ||
        llvm::any_of(shape.getDims(), [](int64_t extent) {
          return extent < 0 && !ShapedType::isDynamic(extent);
        }))
      continue;
    Type exact = declared.clone(shape.getDims());
    if (exact == declared || failed(verifyCompatibleShape(exact, declared)))
      continue;
    edit.retype(result, exact,
                [&](Value value) { return edit.castShape(value, declared); });
    hasChanged = true;
  }
  return hasChanged;
}

/// For the operands whose rank the op's definition ties to its result's.
static bool giveOperandsRanks(Operation *op) {
  Restatement edit(op);
  auto result = dyn_cast_or_null<RankedTensorType>(
      op->getNumResults() == 1 ? op->getResult(0).getType() : Type());
  if (!result || !isTosa(edit.kind) || op->getNumRegions() != 0 ||
      (edit.kind >= OpKind::Add && edit.kind <= OpKind::Sub) ||
      llvm::is_contained({OpKind::ArgMax, OpKind::Custom, OpKind::Reshape},
                         edit.kind))
    return false;
  bool hasChanged = false;
  for (OpOperand &operand : op->getOpOperands()) {
    auto type = dyn_cast<UnrankedTensorType>(operand.get().getType());
    unsigned position = operand.getOperandNumber();
    if (!type || (position != 0 && edit.kind != OpKind::Concat &&
                  edit.kind != OpKind::MatMul &&
                  (edit.kind != OpKind::Scatter || position != 2)))
      continue;
    operand.set(edit.castShape(
        operand.get(), type.clone(SmallVector<int64_t>(result.getRank(),
                                                       ShapedType::kDynamic))));
    hasChanged = true;
  }
  return hasChanged;
}

static bool writeSizeOut(Operation *op) {
  Restatement edit(op);
  if (edit.kind != OpKind::Reshape && edit.kind != OpKind::Slice)
    return false;
  Param size =
      edit.kind == OpKind::Slice ? viewSlice(op).size : viewReshapeTarget(op);
  auto result = cast<ShapedType>(op->getResult(0).getType());
  std::optional<SmallVector<int64_t>> written = valuesOf(size);
  if (!written || !result.hasStaticShape() ||
      ArrayRef(*written) == result.getShape())
    return false;
  if (size.getOperand())
    op->getOpOperands().back().set(
        buildConstShape(edit.builder, result.getShape()));
  else
    op->setAttr(size.name,
                edit.builder.getDenseI64ArrayAttr(result.getShape()));
  return true;
}

static bool makeConditionScalar(Operation *op) {
  if (kindOf(op->getName()) == OpKind::Yield)
    op = op->getParentOp();
  if (kindOf(op->getName()) == OpKind::WhileLoop && !op->getRegion(0).empty())
    op = &op->getRegion(0).front().back();
  auto type = dyn_cast_or_null<RankedTensorType>(
      op->getNumOperands() > 0 ? op->getOperand(0).getType() : Type());
  if (!type || type.getRank() == 0)
    return false;
  Restatement edit(op);
  op->setOperand(0, edit.reshapeToOnes(op->getOperand(0), 0));
  return true;
}

const Repair kScalarCondition{"reshape its condition to rank 0",
                              makeConditionScalar};
const Repair kExactResultType{
    "give it its exact result type, and cast that to the declared one",
    giveExactResultType};
const Repair kRankedOperands{
    "cast its operands to the rank that they must have", giveOperandsRanks};
const Repair kSizeWrittenOut{"write its size out in place of -1", writeSizeOut};

} // namespace mlir::guard
