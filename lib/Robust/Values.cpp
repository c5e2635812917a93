// Compares the results of functions across a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Robust/Values.h"

#include "Fingerprint.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

void ValueTally::add(const ValueTally &other) {
  same += other.same;
  different += other.different;
  for (const auto &[reason, count] : other.notChecked)
    notChecked[reason] += count;
}

Finding ValueTally::summarize(Location location) const {
  Finding finding(location);
  finding.severity = DiagnosticSeverity::Remark;
  finding.ruleClass = "summary";
  unsigned unchecked = 0;
  for (const auto &[reason, count] : notChecked) {
    unchecked += count;
    finding.note(llvm::formatv("{0} not checked: {1}", count, reason));
  }
  finding.message =
      llvm::formatv("values: {0} same, {1} different, {2} not checked", same,
                    different, unchecked);
  if (same + different + unchecked == 0)
    finding.note("no pass changed a function");
  return finding;
}

template <typename Fn>
static void forEachFunction(Operation *anchor, Fn visit) {
  anchor->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    return function.isExternal() || visit(function) ? WalkResult::skip()
                                                    : WalkResult::interrupt();
  });
}

FunctionSnapshots::FunctionSnapshots(Operation *anchor) {
  forEachFunction(anchor, [&](FunctionOpInterface function) {
    snapshots[{function->getParentOp(), function.getNameAttr()}] = {
        function->clone(), fingerprint(function)};
    return true;
  });
}

/// A pass over a whole module may fit a private function to the arguments that
/// its callers really give it.
static bool mayBeSpecialized(FunctionOpInterface function, Operation *anchor) {
  return function != anchor && !function.isPublic() &&
         function.getNumArguments() != 0 &&
         !SymbolTable::symbolKnownUseEmpty(function, anchor);
}

std::optional<Fault> FunctionSnapshots::compare(Operation *anchor,
                                                StringRef /*pass*/,
                                                ValueChecker &checker,
                                                ValueTally &tally) const {
  // The time that this takes is not the pass's, and has limits of its own.
  ClockPause pause;
  std::optional<Fault> fault;
  forEachFunction(anchor, [&](FunctionOpInterface function) {
    auto before =
        snapshots.find({function->getParentOp(), function.getNameAttr()});
    if (before == snapshots.end()) {
      ++tally.notChecked["the pass made or renamed it"];
      return true;
    }
    if (before->second.fingerprint == fingerprint(function))
      return true;
    ValueVerdict verdict = checker.compare(before->second.clone.get(), function,
                                           function->getParentOp());
    if (verdict.kind == ValueVerdict::Kind::Same) {
      ++tally.same;
    } else if (verdict.kind == ValueVerdict::Kind::NotChecked) {
      ++tally.notChecked[verdict.message];
    } else if (mayBeSpecialized(function, anchor)) {
      ++tally.notChecked
            ["it is private, and the pass may have fitted it to its callers"];
    } else {
      fault.emplace(function.getLoc(), Fault::kWrongValue,
                    "gave a wrong result");
      fault->finding.note("in " + describeAnchor(function) + ", " +
                          verdict.message);
      for (const std::string &note : verdict.notes)
        fault->finding.note(note);
    }
    return !fault;
  });
  return fault;
}

} // namespace mlir::guard
