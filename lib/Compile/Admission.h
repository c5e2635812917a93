// What may be compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_ADMISSION_H
#define GUARD_LIB_COMPILE_ADMISSION_H

#include "Support/Finding.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard {

/// Fails with an error at the first TOSA op that has an unranked tensor, which
/// no lowering takes.
LogicalResult requireRanks(ModuleOp module);

/// Fails with an error unless the module is pure functions on tensors that the
/// C interface can call. Anything else could reach memory that no check covers.
LogicalResult admit(ModuleOp module);

/// Fails with an error at the first op that is not in the LLVM dialect.
LogicalResult requireLowered(ModuleOp module);

/// If `finding` is only a conversion's word that it has failed on an op of
/// `root`, adds the op's types and what to do.
void explainUnlowered(Finding &finding, Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_ADMISSION_H
