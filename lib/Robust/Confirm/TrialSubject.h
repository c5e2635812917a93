// The IR of a trial, as the child that holds it cuts it down.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CONFIRM_TRIALSUBJECT_H
#define GUARD_LIB_ROBUST_CONFIRM_TRIALSUBJECT_H

#include "mlir/IR/BuiltinOps.h"

#include <vector>

namespace mlir::guard {

/// Gives each op a location of its own, so that what a pass makes of it can be
/// traced back. The numbers hold in a child too.
class OpNumbers {
public:
  explicit OpNumbers(Operation *root);
  /// In the child.
  void apply() const;
  /// Null for any other location.
  Operation *lookup(Location location) const;

private:
  std::vector<Operation *> ops;
};

/// In the child: a top-level module of the ops of `root` that hold one of
/// `wanted`, with all that they refer to or are used by.
ModuleOp isolateFunctions(Operation *root, ArrayRef<Operation *> wanted);

/// Takes about half of the functions out of `module`, of those that have no tie
/// to the others. Gives none if all are tied.
std::vector<Operation *> splitOffFunctions(ModuleOp module);

/// Puts an op that no pass knows in the place of each of `ops`, so that the
/// next trial gets past them. If that leaves no valid IR, drops their
/// functions.
void setAside(ModuleOp module, ArrayRef<Operation *> ops);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CONFIRM_TRIALSUBJECT_H
