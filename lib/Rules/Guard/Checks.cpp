// The checks of the guard dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/GuardViews.h"
#include "Rules/Families.h"
#include "Support/Text.h"

namespace mlir::guard {
namespace {

void checkCanPass(OpCheck &c) {
  CheckView view = viewCheck(c.op, c.kind);
  auto isRefuted = [&](const Condition &condition) {
    return c.isRefuted(
        {condition.relation, c.scalar(condition.actual, "value"),
         condition.bound ? c.scalar(condition.bound, "bound") : Int(0)});
  };
  if (llvm::none_of(view.conditions, isRefuted))
    return;
  c.fail("always fails: {0}",
         view.describe([&](Value value) { return c.scalar(value, ""); }));
  c.noteAt(nullptr, "it is a check of " + printable(view.rule));
}

} // namespace

void addCheckRules(RuleRegistry &rules) {
  rules.addUndefined("guard-check-fails")
      .on(kChecks)
      .summary("A run-time check is known to fail.")
      .explanation("Inlining, shape inference or folding can decide a check "
                   "that was open when it was made.")
      .fix("correct the shapes or values that reach the check")
      .check(checkCanPass);
}

} // namespace mlir::guard
