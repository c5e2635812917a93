// The data in a quantized type.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_QUANTSCALES_H
#define GUARD_LIB_COMPAT_QUANTSCALES_H

#include "mlir/IR/Types.h"

namespace mlir::guard {

/// `type` with one and the same scale and zero point along its axis, if it is
/// quantized per axis.
Type withEqualScales(Type type);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_QUANTSCALES_H
