// Makes a function of each nest of loops, and one of all that are equal. LLVM's
// time then grows with the kinds of layer, and no faster than their number.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_OUTLINING_H
#define GUARD_LIB_COMPILE_OUTLINING_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard {

/// How the name of each such function starts.
constexpr StringLiteral kOutlinedPrefix = "loops.";
/// And that of one which writes no buffer that another argument is a view of.
constexpr StringLiteral kUnaliasedPrefix = "loops.unaliased.";

/// Takes linalg ops on buffers, once the checks in them have been lowered.
void outlineLoops(ModuleOp module);

/// convert-scf-to-cf moves the rest of a block for each loop or check in it.
void splitLongBlocks(ModuleOp module);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_OUTLINING_H
