// Runs rules over IR.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_CHECKER_H
#define GUARD_LIB_CHECK_CHECKER_H

#include "Plan.h"
#include "RuleSelection.h"
#include "Support/Finding.h"

namespace mlir::guard {

/// Findings of one rule beyond this many are counted, not worded.
constexpr unsigned kDefaultMaxPerRule = 10;

/// On an op, silences rules for it and all that it holds: a glob over their
/// ids, or an array of them.
constexpr StringLiteral kAllowAttrName = "guard.allow";

/// Checks `root`, which must be verified IR, and gives `take` a plan for each
/// op, in the order of the IR. It may add ops ahead of that op, and replace its
/// operands by equal values. A fault that may never execute is an obligation,
/// not a finding. Contracts are not taken as facts.
std::vector<Finding> planChecks(Operation *root, const RuleSelection &selection,
                                function_ref<void(const Plan &)> take);

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_CHECKER_H
