// Tells whether a pass changed anything.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_FINGERPRINT_H
#define GUARD_LIB_SUPPORT_FINGERPRINT_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Like OperationFingerPrint, whose SHA-1 would cost as much as the checks that
/// it saves.
llvm::hash_code fingerprint(Operation *root);

/// Calls `visit` on the outermost ops under `root` that may compute something,
/// and that no function of a known kind holds.
void forEachOpOutsideFunctions(Operation *root,
                               function_ref<void(Operation *)> visit);

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_FINGERPRINT_H
