// Questions about element types that see through quantized types.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_ELEMENTTYPES_H
#define GUARD_LIB_COMPAT_ELEMENTTYPES_H

#include "mlir/IR/Types.h"

namespace mlir::guard {

bool isQuantized(Type element);

/// The integer type that stores a quantized type; any other type itself.
Type storageTypeOf(Type element);

/// Whether values of this type, quantized or not, are read as unsigned.
bool isUnsignedElement(Type element);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_ELEMENTTYPES_H
