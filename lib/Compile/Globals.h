// Constants and variables at the top of a module.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_GLOBALS_H
#define GUARD_LIB_COMPILE_GLOBALS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard {

/// Puts the value of each constant global where it is read.
void inlineConstantGlobals(ModuleOp module);

/// Makes a buffer of each mutable ml_program.global, which must have a static
/// shape and signless elements. Returns whether there are any.
bool lowerVariables(ModuleOp module);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_GLOBALS_H
