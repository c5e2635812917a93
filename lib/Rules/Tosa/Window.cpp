// A window that slides along one axis, as in convolution and pooling.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Window.h"

#include "Rules/Families.h"

namespace mlir::guard {

Window windowOf(OpCheck &c, int64_t axis, Type input, Type weight) {
  auto make = [&](const auto &view, Int span) -> Window {
    IntList pad = c.list(view.pad);
    return {extentOf(input, axis + 1), pad[2 * axis], pad[(2 * axis) + 1], span,
            c.list(view.stride)[axis]};
  };
  if (llvm::is_contained(kPools, c.kind)) {
    PoolView view = viewPool(c.op, c.kind);
    return make(view, c.list(view.kernel)[axis]);
  }
  ConvView view = viewConv(c.op, c.kind);
  Int kernel =
      extentOf(weight, c.kind == OpKind::DepthwiseConv2D ? axis : axis + 1);
  return make(view, (kernel - 1) * c.list(view.dilation)[axis] + 1);
}

} // namespace mlir::guard
