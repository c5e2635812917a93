// Makes sums fast and accurate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_SUMS_H
#define GUARD_LIB_COMPILE_SUMS_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// On tensors. What a matrix product or a convolution does to each factor, such
/// as taking off a zero point, moves ahead of it, so that `lowerContraction`
/// takes it. Any other long sum of floats is added up in f64.
void restateSums(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_SUMS_H
