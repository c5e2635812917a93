// Hands matrix products and convolutions to the runtime.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_CONTRACTION_H
#define GUARD_LIB_COMPILE_CONTRACTION_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::guard {

/// What the op adds to its one output in each iteration. Null if it does
/// anything else with that.
Value termOf(linalg::LinalgOp op);

/// Whether it may add more terms into one element than keep their accuracy.
bool isLongSum(linalg::LinalgOp op);

/// Whether the runtime can do the op's loops with a product of these two inputs
/// in them, and would be faster.
bool suitsRuntime(linalg::LinalgOp op, OpOperand *lhs, OpOperand *rhs);

/// Replaces an op on buffers with a call, if it is a plain sum of products of
/// f32, f64 or i32 that suits the runtime. The call takes stack space.
void lowerContraction(linalg::LinalgOp op, SymbolTable &symbols);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_CONTRACTION_H
