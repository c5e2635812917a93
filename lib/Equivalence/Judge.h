// Decides whether a function gave what its reference gave.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_JUDGE_H
#define GUARD_LIB_EQUIVALENCE_JUDGE_H

#include "Runner.h"

namespace mlir::guard::eval {

/// `outcomes` are those of `after` for the samples of `reference`. Their events
/// are put in the reference's order, as far as that is open.
ValueVerdict judge(const Runs &reference, const Runner &before,
                   const Runner &after, MutableArrayRef<Outcome> outcomes,
                   CompareOptions how);

/// A difference that shows without running: a result type that the reference's
/// values do not fit.
std::optional<ValueVerdict> findMisfitResult(const Runs &reference,
                                             FunctionType signature);

inline ValueVerdict notChecked(const Twine &reason,
                               std::vector<std::string> notes = {}) {
  return {ValueVerdict::Kind::NotChecked, reason.str(), std::move(notes)};
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_JUDGE_H
