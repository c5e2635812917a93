// The rules that enable= or disable= names.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_RULEGLOBS_H
#define GUARD_LIB_CHECK_RULEGLOBS_H

#include "Guard/Check/Rule.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Error.h"

namespace mlir::guard {

/// For each rule that a glob matches, how exact the most exact such glob is.
using RuleMatches = llvm::MapVector<const Rule *, size_t>;

/// Fails on a glob that is malformed, or matches no rule.
llvm::Expected<RuleMatches> matchRules(const RuleRegistry &registry,
                                       ArrayRef<std::string> globs);

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_RULEGLOBS_H
