// The dot product of every row with every filter: the core of matmul and of the
// convolutions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPS_DOTPRODUCTS_H
#define GUARD_LIB_SEMANTICS_OPS_DOTPRODUCTS_H

#include "Families.h"

namespace mlir::guard::eval {

struct DotProducts {
  /// Points `terms` at the `depth` elements of a row or filter. Null stands for
  /// padding, which contributes nothing.
  using Gather = function_ref<void(int64_t, MutableArrayRef<const Cell *>)>;

  int64_t rows = 0, filters = 0, depth = 0;
  Format accumulator;
  int64_t rowZero = 0, filterZero = 0;
  /// One per filter, one for all, or none.
  ArrayRef<Cell> biases;
  /// A product goes to `output[row * rowStride + filter]`.
  Cell *output = nullptr;
  int64_t rowStride = 0;

  /// Whether an operand holds terms.
  bool isSymbolic = false;

  /// In the format of the step's result.
  bool compute(Step &s, Gather gatherRow, Gather gatherFilter) const;
};

/// The terms of a row whose elements lie `stride` apart.
inline void gatherStrided(const Array &array, int64_t start, int64_t stride,
                          MutableArrayRef<const Cell *> terms) {
  for (const Cell *&term : terms) {
    term = &array[start];
    start += stride;
  }
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPS_DOTPRODUCTS_H
