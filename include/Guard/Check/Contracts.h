// Takes the checks in the IR as facts, for the ops that they dominate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_CHECK_CONTRACTS_H
#define GUARD_CHECK_CONTRACTS_H

#include "Guard/Check/Facts.h"
#include "Guard/Support/Interval.h"

namespace mlir::guard {

/// Calls `visit` on each block whose ops, as far as they come earlier in the
/// IR, all execute before an op of `block`, until it returns true.
bool anyDominatingBlock(Block *block, function_ref<bool(Block *)> visit);

/// A check bounds an extent or a scalar. Where it leaves one value, that goes
/// into the facts, and flows on with them.
class Contracts {
public:
  explicit Contracts(Facts &facts) : facts(facts) {}

  /// Forgets the checks that do not dominate `op`, the next of a walk in order.
  /// Null ends the walk.
  void moveTo(Operation *op) {
    if (LLVM_UNLIKELY(!changes.empty()))
      retract(op);
  }
  void assume(Operation *check, OpKind kind);

  bool boundAnOperandOf(Operation *op) const {
    return LLVM_UNLIKELY(!changes.empty()) && anyIsBounded(op->getOperands());
  }
  /// These three tell something only about traced values.
  Interval boundsOf(Int value, unsigned depth = 0) const;
  bool refute(const Constraint &constraint) const;
  /// A check that bounds what `value` was computed from; may be null.
  Operation *findBehind(Int value) const;

private:
  /// A tensor and a dimension, or a scalar and `kScalar`.
  using Subject = std::pair<Value, int64_t>;
  static constexpr int64_t kScalar = -1;

  struct Bound {
    Interval range;
    Operation *check = nullptr;
  };
  /// What one check replaced.
  struct Change {
    Operation *check;
    Subject subject;
    Bound bound;
    SmallVector<std::pair<Value, ValueFacts>, 2> facts;
  };

  Value sourceOf(Value value) const;
  Subject subjectOf(Value scalar) const;
  Bound lookup(Subject subject) const;
  Bound lookup(const Measure &measure) const;
  Interval boundsOfScalar(Value scalar) const;
  bool anyIsBounded(ValueRange values) const;
  void narrow(Operation *check, Value scalar, Interval range);
  void retract(Operation *op);

  Facts &facts;
  llvm::DenseMap<Value, llvm::SmallDenseMap<int64_t, Bound, 2>> bounds;
  std::vector<Change> changes;
};

} // namespace mlir::guard

#endif // GUARD_CHECK_CONTRACTS_H
