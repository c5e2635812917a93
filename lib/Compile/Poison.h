// Makes poison that is used fail a check.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_POISON_H
#define GUARD_LIB_COMPILE_POISON_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// For scalar ops, inside linalg or not. Run it before anything folds them.
void insertPoisonChecks(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_POISON_H
