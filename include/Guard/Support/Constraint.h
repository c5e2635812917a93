// Relations between integers that hold, are violated, or are unknown.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_SUPPORT_CONSTRAINT_H
#define GUARD_SUPPORT_CONSTRAINT_H

#include "Guard/Support/Int.h"

namespace mlir::guard {

enum class Verdict : uint8_t { Holds, Violated, Unknown };

/// `actual relation bound`. The left side is the quantity under test, and the
/// one that a message blames.
struct Constraint {
  enum class Relation : uint8_t {
    Equal,
    NotEqual,
    AtLeast,
    AtMost,
    Above,
    Below,
    EqualOrOne,
    Broadcastable,
    MultipleOf,
  };

  Relation relation;
  Int actual, bound;

  Verdict evaluate() const {
    // No extent or offset that overflows can be legal, whatever it is held to.
    if (actual.overflowed() || bound.overflowed())
      return Verdict::Violated;
    if ((relation == Relation::EqualOrOne && actual.is(1)) ||
        (relation == Relation::Broadcastable && (actual.is(1) || bound.is(1))))
      return Verdict::Holds;
    if (!actual.isKnown() || !bound.isKnown())
      return Verdict::Unknown;
    return compare(*actual, *bound) ? Verdict::Holds : Verdict::Violated;
  }
  bool holds() const { return evaluate() == Verdict::Holds; }
  bool isViolated() const { return evaluate() == Verdict::Violated; }
  bool isAvailable() const {
    return actual.isAvailable() && bound.isAvailable();
  }

  /// Words a violation: `stride[0] is 0, but must be at least 1`. A side that
  /// is not known is shown as the text that is given for it.
  std::string describe(StringRef openActual = "?",
                       StringRef openBound = "?") const;

private:
  bool compare(int64_t a, int64_t b) const {
    switch (relation) {
    case Relation::Equal:
    case Relation::EqualOrOne:
    case Relation::Broadcastable:
      return a == b;
    case Relation::NotEqual:
      return a != b;
    case Relation::AtLeast:
      return a >= b;
    case Relation::AtMost:
      return a <= b;
    case Relation::Above:
      return a > b;
    case Relation::Below:
      return a < b;
    case Relation::MultipleOf:
      return b == 0 ? a == 0 : b == -1 || a % b == 0;
    }
    return true;
  }
};

inline Constraint operator==(Int actual, Int bound) {
  return {Constraint::Relation::Equal, actual, bound};
}
inline Constraint operator!=(Int actual, Int bound) {
  return {Constraint::Relation::NotEqual, actual, bound};
}
inline Constraint operator>=(Int actual, Int bound) {
  return {Constraint::Relation::AtLeast, actual, bound};
}
inline Constraint operator<=(Int actual, Int bound) {
  return {Constraint::Relation::AtMost, actual, bound};
}
inline Constraint operator>(Int actual, Int bound) {
  return {Constraint::Relation::Above, actual, bound};
}
inline Constraint operator<(Int actual, Int bound) {
  return {Constraint::Relation::Below, actual, bound};
}
/// `actual` is `bound`, or is 1 and stretches to it.
inline Constraint equalOrOne(Int actual, Int bound) {
  return {Constraint::Relation::EqualOrOne, actual, bound};
}
/// The two are equal, or either is 1.
inline Constraint broadcastable(Int actual, Int other) {
  return {Constraint::Relation::Broadcastable, actual, other};
}
inline Constraint multipleOf(Int actual, Int factor) {
  return {Constraint::Relation::MultipleOf, actual, factor};
}

} // namespace mlir::guard

#endif // GUARD_SUPPORT_CONSTRAINT_H
