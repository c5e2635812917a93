// What robust mode checks before and after a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_PASSCHECKS_H
#define GUARD_LIB_ROBUST_RUN_PASSCHECKS_H

#include "Check/RuleSelection.h"
#include "Equivalence/FunctionSnapshots.h"
#include "Fault.h"
#include "Robust/Options.h"

#include "mlir/Pass/Pass.h"

#include <mutex>
#include <set>

namespace mlir::guard {

class FoldCheck;

/// Unless it compares values, safe to use from several threads on disjoint ops.
class PassChecks {
public:
  /// Each adds to the one before.
  enum class Depth : uint8_t {
    /// The pass manager verifies, if it is asked to.
    None,
    /// The IR is well formed and verifies.
    Structure,
    /// Folds are right, no op is invalid, and hazards are confirmed.
    Trial,
    /// Every rule holds.
    Full,
  };

  /// Fails on an unknown rule.
  static llvm::Expected<std::shared_ptr<PassChecks>>
  create(RobustOptions options);
  PassChecks(RobustOptions given, RuleSelection rules, Depth depth);

  const RobustOptions options;
  const RuleSelection rules;
  Depth depth;
  /// Set once printing has failed, to find out after which pass it first does.
  bool alsoPrints = false;
  /// Keeps no copies of functions, and gives a `kDoubt` where it needs one.
  bool isFirstAttempt = false;

  /// Malformed types and constants, then the rules.
  std::vector<Finding> checkInput(Operation *root) const;
  /// Those that running the pass on `op` may not show: undefined behaviour, and
  /// wrong results for some input. It may fork.
  std::vector<Finding> findHazards(Pass &pass, Operation *op);
  /// Whether an op has been suspected by a hazard that is known of this pass.
  bool hasSuspectOf(StringRef pass) const;

  /// What is kept of an op from before a pass, to compare with after it.
  struct Before {
    uint64_t fingerprint;
    FunctionSnapshots functions;
    std::shared_ptr<FoldCheck> folds;
  };
  Before remember(Operation *op) const;

  struct After {
    bool changed = false;
    std::optional<Fault> fault;
    std::vector<Finding> warnings;
    ValueTally tally;
  };
  /// `afterVerifier` is called once the output is known to verify.
  After checkOutput(StringRef pass, Operation *op, const Before &before,
                    function_ref<void()> afterVerifier = nullptr);

  /// At the end of the pipeline: counts what is still not checked, and gives
  /// the errors that `require-checked` asks for.
  std::vector<Finding> finishValues(ValueTally &tally);

  /// For a part of a function, which the user's own inputs do not fit.
  void useSeededInputs();

  /// The verifier's first complaint, as a fault.
  static std::optional<Fault> verifyOutput(Operation *op, bool recursively);

private:
  std::vector<Finding> applyRulesTo(Operation *op) const;
  void checkFolds(StringRef pass, Operation *op, const Before &before,
                  After &after);

  std::optional<ValueChecker> values;
  std::shared_ptr<ValueHistory> history;
  mutable std::mutex mutex;
  /// What has been suspected since the whole IR was last checked. It spares
  /// most passes a walk.
  mutable std::set<std::pair<const Rule *, Symptom>> suspected;
  /// By pass and witness.
  std::map<size_t, ValueVerdict> verdictsSoFar;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_PASSCHECKS_H
