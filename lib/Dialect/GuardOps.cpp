// Syntax, verifiers and meaning of the guard ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Dialect/GuardOps.h"

#include "Compat/Create.h"
#include "Support/Placeholders.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::guard;

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

/// A bound that is present has the type of the value, and it is not repeated.
static ParseResult
parseBoundType(OpAsmParser &,
               const std::optional<OpAsmParser::UnresolvedOperand> &bound,
               Type valueType, Type &boundType) {
  if (bound)
    boundType = valueType;
  return success();
}

static void printBoundType(OpAsmPrinter &, Operation *, Value, Type, Type) {}

#include "Guard/Dialect/CheckOpInterface.cpp.inc"

#define GET_OP_CLASSES
#include "Guard/Dialect/GuardOps.cpp.inc"

//===----------------------------------------------------------------------===//
// Verifiers
//===----------------------------------------------------------------------===//

LogicalResult guard::detail::verifyCheck(Operation *op) {
  auto check = cast<CheckOpInterface>(op);
  if (check.getRule().empty())
    return op->emitOpError("needs a rule id to report");
  if (check.getMessage().empty())
    return op->emitOpError("needs a message to report");
  size_t count = check.getReportedValues().size();
  std::optional<uint64_t> stray;
  fillPlaceholders(check.getMessage(), [&](uint64_t number) {
    if (number >= count)
      stray = number;
    return std::string();
  });
  if (stray)
    return op->emitOpError()
           << "has the placeholder {" << *stray << "} in its message, but "
           << "reports only " << count << " values, counted from 0";
  return success();
}

LogicalResult InRangeOp::verify() {
  if (getNumOperands() == 1)
    return emitOpError("needs a bound: 'from', 'to' or 'below'");
  if (getTo() && getBelow())
    return emitOpError("has two upper bounds; keep 'to' or 'below'");
  if (!llvm::all_equal(getOperandTypes()))
    return emitOpError("needs bounds of the type of its value");
  return success();
}

LogicalResult AfterOp::verify() {
  if (getChecks().empty())
    return emitOpError("needs a check to wait for");
  return success();
}

//===----------------------------------------------------------------------===//
// CheckOpInterface
//===----------------------------------------------------------------------===//

Value EqualOp::buildCondition(OpBuilder &builder) {
  return guard::create<arith::CmpIOp>(
      builder, getLoc(), arith::CmpIPredicate::eq, getLhs(), getRhs());
}

Value BroadcastableOp::buildCondition(OpBuilder &builder) {
  auto equal = [&](Value lhs, Value rhs) -> Value {
    return guard::create<arith::CmpIOp>(builder, getLoc(),
                                        arith::CmpIPredicate::eq, lhs, rhs);
  };
  Value one = guard::create<arith::ConstantOp>(
      builder, getLoc(), builder.getIntegerAttr(getLhs().getType(), 1));
  Value holds = equal(getLhs(), getRhs());
  for (Value extent : getOperands())
    holds = guard::create<arith::OrIOp>(builder, getLoc(), holds,
                                        equal(extent, one));
  return holds;
}

Value InRangeOp::buildCondition(OpBuilder &builder) {
  Value holds;
  auto add = [&](arith::CmpIPredicate predicate, Value bound) {
    if (!bound)
      return;
    Value within = guard::create<arith::CmpIOp>(builder, getLoc(), predicate,
                                                getValue(), bound);
    holds = holds
                ? guard::create<arith::AndIOp>(builder, getLoc(), holds, within)
                      .getResult()
                : within;
  };
  add(arith::CmpIPredicate::sge, getFrom());
  add(arith::CmpIPredicate::sle, getTo());
  add(arith::CmpIPredicate::slt, getBelow());
  return holds;
}

Value RequireOp::buildCondition(OpBuilder &) { return getCondition(); }

OperandRange EqualOp::getReportedValues() { return getOperands(); }
OperandRange BroadcastableOp::getReportedValues() { return getOperands(); }
OperandRange InRangeOp::getReportedValues() { return getOperands(); }
OperandRange RequireOp::getReportedValues() { return getValues(); }

void guard::eraseCheck(RewriterBase &rewriter, CheckOpInterface check) {
  Value passed = check->getResult(0);
  while (!passed.use_empty()) {
    OpOperand *use = &*passed.use_begin();
    Operation *user = use->getOwner();
    unsigned position = use->getOperandNumber();
    auto after = dyn_cast<AfterOp>(user);
    if (!after || position == 0) {
      OpBuilder::InsertionGuard guard(rewriter);
      rewriter.setInsertionPoint(check);
      Value yes = create<arith::ConstantOp>(rewriter, check.getLoc(),
                                            rewriter.getBoolAttr(true));
      rewriter.modifyOpInPlace(user, [&] { use->set(yes); });
    } else if (after.getChecks().size() == 1) {
      rewriter.replaceOp(after, after.getValue());
    } else {
      rewriter.modifyOpInPlace(user, [&] { user->eraseOperand(position); });
    }
  }
  rewriter.eraseOp(check);
}
