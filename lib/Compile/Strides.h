// Keeps a slice from passing for a contiguous buffer.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_STRIDES_H
#define GUARD_LIB_COMPILE_STRIDES_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Puts a copy in the place of each cast from a strided layout to the plain
/// one. Run it before buffers are given their deallocations.
void copyStridedCasts(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_STRIDES_H
