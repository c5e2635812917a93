// Asks Z3 whether some input makes conditions true.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_PROOF_SOLVER_H
#define GUARD_LIB_EQUIVALENCE_PROOF_SOLVER_H

#include "Semantics/Terms/Terms.h"

#include "llvm/ADT/DenseSet.h"

struct _Z3_context; // NOLINT(bugprone-reserved-identifier)

namespace mlir::guard::eval {

struct Query;

/// The values of some inputs. That of a float need not be one of its format.
using Assignment = std::vector<std::pair<Term, Cell>>;

/// Integers mean what they do in the evaluator. Of floats it knows the order,
/// the sign and NaN; their arithmetic is just some functions.
class Solver {
public:
  enum class Answer : uint8_t { Unknown, Impossible, Possible };

  Solver() = default;
  Solver(const Solver &) = delete;
  ~Solver();

  /// `steps` is what is left of Z3's own count, which does not hang on the
  /// machine or its load. `model` is set if they are possible.
  Answer solve(const Terms &terms, ArrayRef<Term> conditions, uint64_t &steps,
               Assignment &model);

  /// One attempt, of those that `solve` makes.
  enum class Theory : uint8_t { Bits, Numbers };
  Answer solveAs(Theory theory, const Query &query, ArrayRef<Term> conditions,
                 uint64_t &steps, Assignment &model);

private:
  /// Made on first use, which takes some milliseconds.
  _Z3_context *context = nullptr;
  uint64_t stepsTaken = 0;
  /// The hashes of queries, whatever their inputs are called.
  llvm::DenseSet<uint64_t> impossible;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_PROOF_SOLVER_H
