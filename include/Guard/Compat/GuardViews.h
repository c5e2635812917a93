// Views of the ops of the guard dialect, for the layers above it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_GUARDVIEWS_H
#define GUARD_COMPAT_GUARDVIEWS_H

#include "Guard/Compat/OpKind.h"
#include "Guard/Support/Constraint.h"

namespace mlir::guard {

constexpr OpKind kChecks[] = {OpKind::GuardBroadcastable, OpKind::GuardEqual,
                              OpKind::GuardInRange, OpKind::GuardRequire};

constexpr bool isCheck(OpKind kind) {
  return kind >= OpKind::GuardBroadcastable && kind <= OpKind::GuardRequire;
}

/// Whether a check can compare and report values of this type.
bool isCheckableScalar(Type type);

/// `actual relation bound`, where a null bound is 0.
struct Condition {
  Constraint::Relation relation;
  Value actual, bound;
};

struct CheckView {
  /// The check passes if all of them hold.
  SmallVector<Condition, 2> conditions;
  ValueRange reported;
  /// `protects` may be empty.
  StringRef message, rule, protects;

  /// The message after the name of the protected op, with `valueOf` each of the
  /// reported values.
  std::string describe(function_ref<Int(Value)> valueOf) const;
};
CheckView viewCheck(Operation *op, OpKind kind);

} // namespace mlir::guard

#endif // GUARD_COMPAT_GUARDVIEWS_H
