// cond_if, while_loop and yield.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

/// Requires that two lists of values could be the same tensors.
void requireMatching(OpCheck &c, ValueRange actual, StringRef actualName,
                     ValueRange expected, StringRef expectedName) {
  if (actual.size() != expected.size())
    return c.fail("has {0} {1} for {2} {3}", actual.size(), actualName,
                  expected.size(), expectedName);
  for (size_t i = 0; i < actual.size(); ++i) {
    auto index = static_cast<int64_t>(i);
    Tensor got = c.tensor(actual[i], {actualName, index});
    Tensor wanted = c.tensor(expected[i], {expectedName, index});
    c.requireSameElement(got, wanted);
    c.requireSameShape(got, wanted, "has tensors of unequal shape");
  }
}

void requireCondition(OpCheck &c, const Tensor &condition) {
  if (!condition.element.isInteger(1))
    c.fail("has a condition that holds {0}", condition.element);
  if (condition.hasRank())
    for (Int extent : condition.dims())
      if (!c.require(extent == 1, "has a condition of more than one element"))
        break;
  c.fix("reduce the condition to one i1, with tosa.reduce_all or "
        "tosa.reduce_any");
}

void checkOp(OpCheck &c) {
  bool isLoop = c.kind == OpKind::WhileLoop;
  ValueRange inputs = c.op->getOperands().drop_front(isLoop ? 0 : 1);
  if (isLoop)
    requireMatching(c, c.op->getResults(), "results", inputs, "inputs");
  else
    requireCondition(c, c.operand(0, "condition"));
  for (Region &region : c.op->getRegions()) {
    if (region.empty() || region.front().empty() ||
        c.facts.kindOf(&region.front().back()) != OpKind::Yield)
      return c.fail("has a region that does not end in tosa.yield");
    requireMatching(c, region.getArguments(), "region arguments", inputs,
                    "inputs");
  }
}

void checkYield(OpCheck &c) {
  Operation *parent = c.op->getParentOp();
  OpKind parentKind = c.facts.kindOf(parent);
  bool isLoopCondition = parentKind == OpKind::WhileLoop &&
                         c.op->getParentRegion()->getRegionNumber() == 0;
  if (isLoopCondition && c.op->getNumOperands() != 1)
    c.fail("gives its loop {0} conditions instead of one",
           c.op->getNumOperands());
  else if (isLoopCondition)
    requireCondition(c, c.operand(0, "condition"));
  else if (parentKind == OpKind::CondIf || parentKind == OpKind::WhileLoop)
    requireMatching(c, c.op->getOperands(), "values", parent->getResults(),
                    "results");
}

} // namespace

void addControlFlowRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-control-flow-signature", Aspect::Form)
      .on({OpKind::CondIf, OpKind::WhileLoop})
      .summary(
          "The regions of a cond_if or while_loop do not fit its operands.")
      .explanation("Each region takes the op's inputs and ends in tosa.yield. "
                   "A loop's results are like its inputs. A condition has one "
                   "element.")
      .fix("give each region an argument, and a loop a result, of the type of "
           "each input")
      .check(checkOp);
  rules.addInvalid("tosa-yield-signature", Aspect::Form)
      .on(OpKind::Yield)
      .summary("A region does not yield what its cond_if or while_loop needs.")
      .explanation("Branches and loop bodies yield the op's results. A loop's "
                   "condition region yields one i1.")
      .fix("yield one value of the same type per result of the enclosing op")
      .check(checkYield);
}

} // namespace mlir::guard
