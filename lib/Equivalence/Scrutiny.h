// Follows up a verdict of "same": with a proof, or with inputs that are aimed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_SCRUTINY_H
#define GUARD_LIB_EQUIVALENCE_SCRUTINY_H

#include "Equivalence/Proof/Prover.h"

namespace mlir::guard::eval {

/// Gives a difference, or `same` with a proof or the reason why there is none.
/// `after` has been run on the plan's reference. `work` grows by what it takes.
ValueVerdict scrutinize(ValueVerdict same, const ProofPlan &plan, Runner &after,
                        const ValueOptions &options, CompareOptions how,
                        uint64_t &work);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_SCRUTINY_H
