// The specification's table of element types, where MLIR installs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_COMPLIANCE_H
#define GUARD_LIB_COMPAT_COMPLIANCE_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Whether a profile or an extension lists the element types of a verified op,
/// signs aside. None may be quantized. Nothing if this release has no table.
std::optional<bool> hasListedElementTypes(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_COMPLIANCE_H
