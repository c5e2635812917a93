// Checks the IR before and after a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_PASSCHECKER_H
#define GUARD_LIB_ROBUST_RUN_PASSCHECKER_H

#include "Equivalence/FunctionSnapshots.h"
#include "PassChecks.h"

#include <mutex>
#include <set>

namespace mlir::guard {

class FoldCheck;

/// Fine if it has neither a fault nor a refusal.
struct PassVerdict {
  bool changed = false;
  std::optional<Fault> fault;
  /// The error with which the pass gave up.
  std::optional<Finding> refusal;
  /// A fold was wrong, and it takes the copies to tell whether that matters.
  bool needsCopies = false;
  std::vector<Finding> warnings;
  ValueTally tally;
};

/// Lives as long as one run of a pipeline. Unless it compares values, safe to
/// use from several threads on disjoint ops.
class PassChecker {
public:
  /// Few passes need a copy of their input, so a first attempt keeps none.
  explicit PassChecker(const PassChecks &checks, bool keepsCopies = true);

  /// Gives up on the budget for values if `root` is large. Returns whether
  /// values are compared, which takes a single thread.
  bool planValues(Operation *root);

  /// Malformed types and constants, then the rules.
  std::vector<Finding> checkInput(Operation *root);

  /// Whether this holds of a hazard that suspects an op of the IR as it was
  /// last checked. That spares most passes a walk.
  bool anySuspicion(function_ref<bool(const Rule &, Symptom)> holds) const;

  /// What is kept of an op from before a pass, to compare with after it.
  struct Before {
    uint64_t fingerprint;
    std::optional<FunctionSnapshots> functions;
    std::shared_ptr<FoldCheck> folds;
    /// Of a known fault of this pass, which only special values show.
    bool isWarnedOf = false;
  };
  Before remember(Operation *op) const;

  /// With a `history`, a state that cannot be run is bridged. `afterVerifier`
  /// is called once the output is known to verify.
  PassVerdict checkOutput(StringRef pass, Operation *op, const Before &before,
                          ValueHistory *history,
                          function_ref<void()> afterVerifier = nullptr);

  /// The verifier's first complaint, as a fault.
  static std::optional<Fault> verifyOutput(Operation *op, bool recursively);

  const PassChecks &checks;
  const bool keepsCopies;

private:
  std::vector<Finding> applyRulesTo(Operation *op);
  void checkFolds(StringRef pass, Operation *op, const Before &before,
                  PassVerdict &after) const;

  bool mayCompareValues() const;

  std::optional<ValueChecker> values;
  mutable std::mutex mutex;
  std::set<std::pair<const Rule *, Symptom>> suspected;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_PASSCHECKER_H
