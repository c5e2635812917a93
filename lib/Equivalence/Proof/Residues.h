// Evaluates terms modulo a large prime, at one random point.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_PROOF_RESIDUES_H
#define GUARD_LIB_EQUIVALENCE_PROOF_RESIDUES_H

#include "Semantics/Terms/Terms.h"

namespace mlir::guard::eval {

/// Sums and products that are equal as polynomials have one residue. Others
/// have one by a chance of their degree in 2^64 (Schwartz and Zippel). Any
/// other op is a random function of its operands' residues.
class Residues {
public:
  /// Integers are a ring in any case. Floats are one only `overTheReals`.
  Residues(const Terms &terms, bool overTheReals)
      : terms(terms), overTheReals(overTheReals) {}

  /// Takes an input for 0. Before anything is asked.
  void setToZero(Term input) { known[input.key()] = 0; }
  bool areEqual(Term a, Term b) { return of(a) == of(b); }
  /// How many terms have been evaluated.
  size_t size() const { return known.size(); }

private:
  uint64_t of(Term term);
  uint64_t compute(Term term) const;

  const Terms &terms;
  bool overTheReals;
  llvm::DenseMap<uint64_t, uint64_t> known;
};

/// A few inputs such that the two still differ over the reals while all others
/// are 0. Empty if there are none, or it would take too long to find them.
std::vector<Term> findSupport(const Terms &terms, Term a, Term b);

/// The inputs under `roots`, each once.
std::vector<Term> findInputs(const Terms &terms, ArrayRef<Term> roots);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_PROOF_RESIDUES_H
