// The last net under a compiled model: whatever the rules have missed, it
// stays inside its buffers and does not trap.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_BOUNDS_H
#define GUARD_LIB_COMPILE_BOUNDS_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Puts guard ops around the memref ops that bufferization makes, linalg ops
/// on buffers and integer divisions, and in place of each cf.assert.
void insertBoundsChecks(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_BOUNDS_H
