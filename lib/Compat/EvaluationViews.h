// What only running an op needs to know of it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_EVALUATIONVIEWS_H
#define GUARD_LIB_COMPAT_EVALUATIONVIEWS_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace mlir::guard {

enum class ScaleRounding : uint8_t { Single, Double, Inexact };
/// Of rescale and apply_scale.
ScaleRounding viewScaleRounding(Operation *op);

/// Whether a rescale has an unsigned element type that its flags call signed.
bool rescaleContradictsItsTypes(Operation *op);

/// Of fft2d.
bool viewFftIsInverse(Operation *op);

/// Whether this is !tosa.mxint8: a byte that counts sixty-fourths.
bool isMxInt8(Type element);

/// False if its layout is not one of strides.
bool viewStrides(MemRefType type, SmallVectorImpl<int64_t> &strides,
                 int64_t &offset);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_EVALUATIONVIEWS_H
