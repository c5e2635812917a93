// A window that slides along one axis, as in convolution and pooling.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_TOSA_WINDOW_H
#define GUARD_LIB_RULES_TOSA_WINDOW_H

#include "Guard/Check/OpCheck.h"

namespace mlir::guard {

struct Window {
  Int input, before, after, span, stride;

  Int padded() const { return input + before + after; }
  /// How far the window can move.
  Int travel() const { return padded() - span; }
  /// Rounded down: the specification wants no remainder, but frontends leave
  /// one and MLIR handles it.
  Int outputExtent() const { return floorDiv(travel(), stride) + 1; }

  bool requireFits(OpCheck &c) const {
    if (c.require(padded() >= span,
                  "has a window larger than its padded input"))
      return true;
    c.fix("pad the input more, or shrink the kernel");
    return false;
  }
  void requireExactStride(OpCheck &c) const {
    c.require(multipleOf(travel(), stride), "leaves part of its input unused");
  }
};

/// The window of a convolution or pooling on one axis. `input` and `weight` are
/// the types to take the extents from.
Window windowOf(OpCheck &c, int64_t axis, Type input, Type weight);

/// `accumulator` may be null.
inline void requireAccumulator(OpCheck &c, Type accumulator,
                               const Tensor &input) {
  if (!accumulator || isa<FloatType>(accumulator) == input.isFloat())
    return;
  c.fail("accumulates {0} in {1}", input.element, accumulator);
  c.fix("set acc_type to i32 for integers, and to f32 for floats");
}

} // namespace mlir::guard

#endif // GUARD_LIB_RULES_TOSA_WINDOW_H
