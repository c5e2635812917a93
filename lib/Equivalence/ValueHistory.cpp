// What the comparison of values carries from pass to pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ValueHistory.h"

#include "Support/Text.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::guard {

std::string describeObstacle(const ValueVerdict &verdict) {
  if (!verdict.op || isa<SymbolOpInterface>(verdict.op))
    return "";
  std::string name =
      "'" + printable(verdict.op->getName().getStringRef()) + "'";
  return StringRef(verdict.message).contains(name) ? "" : " at " + name;
}

Finding describeUnchecked(Operation *function, const ValueVerdict &verdict) {
  Finding finding(verdict.op ? verdict.op : function);
  finding.op = nullptr;
  finding.ruleClass = FindingClass::kNotChecked;
  finding.message =
      describeAnchor(function) + " is not checked: " + verdict.message;
  if (std::string place = describeObstacle(verdict); !place.empty())
    finding.message += "," + place;
  for (const std::string &note : verdict.notes)
    finding.note(note);
  return finding;
}

Finding describeUnproved(Operation *function, const ValueVerdict &verdict) {
  Finding finding(function);
  finding.op = nullptr;
  finding.ruleClass = FindingClass::kNotProved;
  finding.function = SymbolTable::getSymbolName(function).str();
  finding.message = describeAnchor(function) +
                    " is tested, but not proved: " + verdict.whyNotProved;
  return finding;
}

void noteDifference(Finding &finding, Operation *function,
                    const ValueVerdict &verdict) {
  finding.function = SymbolTable::getSymbolName(function).str();
  finding.note("in " + describeAnchor(function) + ", " + verdict.message);
  for (const std::string &note : verdict.notes)
    finding.note(note);
}

Finding describeWrongResult(Operation *function, const ValueVerdict &verdict,
                            ArrayRef<StringRef> passes, bool isLowered) {
  Operation *op = verdict.lostOp;
  Finding finding(op ? op : function);
  finding.op = nullptr;
  finding.ruleClass = FindingClass::kWrongValue;
  finding.atFault = AtFault::Pass;
  finding.pass = passes.front();
  finding.message =
      describePasses(passes) + " gave a wrong result on " +
      (op ? (isLowered ? "what is lowered to '" : "'") + finding.opName + "'"
          : describeAnchor(function));
  noteDifference(finding, function, verdict);
  return finding;
}

bool Bridge::add(const ValueVerdict &verdict, ValueTally &tally) {
  if (waiting++ == 0)
    reason = verdict.message;
  if (verdict.cannotRunAfter)
    return false;
  if (verdict.kind == ValueVerdict::Kind::Same)
    tally.addSame(verdict, waiting);
  else if (verdict.kind == ValueVerdict::Kind::NotChecked)
    tally.addUnchecked(verdict.message,
                       function +
                           (function.empty() ? "" : describeObstacle(verdict)),
                       waiting);
  waiting = 0;
  return true;
}

void Bridge::finish(ValueTally &tally) const {
  if (waiting > 0)
    tally.addUnchecked(reason, function, waiting);
}

void Gap::add(StringRef pass, Operation *function) {
  PassState &state = states.emplace_back(PassState{pass.str(), {}});
  function->walk(
      [&](Operation *op) { state.ops.insert({op->getName(), op->getLoc()}); });
}

Finding Gap::describe(const ValueVerdict &verdict, bool isLowered) const {
  Operation *op = verdict.lostOp;
  auto first = llvm::find_if(states, [&](const PassState &state) {
    return op && !state.ops.contains({op->getName(), op->getLoc()});
  });
  llvm::SetVector<StringRef> passes;
  if (first != states.end())
    passes.insert(first->pass);
  for (const PassState &state : states)
    passes.insert(state.pass);
  Finding finding = describeWrongResult(last.function, verdict,
                                        passes.getArrayRef(), isLowered);
  if (first != states.end())
    finding.note("'" + finding.pass + "' rewrote the op first");
  finding.note("the IR between these passes cannot be run: " + bridge.reason);
  return finding;
}

void ValueHistory::noteUnchecked(Finding finding) {
  unchecked.push_back(std::move(finding));
}

std::vector<Finding> ValueHistory::finish(ValueTally &tally) {
  for (auto &[function, gap] : std::exchange(gaps, {})) {
    gap.bridge.finish(tally);
    noteUnchecked(gap.unchecked);
  }
  // Pass after pass meets the same obstacle.
  llvm::StringSet<> seen;
  llvm::erase_if(unchecked, [&](const Finding &finding) {
    return !seen.insert(finding.message).second;
  });
  return std::exchange(unchecked, {});
}

} // namespace mlir::guard
