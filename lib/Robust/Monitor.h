// Watches a pipeline from inside the child process that runs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_MONITOR_H
#define GUARD_LIB_ROBUST_MONITOR_H

#include "Robust/Run/PassChecks.h"

#include "mlir/Pass/PassInstrumentation.h"

#include <atomic>
#include <set>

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
  /// What a check found, worded as a predicate of the pass.
  SharedText<512> fault;
  SharedText<32> faultClass;
};

/// What earlier attempts have shown.
struct RetryPlan {
  /// Probed before they run.
  std::vector<PassRun> probed;
  /// Left out: they fail, though never when probed.
  std::vector<PassRun> skipped;
  /// Set if the suspects are known to hang.
  std::optional<Ending> hang;
  bool needsOneThread = false;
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

/// Checks around every pass. Unless their depth is `None`, the pass manager's
/// own verifier must be off. All diagnostics are held back, since an attempt
/// that fails is made again.
class Monitor : public PassInstrumentation {
public:
  /// `conclude` reports findings that end the run, and must not return.
  Monitor(MLIRContext *context, PassChecks &checks, Progress &progress,
          RetryPlan plan, std::function<void(std::vector<Finding>)> conclude);
  ~Monitor() override;

  void runBeforePass(Pass *pass, Operation *op) override;
  void runAfterPass(Pass *pass, Operation *op) override;
  void runAfterPassFailed(Pass *pass, Operation *op) override;

  /// Checks the input. The first pass does this, if nothing has.
  void start(Operation *root, StringRef firstPass);
  /// After the last pass. Fails if a function had to be checked and was not.
  LogicalResult finish();
  /// All diagnostics so far. Those not taken are emitted on destruction.
  std::vector<Finding> takeFindings();
  /// Whether an investigation met the fault that it was looking for.
  bool reproducedFault() const { return isConfirmed; }

private:
  struct Running {
    Progress::Slot *slot;
    PassChecks::Before before;
    /// Of no interest if the pass fails, or changes nothing.
    std::vector<Finding> uncheckedHazards = {};
  };

  bool isProbed(Pass &pass, Operation *op) const;
  void prepare(Pass &pass, Operation *op, std::vector<Finding> hazards);
  void checkAdaptor(Operation *op);
  [[noreturn]] void end(std::vector<Finding> findings);
  [[noreturn]] void askForInvestigation(const Fault &fault);
  void warnOnce(ArrayRef<Finding> warnings);

  MLIRContext *context;
  PassChecks &checks;
  Progress &progress;
  RetryPlan plan;
  std::function<void(std::vector<Finding>)> conclude;
  std::optional<FindingRecorder> recorder;
  /// Off under --verify-diagnostics, where no note may be added either.
  bool wantsOpNotes;

  Operation *root = nullptr;
  bool isConfirmed = false, mayWriteReproducer = true, hasOmissions = false;
  std::mutex mutex;
  llvm::DenseMap<std::pair<Pass *, Operation *>, Running> running;
  std::set<std::pair<std::string, const void *>> warned;
  std::string lastChangingPass, failedPass;
  ValueTally tally;
  /// Set while a summary of the values is still to be given.
  std::optional<Location> summaryPlace;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_MONITOR_H
