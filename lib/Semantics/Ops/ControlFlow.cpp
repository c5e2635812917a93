// Branches, and what is like them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::guard::eval {

namespace {

bool branch(Step &s) {
  std::optional<bool> condition = s.readCondition(s[0]);
  if (!condition)
    return false;
  Region &region = s.op->getRegion(*condition ? 0 : 1);
  if (region.empty())
    return true;
  // A branch without arguments uses the values around it.
  ArrayRef<Array> arguments = ArrayRef(s.operands).drop_front();
  return s.interpreter.run(
      region, region.getNumArguments() == 0 ? ArrayRef<Array>() : arguments,
      s.results);
}

bool runRegion(Step &s) {
  return s.interpreter.run(s.op->getRegion(0), {}, s.results);
}

bool switchOnIndex(Step &s) {
  ArrayRef<int64_t> cases = cast<scf::IndexSwitchOp>(s.op).getCases();
  std::optional<size_t> found = s.findCase(s[0][0], s[0].format, cases);
  return found &&
         s.interpreter.run(s.op->getRegion((*found + 1) % (cases.size() + 1)),
                           {}, s.results);
}

/// One condition picks a whole operand, so the two need not have one shape.
bool selectWhole(Step &s) {
  bool isEach = s[0].rank() != 0 || (s[0][0].isSymbolic() && !s[1].layout &&
                                     s[1].shape == s[2].shape);
  if (isEach && !broadcastOperands(s, 3))
    return false;
  if (isEach) {
    Array *result = s.addResult(s[0].shape);
    for (int64_t i = 0; result && i < result->size(); ++i)
      (*result)[i] = choose(s, s.format(), s[0][i], s[1][i], s[2][i]);
    return result != nullptr;
  }
  const Cell &condition = s[0][0];
  if (condition.isSymbolic()) {
    std::optional<bool> holds = s.readCondition(s[0]);
    return holds && s.addResult(s[*holds ? 1 : 2]);
  }
  const Array &chosen = s[condition.integer ? 1 : 2];
  if (condition.isKnown())
    return s.addResult(chosen);
  if ((chosen.layout || s[1].shape != s[2].shape) ? !s.requireKnown(condition)
                                                  : !s.addResult(chosen.shape))
    return false;
  fill(s.results[0], Cell::lacking(condition.status));
  return true;
}

bool assertTrue(Step &s) {
  std::optional<bool> holds = s.readCondition(s[0]);
  return holds && s.require(*holds, "fails");
}

} // namespace

void addControlFlowOps(Handlers &handlers) {
  handlers.add({"tosa.cond_if", "scf.if"}, branch);
  handlers.add({"scf.execute_region"}, runRegion);
  handlers.add({"scf.index_switch"}, switchOnIndex);
  handlers.add({OpKind::ArithSelect}, selectWhole);
  handlers.add({"cf.assert"}, assertTrue);
}

} // namespace mlir::guard::eval
