// Decides, element by element, that the new function refines the old on one
// path.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_PROOF_REFINEMENT_H
#define GUARD_LIB_EQUIVALENCE_PROOF_REFINEMENT_H

#include "Residues.h"
#include "Semantics/Terms/Path.h"
#include "Solver.h"

namespace mlir::guard::eval {

/// What stands in the way of a proof.
struct Obstacle {
  std::string reason;
  /// May be empty. The solver's guess at an input that shows a difference.
  Assignment model = {};
  /// May be empty. Inputs that may show one while all others are 0.
  std::vector<Term> support = {};
};

/// Tries the cheapest first: equal terms, their residues, and then the solver.
/// A function that returns false has set `obstacle`.
class Refinement {
public:
  struct Leeway {
    bool overTheReals;
    /// Not where further ops take the result, and may tell them apart.
    bool zerosAreEqual;
  };

  /// `oldTraps` say which inputs do not count.
  Refinement(Path &path, std::vector<Term> oldTraps, Solver &solver,
             uint64_t &solverSteps, Leeway leeway);

  /// Whether no input that the old function is defined for meets `condition`.
  bool excludes(Term condition);
  bool refines(const Array &old, const Array &now);

  Obstacle obstacle;
  bool hasUsedReals = false;
  /// Whether an element hangs on an input.
  bool hasMetInput = false;

private:
  bool refines(const Format &format, Cell old, Cell now);
  bool refines(Guarded old, Guarded now);
  bool haveOneResidue(Term old, Term now);
  bool impliesPlainly(Term premise, Term conclusion);
  Term differ(Term a, Term b);
  std::vector<Term> findAssumptions(Term condition);

  Path &path;
  Terms &terms = path.terms;
  std::vector<Term> oldTraps;
  Solver &solver;
  uint64_t &solverSteps;
  Leeway leeway;
  Residues exact{terms, false}, real{terms, true};
  llvm::DenseSet<uint64_t> trapKeys;
  llvm::DenseMap<uint64_t, SmallVector<Term, 1>> trapsByInput;
  /// Pairs of nodes, and how far apart, that need no assumption.
  llvm::DenseSet<std::tuple<uint32_t, uint32_t, int32_t>> settled;
  bool hasAssumed = false;
  /// Of the conditions that were taken apart.
  size_t visited = 0;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_PROOF_REFINEMENT_H
