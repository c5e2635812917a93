// The one loop that tries a pipeline again.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Attempt.h"

#include "Robust/Run/Run.h"

namespace mlir::guard {

std::vector<PassRun> Progress::unfinishedRuns() const {
  std::vector<PassRun> runs;
  for (const Slot &slot : slots)
    if (slot.isTaken)
      runs.push_back({slot.pass.str(), slot.anchor.str()});
  return runs;
}

FailedAttempt::FailedAttempt(const Ending &ending, const Progress &progress)
    : ending(ending), phase(progress.phase), runs(progress.unfinishedRuns()),
      fault(progress.fault.str()), faultClass(progress.faultClass.str()) {}

Fault FailedAttempt::toFault(Location location) const {
  if (!ending.returned())
    return Fault(location, ending);
  if (fault.empty())
    return Fault(location, FindingClass::kFailure,
                 "went wrong in a way that a second run did not show");
  return Fault(location, faultClass, fault);
}

std::optional<FailedAttempt>
attemptUntilSettled(RetryPlan &plan, function_ref<Ending(Progress &)> attempt,
                    function_ref<bool(const FailedAttempt &)> replan) {
  while (true) {
    std::shared_ptr<Progress> progress = makeShared<Progress>();
    Ending ending = attempt(*progress);
    if (ending.returned() && ending.code <= Failed)
      return std::nullopt;
    auto grants = [&](MonitorExit request, bool &granted) {
      return ending.returned() && ending.code == request &&
             !std::exchange(granted, true);
    };
    if (grants(NeedsOneThread, plan.needsOneThread) ||
        grants(NeedsLines, plan.needsLines))
      continue;
    if (FailedAttempt failed(ending, *progress); !replan(failed))
      return failed;
  }
}

void requireOneThread(Operation *op) {
  if (!mayFork(op))
    leaveChild(NeedsOneThread);
}

} // namespace mlir::guard
