// Robust mode, from the side of the process that holds the input.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_SUPERVISOR_H
#define GUARD_LIB_ROBUST_SUPERVISOR_H

#include "Monitor.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

/// Runs `pipeline` on `root`, which must be top-level, in a child process.
/// Emits all diagnostics, and on success gives `root` the result, unless it is
/// only a trial. `earlier` spares the first attempt, if the caller has made it.
LogicalResult
runSupervised(Operation *root, const OpPassManager &pipeline,
              const PassChecks &checks,
              const std::optional<FailedAttempt> &earlier = std::nullopt);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_SUPERVISOR_H
