// Turns what the rules leave to run time into guard ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DIALECT_INSERTCHECKS_H
#define GUARD_LIB_DIALECT_INSERTCHECKS_H

#include "Check/RuleSelection.h"
#include "Support/Finding.h"

namespace mlir::guard {

struct InsertionOptions {
  /// Whether to check elements and scalars as well as extents.
  bool values = true;
};

/// Protects every op in `root`, and makes 0 broadcast with 1 come out empty.
/// Returns the faults that need no run to be found. The guard, arith, scf and
/// tensor dialects must be loaded.
std::vector<Finding> insertChecks(Operation *root,
                                  const RuleSelection &selection,
                                  const InsertionOptions &options);

} // namespace mlir::guard

#endif // GUARD_LIB_DIALECT_INSERTCHECKS_H
