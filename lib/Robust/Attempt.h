// A context that has crashed cannot be trusted, so each attempt at a pipeline
// is a child of its own. This is what it and its parent tell each other.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_ATTEMPT_H
#define GUARD_LIB_ROBUST_ATTEMPT_H

#include "Robust/Run/Fault.h"

#include <array>
#include <atomic>

namespace mlir::guard {

/// One pass on one op, named so that another process can find it again.
struct PassRun {
  bool operator==(const PassRun &other) const {
    return pass == other.pass && anchor == other.anchor;
  }

  std::string pass, anchor;
};

/// What the child is doing. It lies in shared memory, so that the parent still
/// has it when the child is gone.
struct Progress {
  enum class Phase : uint8_t { Parsing, Passes, Printing };
  struct Slot {
    std::atomic<bool> isTaken;
    SharedText<128> pass;
    SharedText<256> anchor;
  };

  /// Those that had started and not ended.
  std::vector<PassRun> unfinishedRuns() const;

  std::atomic<Phase> phase;
  std::array<Slot, 256> slots;
  /// What a check found, worded as a predicate of the pass. Empty if it only
  /// takes a probe to tell.
  SharedText<512> fault;
  SharedText<32> faultClass;
};

/// What earlier attempts have shown.
struct RetryPlan {
  /// No pass has gone wrong yet, so speed is what counts.
  bool isFirst = true;
  /// Probed before they run.
  std::vector<PassRun> probed;
  /// Left out: they fail, though never when probed.
  std::vector<PassRun> skipped;
  /// Set if the suspects are known to hang.
  std::optional<Ending> hang;
  bool needsOneThread = false, needsLines = false;
};

/// How a monitored child ends, when it lives to say.
enum MonitorExit : uint8_t {
  Succeeded = 0,
  /// The findings say why.
  Failed = 1,
  /// A check failed after the pass that `Progress` names. It takes another
  /// attempt to say more.
  NeedsInvestigation = 2,
  /// A check has to fork, which it cannot while other threads work.
  NeedsOneThread = 3,
  /// A finding is at an op whose location does not say where in the file it is.
  NeedsLines = 4,
};

/// How an attempt went wrong, as far as its parent can tell.
struct FailedAttempt {
  FailedAttempt(const Ending &ending, const Progress &progress);

  Fault toFault(Location location) const;

  Ending ending;
  Progress::Phase phase;
  std::vector<PassRun> runs;
  std::string fault, faultClass;
};

/// Calls `attempt`, which starts a child, until one ends with `Succeeded` or
/// `Failed`. What a child asks for is put into `plan`. Any other end goes to
/// `replan`, which returns whether to go on; if not, it is the result.
std::optional<FailedAttempt>
attemptUntilSettled(RetryPlan &plan, function_ref<Ending(Progress &)> attempt,
                    function_ref<bool(const FailedAttempt &)> replan);

/// For what must fork while a Monitor watches. If other threads are at work,
/// the attempt ends here, and is made again on one.
void requireOneThread(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_ATTEMPT_H
