// What robust mode checks before and after a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_ROBUST_PASSCHECKS_H
#define GUARD_ROBUST_PASSCHECKS_H

#include "Guard/Check/RuleSelection.h"
#include "Guard/Robust/Fault.h"
#include "Guard/Robust/Options.h"
#include "Guard/Robust/Values.h"

#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringMap.h"

#include <mutex>

namespace mlir::guard {

/// Unless it compares values, safe to use from several threads on disjoint ops.
class PassChecks {
public:
  /// Fails on an unknown rule.
  static llvm::Expected<std::shared_ptr<PassChecks>>
  create(RobustOptions options);

  const RobustOptions options;
  /// Without the hazards of any pass.
  const RuleSelection rules;
  /// Set once printing has failed, to find out after which pass it first does.
  bool alsoPrints = false;

  /// Malformed types and constants, then the rules.
  std::vector<Finding> checkInput(Operation *root) const;

  std::vector<Finding> findHazards(Pass &pass, Operation *op);

  /// What is kept of an op from before a pass, to compare with after it.
  struct Before {
    llvm::hash_code fingerprint;
    FunctionSnapshots functions;
  };
  Before remember(Operation *op) const;

  struct After {
    bool changed = false;
    std::optional<Fault> fault;
    std::vector<Finding> warnings;
    ValueTally tally;
  };
  After checkOutput(StringRef pass, Operation *op, const Before &before);

  /// For a part of a function, which the user's own inputs do not fit.
  void useSeededInputs();

  /// The verifier's first complaint, as a fault.
  static std::optional<Fault> verifyOutput(Operation *op, bool recursively);

private:
  PassChecks(RobustOptions given, RuleSelection rules);

  std::optional<ValueChecker> values;
  std::mutex mutex;
  /// By the pass with its options.
  llvm::StringMap<std::unique_ptr<RuleSelection>> hazardsByPass;
};

} // namespace mlir::guard

#endif // GUARD_ROBUST_PASSCHECKS_H
