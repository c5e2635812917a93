// Makes poison that is used fail a check.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_POISON_H
#define GUARD_LIB_COMPILE_POISON_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::guard {

/// On a cast from a value and an i1, which says whether the value is poison.
constexpr StringLiteral kPoisonMark = "guard.poison";

/// Marks what scalar ops give, inside linalg or not. Run it before anything
/// folds them, and before TOSA is lowered to ops that only seem to make poison.
void markPoison(Operation *root);

/// Replaces the marks with checks. Run it once TOSA has been lowered.
void insertPoisonChecks(ModuleOp module);

bool isScalarArithmetic(Operation *op);

/// Replaces a named op with the linalg.generic that it stands for.
linalg::GenericOp generalize(linalg::LinalgOp op);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_POISON_H
