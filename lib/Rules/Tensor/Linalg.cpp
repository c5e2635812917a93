// linalg ops that read what nothing has written.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mlir::guard {
namespace {

/// Whether the payload certainly does something with `argument`. A select may
/// be there to pass it over, as when a tensor is filled in several steps.
bool isReallyRead(OpCheck &c, BlockArgument argument) {
  SmallVector<OpOperand *> pending;
  for (OpOperand &use : argument.getUses())
    if (c.facts.kindOf(use.getOwner()) != OpKind::ArithSelect ||
        use.getOperandNumber() == 0)
      pending.push_back(&use);

  llvm::SmallPtrSet<Operation *, 8> seen;
  while (!pending.empty()) {
    OpOperand *use = pending.pop_back_val();
    Operation *user = use->getOwner();
    if (unsigned index = use->getOperandNumber();
        user == &argument.getOwner()->back() && index < c.op->getNumResults()) {
      if (!c.op->getResult(index).use_empty())
        return true;
    } else if (!wouldOpBeTriviallyDead(user)) {
      return true;
    } else if (seen.insert(user).second) {
      llvm::append_range(pending, llvm::make_pointer_range(user->getUses()));
    }
  }
  return false;
}

Operation *emptyBehind(OpCheck &c, Value value) {
  const ValueFacts *facts = c.facts.lookup(value);
  return facts ? facts->uninitializedBy : nullptr;
}

void checkReads(OpCheck &c) {
  if (c.op->use_empty() ||
      llvm::none_of(c.op->getOperands(),
                    [&](Value operand) { return emptyBehind(c, operand); }))
    return;
  for (const LinalgRead &read : viewLinalgReads(c.op)) {
    Value value = read.operand->get();
    Operation *empty = emptyBehind(c, value);
    if (!empty || c.tensor(value, "").count().is(0) ||
        !isReallyRead(c, read.argument))
      continue;
    c.fail("reads uninitialised memory: operand #{0}, {1}, comes from a "
           "tensor.empty",
           read.operand->getOperandNumber(),
           read.isInit ? "its accumulator" : "an input");
    c.noteAt(empty, "nothing writes to this tensor before it is read");
    if (!read.isInit)
      c.fix("compute the input first, or fill it with linalg.fill");
    return;
  }
}

} // namespace

void addLinalgRules(RuleRegistry &rules) {
  rules.addUndefined("linalg-uninitialized-read")
      .on(OpKind::Linalg)
      .summary("A linalg op reads the contents of a tensor.empty.")
      .explanation("A reduction or matmul adds to what its outs operand holds. "
                   "If that was never filled, the result holds whatever was in "
                   "memory; when the reduced extent is 0, nothing else.")
      .fix("fill the accumulator with the reduction's identity first, with "
           "linalg.fill")
      .check(checkReads);
}

} // namespace mlir::guard
