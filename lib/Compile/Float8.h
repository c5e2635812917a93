// Floats of 8 bits, which LLVM does not have.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_FLOAT8_H
#define GUARD_LIB_COMPILE_FLOAT8_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard {

/// Takes scalar code on buffers. f8E4M3FN and f8E5M2 become bytes, and each op
/// on them computes in f64 and rounds its result.
void lowerFloat8(ModuleOp module);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_FLOAT8_H
