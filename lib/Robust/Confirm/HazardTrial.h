// What tosa-preverify does: the rules, and then one trial of the passes that
// follow on the functions that hazards suspect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H
#define GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H

#include "Check/Checker.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

/// Like `checkRules`. `following` takes the place of `before`, unless it is
/// null. Inside a trial it finds nothing, unless `evenInTrial`.
std::vector<Finding> preverify(Operation *root, const RuleSelection &selection,
                               OpPassManager *following, unsigned maxPerRule,
                               bool evenInTrial = false);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CONFIRM_HAZARDTRIAL_H
