// What must be done ahead of the upstream passes that would get it wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_LOWERING_PREPARATION_H
#define GUARD_LIB_LOWERING_PREPARATION_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Bufferization takes a select between whole tensors for an elementwise one,
/// and so gives it the extents of the first.
void branchOnScalarSelects(Operation *root);

/// The lowering to LLVM takes a rounding mode for a hint. Folds and lowerings
/// of index.ceildivs and affine ceildiv negate the dividend, which may
/// overflow.
void restateRounding(Operation *root);

/// linalg.softmax, and the powers of the math dialect with integer exponents.
void expandOps(Operation *root);

/// The lowering to LLVM takes log1p(x) as log(1 + x) and expm1 likewise, and on
/// some releases overflows in a division that rounds up or down.
LogicalResult lowerDelicateArithmetic(Operation *module);

} // namespace mlir::guard

#endif // GUARD_LIB_LOWERING_PREPARATION_H
