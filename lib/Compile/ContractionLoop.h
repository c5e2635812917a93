// What compiled code tells the runtime of a matrix product or a convolution.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_CONTRACTIONLOOP_H
#define GUARD_LIB_COMPILE_CONTRACTIONLOOP_H

#include <cstdint>

namespace mlir::guard {

/// By the operands that a loop moves in. `Lhs` and `Rhs` move in that factor
/// and the result, `Batch` in all three, and `Sum` not in the result.
enum class LoopRole : uint8_t { Lhs, Rhs, Batch, Sum };

/// One loop around `result += lhs * rhs`. Strides count elements, and wrap.
struct ContractionLoop {
  uint64_t role, count, lhsStride, rhsStride, resultStride;
};

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_CONTRACTIONLOOP_H
