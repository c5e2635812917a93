// Lowers the guard dialect away.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DIALECT_LOWERCHECKS_H
#define GUARD_LIB_DIALECT_LOWERCHECKS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard {

/// The functions of Guard-c/Runtime.h that lowered checks call.
constexpr StringLiteral kNoteFunction = "guardNote";
constexpr StringLiteral kFailFunction = "guardFail";

enum class FailureMode : uint8_t {
  /// Call the runtime, which makes the entry function return a status.
  Status,
  /// cf.assert, whose message has no actual values.
  Assert,
};

/// Works on tensors and on buffers, and in a region of any op.
LogicalResult lowerChecks(ModuleOp module, FailureMode mode);

/// Adds the dialects whose ops `lowerChecks` makes.
void addLoweredCheckDialects(DialectRegistry &registry);

} // namespace mlir::guard

#endif // GUARD_LIB_DIALECT_LOWERCHECKS_H
