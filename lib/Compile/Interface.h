// What joins the lowered functions to the C interface.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_INTERFACE_H
#define GUARD_LIB_COMPILE_INTERFACE_H

#include "Entries.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::guard {

/// Defines guardModel, and the `body` of each entry's GuardFunction. `source`
/// is what `module` was translated from.
void addInterface(llvm::Module &module, ModuleOp source);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_INTERFACE_H
