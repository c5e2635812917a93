// The data in a quantized type.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_QUANTSCALES_H
#define GUARD_LIB_COMPAT_QUANTSCALES_H

#include "mlir/IR/Types.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace mlir::guard {

/// `type` with one and the same scale and zero point along its axis, if it is
/// quantized per axis.
Type withEqualScales(Type type);

struct UniformQuantization {
  /// An axis along which the parameters change: `count` times, each for `size`
  /// elements.
  struct Blocks {
    int64_t axis, size, count;
  };

  /// One for each combination of blocks, in row-major order.
  SmallVector<double> scales;
  SmallVector<int64_t> zeroPoints;
  SmallVector<Blocks> blocks;
  /// Of the stored integers.
  int64_t lowest = 0, highest = 0;
};
/// Nothing unless `element` is quantized uniformly.
std::optional<UniformQuantization> viewUniformQuantization(Type element);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_QUANTSCALES_H
