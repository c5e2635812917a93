// The plain layout of a dynamic shape has dynamic strides, so bufferization
// takes any slice to fit it. What reads the buffer then takes it for
// contiguous.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Strides.h"

#include "Compat/Create.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::guard {

void copyStridedCasts(Operation *root) {
  root->walk([](memref::CastOp cast) {
    auto from = dyn_cast<MemRefType>(cast.getSource().getType());
    auto to = dyn_cast<MemRefType>(cast.getType());
    if (!from || !to || from.getLayout().isIdentity() ||
        !to.getLayout().isIdentity())
      return;
    OpBuilder builder(cast);
    Location location = cast.getLoc();
    Value copy = create<memref::AllocOp>(
        builder, location,
        memref::getMixedSizes(builder, location, cast.getSource()),
        from.getElementType());
    create<memref::CopyOp>(builder, location, cast.getSource(), copy);
    cast->setOperand(0, copy);
  });
}

} // namespace mlir::guard
