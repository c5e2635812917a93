// Ranges of 64-bit integers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_SUPPORT_INTERVAL_H
#define GUARD_SUPPORT_INTERVAL_H

#include "Guard/Support/Constraint.h"

namespace mlir::guard {

/// The integers from `lowest` to `highest`. Arithmetic covers every result that
/// does not overflow.
struct Interval {
  static Interval of(int64_t value) { return {value, value}; }
  static Interval ofExtents() { return {0, INT64_MAX}; }

  bool isEmpty() const { return lowest > highest; }
  bool isPoint() const { return lowest == highest; }
  bool contains(int64_t value) const {
    return lowest <= value && value <= highest;
  }
  Interval intersect(Interval other) const {
    return {std::max(lowest, other.lowest), std::min(highest, other.highest)};
  }
  /// `at least 1`, or `from 1 to 64`.
  std::string str() const;

  int64_t lowest = INT64_MIN, highest = INT64_MAX;
};

/// What `lhs kind rhs` can be, for any kind but `Named`.
Interval compute(Term::Kind kind, Interval lhs, Interval rhs);

/// Whether `actual relation bound` holds for all their values, or for none.
Verdict evaluate(Constraint::Relation relation, Interval actual,
                 Interval bound);

/// Covers every `actual` for which `actual relation bound` can hold.
Interval solve(Constraint::Relation relation, Interval bound);

/// The relation with its sides exchanged; nothing if there is none.
std::optional<Constraint::Relation> mirror(Constraint::Relation relation);

} // namespace mlir::guard

#endif // GUARD_SUPPORT_INTERVAL_H
