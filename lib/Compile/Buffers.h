// What bufferization and deallocation need help with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_BUFFERS_H
#define GUARD_LIB_COMPILE_BUFFERS_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Gives each use of an empty, filled or splat tensor one of its own, made just
/// ahead of it. Bufferization takes cubic time over one that many ops share,
/// and would write each element of a splat into the model.
void unshareTensors(Operation *root);

/// The plain layout of a dynamic shape has dynamic strides, so bufferization
/// takes any slice to fit it. What reads the buffer then takes it for
/// contiguous.
void copyStridedCasts(Operation *root);

/// Frees each buffer that stays in its block after its last use. Upstream's
/// deallocation, which takes the rest, would wait for the end of the block.
void freeEarly(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_BUFFERS_H
