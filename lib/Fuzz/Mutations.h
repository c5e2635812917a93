// Changes to a program, generated or not.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_MUTATIONS_H
#define GUARD_LIB_FUZZ_MUTATIONS_H

#include "Dice.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard::fuzz {

/// Makes a change that keeps a valid program valid: a type says less, or a
/// constant is stored another way or becomes an argument. It may do nothing.
void loosen(ModuleOp module, Dice &dice);

/// Makes a change that may leave the program without a meaning.
void damage(ModuleOp module, Dice &dice);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_MUTATIONS_H
