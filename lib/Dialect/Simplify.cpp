// Folds checks that hold, and merges those that repeat. A check that fails
// stays, for the rule guard-check-fails to report.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/OpKind.h"
#include "Guard/Dialect/GuardOps.h"
#include "Guard/Support/Constraint.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

static Int constantOf(Attribute attr) {
  auto integer = dyn_cast_if_present<IntegerAttr>(attr);
  return integer ? Int(integer.getValue().getSExtValue()) : Int();
}

static OpFoldResult passedIf(bool holds, MLIRContext *context) {
  return holds ? BoolAttr::get(context, true) : OpFoldResult();
}

OpFoldResult EqualOp::fold(FoldAdaptor adaptor) {
  return passedIf(getLhs() == getRhs() || (constantOf(adaptor.getLhs()) ==
                                           constantOf(adaptor.getRhs()))
                                              .holds(),
                  getContext());
}

OpFoldResult BroadcastableOp::fold(FoldAdaptor adaptor) {
  return passedIf(getLhs() == getRhs() ||
                      broadcastable(constantOf(adaptor.getLhs()),
                                    constantOf(adaptor.getRhs()))
                          .holds(),
                  getContext());
}

OpFoldResult InRangeOp::fold(FoldAdaptor adaptor) {
  Int value = constantOf(adaptor.getValue());
  Operation *source = getValue().getDefiningOp();
  bool isExtent = source && kindOf(source->getName()) == OpKind::TensorDim;
  Int least = isExtent ? value.orElse(0) : value;
  bool fromHolds = !getFrom() || getFrom() == getValue() ||
                   (least >= constantOf(adaptor.getFrom())).holds();
  bool toHolds = !getTo() || getTo() == getValue() ||
                 (value <= constantOf(adaptor.getTo())).holds();
  bool belowHolds =
      !getBelow() || (value < constantOf(adaptor.getBelow())).holds();
  return passedIf(fromHolds && toHolds && belowHolds, getContext());
}

OpFoldResult RequireOp::fold(FoldAdaptor adaptor) {
  return passedIf((constantOf(adaptor.getCondition()) != 0).holds(),
                  getContext());
}

OpFoldResult AfterOp::fold(FoldAdaptor) {
  // In a graph region it may be its own operand, and would fold forever.
  if (getValue() == getResult())
    return {};
  llvm::SmallSetVector<Value, 4> pending;
  for (Value check : getChecks())
    if (!matchPattern(check, m_Constant()))
      pending.insert(check);
  if (pending.empty())
    return getValue();
  if (pending.size() == getChecks().size())
    return {};
  getChecksMutable().assign(pending.getArrayRef());
  return getResult();
}

/// Whether `op` is reached only by way of `earlier`, which lies in the same
/// block or in one around it.
static bool comesAfter(Operation *op, Operation *earlier) {
  Operation *ancestor = earlier->getBlock()->findAncestorOpInBlock(*op);
  return ancestor && earlier->isBeforeInBlock(ancestor);
}

/// Replaces `op` by an earlier check of the same condition, whatever its
/// wording: if the condition is false, `op` is never reached.
template <typename Op, typename Fn>
static LogicalResult mergeRepeat(Op op, ValueRange tested,
                                 PatternRewriter &rewriter, Fn isSame) {
  // A constant has many users, and any other operand few.
  auto variable = llvm::find_if(
      tested, [](Value value) { return !matchPattern(value, m_Constant()); });
  Value shared = variable == tested.end() ? tested.front() : *variable;
  for (Operation *user : shared.getUsers()) {
    auto other = dyn_cast<Op>(user);
    if (other && isSame(other) && comesAfter(op, other)) {
      rewriter.replaceOp(op, other.getPassed());
      return success();
    }
  }
  return failure();
}

template <typename Op>
static LogicalResult mergeSymmetric(Op op, PatternRewriter &rewriter) {
  return mergeRepeat(op, op.getOperands(), rewriter, [&](Op other) {
    return (other.getLhs() == op.getLhs() && other.getRhs() == op.getRhs()) ||
           (other.getLhs() == op.getRhs() && other.getRhs() == op.getLhs());
  });
}

LogicalResult EqualOp::canonicalize(EqualOp op, PatternRewriter &rewriter) {
  return mergeSymmetric(op, rewriter);
}

LogicalResult BroadcastableOp::canonicalize(BroadcastableOp op,
                                            PatternRewriter &rewriter) {
  return mergeSymmetric(op, rewriter);
}

LogicalResult InRangeOp::canonicalize(InRangeOp op, PatternRewriter &rewriter) {
  return mergeRepeat(op, op.getOperands(), rewriter, [&](InRangeOp other) {
    return other.getValue() == op.getValue() &&
           other.getFrom() == op.getFrom() && other.getTo() == op.getTo() &&
           other.getBelow() == op.getBelow();
  });
}

LogicalResult RequireOp::canonicalize(RequireOp op, PatternRewriter &rewriter) {
  return mergeRepeat(op, op.getOperands().take_front(), rewriter,
                     [&](RequireOp other) {
                       return other.getCondition() == op.getCondition();
                     });
}

} // namespace mlir::guard
