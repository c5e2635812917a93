// Decides which claims need no check of their own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DIALECT_INSERTION_PROVER_H
#define GUARD_LIB_DIALECT_INSERTION_PROVER_H

#include "Guard/Compat/GuardViews.h"
#include "Quantity.h"

namespace mlir::guard {

/// `actual relation bound`
struct Claim {
  Constraint::Relation relation;
  Quantity actual, bound;
};

/// Decides `claim` from its formulas alone, and leaves overflow aside. It need
/// not hold where one of `exemptions` does.
Verdict decide(const Claim &claim, ArrayRef<Claim> exemptions = {});

/// The checks that a walk in order has passed. Each query gives the result of a
/// check that has passed before any op that is now added to `block`, or null.
class EarlierChecks {
public:
  void add(const Claim &claim, Value passed);
  void add(const Condition &condition, Value passed);

  /// A check against a constant that is at least as strict.
  Value findImplying(const Claim &claim, Block *block) const;
  Value findSame(const Condition &condition, Block *block) const;

private:
  struct Bound {
    Interval range;
    Value passed;
  };
  /// Of `factor * node`.
  llvm::DenseMap<std::tuple<Block *, const Node *, int64_t>,
                 SmallVector<Bound, 2>>
      bounds;
  llvm::DenseMap<std::tuple<Block *, Constraint::Relation, Value, Value>, Value>
      conditions;
};

} // namespace mlir::guard

#endif // GUARD_LIB_DIALECT_INSERTION_PROVER_H
