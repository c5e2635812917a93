// One way through a pair of functions whose inputs are terms.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_TERMS_PATH_H
#define GUARD_LIB_SEMANTICS_TERMS_PATH_H

#include "Semantics/Array.h"
#include "Terms.h"

namespace mlir::guard::eval {

/// An element whose value counts only where it is not poison.
struct Guarded {
  Term value, poison;
};

/// Both functions take the same path: what one has decided holds for the other.
class Path {
public:
  struct Decision {
    Term condition;
    bool holds;
  };

  explicit Path(size_t capacity) : terms(capacity) {}

  Cell cellOf(Term value, Term poison);
  Cell cellOf(Term value);
  /// `cell` is symbolic.
  Guarded read(Cell cell);
  /// Any cell as a symbolic one.
  Cell lift(Cell cell, const Format &format);
  /// Makes its elements inputs, which are the same for the same `source`.
  void fill(const Array &array, uint64_t source, bool mayBePoison = false);

  /// Decides which of `cases` a symbolic integer is. Gives that, or a number
  /// that is none of them; or `cell` itself after too many decisions.
  Cell decide(Cell cell, const Format &format, ArrayRef<int64_t> cases);
  /// Turns to the next path. False after the last.
  bool backtrack();

  /// Notes a condition under which the run has undefined behaviour.
  void trapIf(Term condition);

  Terms terms;
  std::vector<Decision> decisions;
  std::vector<Term> traps;
  /// Conditions that leave only a value undefined, though lowered code may
  /// trap.
  std::vector<Term> faults;
  /// The term at which a run stopped, because it needed a number.
  Term steering;
  /// Whether an element was met that is neither a term nor surely a number.
  /// Nothing is then proved.
  bool isLost = false;
  /// Whether the run made up the shape of what an unknown op gives.
  bool hasChosenShape = false;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_TERMS_PATH_H
