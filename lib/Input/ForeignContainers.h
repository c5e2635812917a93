// Makes upstream's ops readable where another project's IR holds them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_FOREIGNCONTAINERS_H
#define GUARD_LIB_INPUT_FOREIGNCONTAINERS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectRegistry.h"

#include <string>

namespace mlir::guard {

/// Turns each attribute of a dialect that is not in `known` into a string of
/// its spelling. A memref takes a string for its memory space, but no unknown
/// attribute.
std::string quoteForeignAttributes(StringRef text,
                                   const DialectRegistry &known);

/// Turns unregistered ops that have the shape of a function, a call, a return
/// or a module into upstream's, takes quoted mappings off loops, and takes the
/// tensor of a new buffer once that is filled. The result is for comparing
/// only.
void adoptForeignContainers(ModuleOp module);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_FOREIGNCONTAINERS_H
