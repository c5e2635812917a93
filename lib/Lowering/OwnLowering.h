// The TOSA ops that Guard lowers by itself, since MLIR's lowering of them is
// wrong for values that any input may hold.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_LOWERING_OWNLOWERING_H
#define GUARD_LIB_LOWERING_OWNLOWERING_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Quantized and unsigned types stay in signatures, behind casts that keep the
/// bits.
void makeElementsPlain(Operation *root);
/// Lowers or restates each such op.
void lowerDoubtfulOps(Operation *root);

/// Takes them off with ops of their own, where they are not constants.
void spellZeroPointsOut(Operation *op);

/// Whether the op takes a shape that shape ops compute, and is not one of them.
bool hasComputedShape(Operation *op);
/// Gives it constants for those. If they are not static, replaces it and
/// returns true. The module need not have been verified.
bool lowerComputedShapes(Operation *op);
void eraseUnusedShapes(Operation *root);

/// Each replaces the op with linalg and returns true, or leaves it as it is.
/// Float argmax, max_pool2d, reduce_max and reduce_min.
bool lowerExtreme(Operation *op);
/// Integer negate, a cast of floats to integers, and unusual rescales.
bool lowerConversion(Operation *op);
/// A resize whose parameters are constants.
bool lowerResize(Operation *op);
/// A transpose_conv2d of floats.
bool lowerTransposeConv(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_LOWERING_OWNLOWERING_H
