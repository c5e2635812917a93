// Takes care of the ops that MLIR's lowering may get wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OwnLowering.h"

#include "Rules/Repairs/Repairs.h"
#include "Rules/Repairs/Restatement.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

/// The repairs that are needed whenever they fit, and so are not worth a trial.
void restate(Operation *op) {
  OpKind kind = kindOf(op->getName());
  auto isDynamic = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.hasStaticShape();
  };
  // These are lowered to the extents of their operands, whatever their type.
  if (((kind >= OpKind::Abs && kind <= OpKind::ReduceSum) ||
       llvm::is_contained({OpKind::ArgMax, OpKind::Cast, OpKind::Reverse},
                          kind)) &&
      llvm::any_of(op->getOperandTypes(), isDynamic))
    kExactResultType.apply(op);
  // The steps of a sigmoid, say, would overflow a float of 8 bits.
  auto isTiny = [](Type type) {
    auto element = dyn_cast<FloatType>(getElementTypeOrSelf(type));
    return element && element.getWidth() <= 8;
  };
  if (sumsInWiderFloat(op) ||
      (kind != OpKind::Cast && llvm::any_of(op->getResultTypes(), isTiny)))
    kWidening.apply(op);
  else if (kind == OpKind::ArithmeticRightShift)
    kRoundingSpelledOut.apply(op);
  else if (kind == OpKind::Mul)
    kShiftSpelledOut.apply(op);
  else if (kind == OpKind::CondIf || kind == OpKind::WhileLoop)
    kScalarCondition.apply(op);
}

/// x * 0, x + 0 and the like are folded with no regard for NaN or broadcasting,
/// and the constant may show only once other ops have been folded.
void barFolds(Operation *op) {
  OpKind kind = kindOf(op->getName());
  if (llvm::is_contained({OpKind::Add, OpKind::Exp, OpKind::IntDiv, OpKind::Log,
                          OpKind::Mul, OpKind::Select, OpKind::Sub},
                         kind))
    kFoldBarrier.apply(op);
  // It may be decomposed into a mul.
  if (kind == OpKind::DepthwiseConv2D) {
    Value weight = op->getOperand(1);
    op->setOperand(
        1, Restatement(op).add(OpKind::Identity, weight, weight.getType()));
  }
}

} // namespace

void lowerDoubtfulOps(Operation *root) {
  std::vector<Operation *> ops;
  root->walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops) {
    spellZeroPointsOut(op);
    if (!lowerComputedShapes(op) && !lowerExtreme(op) && !lowerConversion(op) &&
        !lowerResize(op) && !lowerTransposeConv(op))
      restate(op);
  }
  eraseUnusedShapes(root);
  root->walk(barFolds);
}

} // namespace mlir::guard
