// Runs two functions on terms, to prove that they are the same.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_PROOF_PROVER_H
#define GUARD_LIB_EQUIVALENCE_PROOF_PROVER_H

#include "Equivalence/Runner.h"
#include "Solver.h"

namespace mlir::guard::eval {

struct ProofAttempt {
  std::optional<Proof> proof;
  /// Why there is none.
  std::string obstacle;
  /// Inputs that may show a difference. Only a run can tell.
  std::vector<Sample> counterexamples;
  uint64_t work = 0;
};

struct ProofPlan {
  /// Its samples give the shapes, and the integers that steer.
  const Runs &reference;
  const Runner &before, &after;
  Solver &solver;
  uint64_t maxWork;
  /// As in `CompareOptions`.
  bool isPiece;
};

ProofAttempt prove(const ProofPlan &plan, ArrayRef<Sample> moreSamples);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_PROOF_PROVER_H
