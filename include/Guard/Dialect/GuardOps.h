// The ops of the guard dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_DIALECT_GUARDOPS_H
#define GUARD_DIALECT_GUARDOPS_H

#include "Guard/Compat/GuardViews.h"
#include "Guard/Dialect/GuardDialect.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::guard::detail {
LogicalResult verifyCheck(Operation *op);
} // namespace mlir::guard::detail

#include "Guard/Dialect/CheckOpInterface.h.inc"

#define GET_OP_CLASSES
#include "Guard/Dialect/GuardOps.h.inc"

namespace mlir::guard {

/// Erases a check that has been lowered, and each guard.after that waits for
/// no other. Any other user of its result gets the constant true.
void eraseCheck(RewriterBase &rewriter, CheckOpInterface check);

} // namespace mlir::guard

#endif // GUARD_DIALECT_GUARDOPS_H
