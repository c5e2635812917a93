// Guard's own rules.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_RULES_RULES_H
#define GUARD_RULES_RULES_H

#include "Guard/Check/Rule.h"

namespace mlir::guard {

const RuleRegistry &builtinRules();

/// Lets `add` put rules beside Guard's own, for every check from then on. Call
/// it at start-up, before any other thread uses Guard.
void registerRules(function_ref<void(RuleRegistry &)> add);

} // namespace mlir::guard

#endif // GUARD_RULES_RULES_H
