// What tosa-preverify does: the rules, and then one trial of the passes that
// follow on the functions that hazards suspect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H
#define GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H

#include "Check/Checker.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

/// Checks `root` without changing it. If a hazard suspects an op, `following`
/// is tried in a child process, or if that is null, the passes of `before`. A
/// `maxPerRule` of 0 means no limit.
std::vector<Finding> preverify(Operation *root, const RuleSelection &selection,
                               OpPassManager *following, unsigned maxPerRule,
                               bool evenInTrial = false);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H
