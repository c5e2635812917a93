// The registry as text: --list-rules, --explain and docs/rules.md.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REPORT_CATALOGUE_H
#define GUARD_LIB_REPORT_CATALOGUE_H

#include "Guard/Check/Rule.h"

namespace mlir::guard {

/// One line per rule.
void printRuleList(const RuleRegistry &registry, raw_ostream &os);

void printRuleExplanation(const Rule &rule, raw_ostream &os);

/// The same on every release.
void printRuleCatalogue(const RuleRegistry &registry, raw_ostream &os);

void printRuleJson(const RuleRegistry &registry, raw_ostream &os);

} // namespace mlir::guard

#endif // GUARD_LIB_REPORT_CATALOGUE_H
