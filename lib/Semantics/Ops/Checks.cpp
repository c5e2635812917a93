// The guard dialect. A run ends at a check that fails.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Guard/Compat/GuardViews.h"

namespace mlir::guard::eval {

namespace {

bool check(Step &s) {
  for (const Array &operand : s.operands)
    if (!s.requireKnown(operand[0]))
      return false;
  auto valueOf = [&](Value value) -> Int {
    return value ? s.interpreter.valueOf(value)[0].integer : 0;
  };
  CheckView view = viewCheck(s.op, s.kind);
  for (auto [relation, actual, bound] : view.conditions)
    if (!Constraint{relation, valueOf(actual), valueOf(bound)}.holds())
      return s.interpreter.stop(Outcome::Kind::Refused,
                                "a check of " + view.rule +
                                    " fails: " + view.describe(valueOf));
  return s.addScalar(Cell::ofInteger(1));
}

bool after(Step &s) { return s.addResult(s[0]); }

} // namespace

void addCheckOps(Handlers &handlers) {
  for (OpKind kind : kChecks)
    handlers.add({kind}, check);
  handlers.add({OpKind::GuardAfter}, after);
}

} // namespace mlir::guard::eval
