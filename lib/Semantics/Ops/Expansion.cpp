// Ops whose own dialect says what they mean.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Create.h"
#include "Families.h"
#include "Guard/Semantics/MeaningInterface.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"

namespace mlir::guard::eval {

using Expansion = OwningOpRef<func::FuncOp>;

static bool runExpansion(Step &s) {
  func::FuncOp function = **static_cast<Expansion *>(s.instruction->memo.get());
  Outcome &outcome = s.interpreter.outcome;
  size_t earlier = outcome.events.size();
  bool finished = s.interpreter.call(function, s.operands, s.results);
  // The ops that stand in for this one are in no file.
  outcome.stoppedAt = nullptr;
  for (Effect &event : MutableArrayRef(outcome.events).drop_front(earlier))
    event.op = s.op;
  return finished;
}

bool prepareExpansion(Instruction &instruction) {
  Operation *op = instruction.op;
  auto *meaning = dyn_cast_or_null<MeaningInterface>(op->getDialect());
  if (!meaning)
    return false;
  op->getContext()->getOrLoadDialect<func::FuncDialect>();
  OpBuilder builder(op->getContext());
  Expansion function = func::FuncOp::create(
      op->getLoc(), "meaning",
      builder.getFunctionType(op->getOperandTypes(), op->getResultTypes()));
  builder.setInsertionPointToStart(function->addEntryBlock());
  FailureOr<SmallVector<Value>> results =
      meaning->expand(op, function->getArguments(), builder);
  if (failed(results))
    return false;
  create<func::ReturnOp>(builder, op->getLoc(), ValueRange(*results));
  if (failed(verify(*function)))
    return false;
  instruction.memo = std::make_shared<Expansion>(std::move(function));
  instruction.handler = runExpansion;
  return true;
}

} // namespace mlir::guard::eval
