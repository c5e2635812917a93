// Watches a pipeline from inside the child process that runs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_MONITOR_H
#define GUARD_LIB_ROBUST_MONITOR_H

#include "Attempt.h"
#include "Equivalence/ValueHistory.h"
#include "Robust/Confirm/Hazards.h"
#include "Robust/Run/PassChecker.h"
#include "Robust/Triage/Recover.h"

#include "mlir/Pass/PassInstrumentation.h"

#include <set>

namespace mlir::guard {

/// Checks around every pass. Unless their depth is `None`, the pass manager's
/// own verifier must be off. All diagnostics are held back, since an attempt
/// that fails is made again.
class Monitor : public PassInstrumentation {
public:
  /// `conclude` reports findings that end the run, and must not return.
  Monitor(MLIRContext *context, const PassChecks &checks, Progress &progress,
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
    PassChecker::Before before;
    /// Of no interest if the pass fails, or changes nothing.
    std::vector<Finding> uncheckedHazards = {};
  };

  bool isProbed(Pass &pass, Operation *op) const;
  void prepare(Pass &pass, Operation *op, std::vector<Finding> hazards);
  std::vector<Finding> findHazards(Pass &pass, Operation *op);
  Recovery investigateAfresh(Pass &pass, Operation *op, bool &mayWrite);
  std::vector<Finding> repairFor(Pass &pass, Operation *op);
  void checkAdaptor(Operation *op);
  [[noreturn]] void end(std::vector<Finding> findings);
  [[noreturn]] void askForInvestigation(const Fault &fault);
  void warnOnce(ArrayRef<Finding> warnings);

  MLIRContext *context;
  const PassChecks &checks;
  PassChecker checker;
  ValueHistory history;
  SuspectVerdicts verdictsSoFar;
  Progress &progress;
  RetryPlan plan;
  std::function<void(std::vector<Finding>)> conclude;
  std::optional<FindingRecorder> recorder;
  /// Off under --verify-diagnostics, where no note may be added either.
  bool wantsOpNotes;

  Operation *root = nullptr;
  bool isConfirmed = false, mayWriteReproducer = true, hasOmissions = false,
       isInPipeline = false;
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
