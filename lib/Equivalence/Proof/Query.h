// A question for the solver, and the ways to put it to Z3.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_PROOF_QUERY_H
#define GUARD_LIB_EQUIVALENCE_PROOF_QUERY_H

#include "Semantics/Terms/Terms.h"

#include <z3.h>

namespace mlir::guard::eval {

/// The terms of some conditions, each after its operands.
struct Query {
  Query(const Terms &terms, ArrayRef<Term> conditions);

  /// Of `made`, which has one for each of `order`. Null for no term.
  Z3_ast find(ArrayRef<Z3_ast> made, Term term) const {
    return term ? made[positions.lookup(term.key())] : nullptr;
  }

  const Terms &terms;
  std::vector<Term> order;
  llvm::DenseMap<uint64_t, size_t> positions;
  /// It does not hang on what the inputs are called.
  uint64_t hash = 0;
  /// If so, Z3 could not even take it in quickly, and `order` is cut short.
  bool isTooLarge = false;
  /// Roughly, once it is a circuit.
  size_t gates = 0;
  size_t inputs = 0;
  bool hasFloats = false;
  /// Products and quotients of many bits.
  size_t wideProducts = 0;
};

/// A float is held as a signed number that grows with it, so that -0 is -1 and
/// the NaNs lie beyond the infinities. This also turns such a number back.
inline uint64_t rankOf(uint64_t bits) {
  return static_cast<int64_t>(bits) < 0 ? bits ^ INT64_MAX : bits;
}

/// Each gives one expression for each of `query.order`, and 0 for false.
std::vector<Z3_ast> encodeAsBits(Z3_context z, const Query &query);
/// As signed numbers. Empty unless all is linear arithmetic, which Z3 decides
/// far more quickly than a multiplier's gates.
std::vector<Z3_ast> encodeAsNumbers(Z3_context z, const Query &query);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_PROOF_QUERY_H
