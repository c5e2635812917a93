// One disable= holds for the whole run, wherever it is given.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PASSES_DISABLEDRULES_H
#define GUARD_LIB_PASSES_DISABLEDRULES_H

#include "Robust/Options.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

/// A rule that one pass of `manager` switches off, or `robust` does, goes off
/// in all of them that do not switch it on. `robust` may be null.
void shareDisabledRules(const OpPassManager &manager, RobustOptions *robust);

/// MLIR offers no way into nested pass managers, but it asks every pass for its
/// dialects. A pass that applies rules calls this from there.
void offerRuleOptions(ArrayRef<std::string> enable,
                      const Pass::ListOption<std::string> &disable);

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_DISABLEDRULES_H
