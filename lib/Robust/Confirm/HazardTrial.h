// What tosa-preverify does: the rules, and then one trial of the passes that
// follow on the functions that hazards suspect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H
#define GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H

#include "Check/Checker.h"
#include "Process/Isolation.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

struct TrialOptions {
  /// The passes to try. If null, those of `before`.
  OpPassManager *following = nullptr;
  /// 0 means no limit.
  unsigned maxPerRule = kDefaultMaxPerRule;
  /// Whether a Monitor watches this process, and so the real run.
  bool isMonitored = false;
  /// For each pass. Where one is 0, far more than any takes that is not stuck.
  Limits limits = {};
};

/// Checks `root` without changing it. If a hazard suspects an op, the passes
/// are tried in a child process.
std::vector<Finding> preverify(Operation *root, const RuleSelection &selection,
                               const TrialOptions &options);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H
