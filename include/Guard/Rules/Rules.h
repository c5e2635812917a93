// Guard's own rules.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_RULES_RULES_H
#define GUARD_RULES_RULES_H

#include "Guard/Check/Rule.h"

namespace mlir::guard {

const RuleRegistry &builtinRules();

} // namespace mlir::guard

#endif // GUARD_RULES_RULES_H
