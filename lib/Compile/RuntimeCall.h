// Calls a function of runtime/.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_RUNTIMECALL_H
#define GUARD_LIB_COMPILE_RUNTIMECALL_H

#include "Compat/Create.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::guard {

/// Declares it first, if need be.
inline Operation *callRuntime(OpBuilder &builder, Location location,
                              SymbolTable &symbols, StringRef name,
                              ValueRange arguments, TypeRange results = {}) {
  auto callee = symbols.lookup<func::FuncOp>(name);
  if (!callee) {
    callee = func::FuncOp::create(
        builder.getUnknownLoc(), name,
        builder.getFunctionType(arguments.getTypes(), results));
    callee.setPrivate();
    symbols.insert(callee);
  }
  return create<func::CallOp>(builder, location, callee, arguments);
}

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_RUNTIMECALL_H
