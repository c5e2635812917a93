// From the LLVM dialect to a shared object with the interface of
// Guard-c/Model.h. Only tools link this.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_SHAREDOBJECT_H
#define GUARD_LIB_COMPILE_SHAREDOBJECT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir::guard {

void addTranslationsToLLVM(DialectRegistry &registry);

/// The module must have been through `prepareEntries` before it was lowered.
/// Its weights are used up. An existing file is replaced at once, or not at
/// all.
llvm::Error writeSharedObject(ModuleOp module, StringRef path);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_SHAREDOBJECT_H
