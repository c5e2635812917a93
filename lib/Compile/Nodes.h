// Makes functions return the values of the frontend's nodes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_NODES_H
#define GUARD_LIB_COMPILE_NODES_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard {

void exposeNodes(ModuleOp module);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_NODES_H
