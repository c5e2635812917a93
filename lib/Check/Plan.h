// What the rules leave to run time.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_PLAN_H
#define GUARD_LIB_CHECK_PLAN_H

#include "Guard/Check/Rule.h"
#include "Guard/Support/Constraint.h"

namespace mlir::guard {

/// A constraint that must hold at run time, unless one of `exemptions` does.
/// Every side of them is available.
struct Obligation {
  const Rule *rule;
  /// The fault, as a predicate of the op.
  const char *what;
  Constraint constraint;
  SmallVector<Constraint, 2> exemptions;
};

/// What remains to be checked ahead of one op.
struct Plan {
  /// The op breaks `rule` if it ever executes.
  struct Fault {
    const Rule *rule;
    std::string message;
  };
  /// The extents that `result` has if the obligations are met.
  struct ResultShape {
    Value result;
    SmallVector<Int, 6> extents;
  };

  Plan(Operation *op, OpKind kind) : op(op), kind(kind), trace(op) {}

  Operation *op;
  OpKind kind;
  /// Owns the terms of everything below.
  Trace trace;
  /// One may rely on those before it.
  std::vector<Obligation> obligations;
  std::vector<Fault> faults;
  std::vector<ResultShape> results;
};

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_PLAN_H
