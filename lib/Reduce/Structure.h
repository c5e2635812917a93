// What can be told of the structure of IR, also if its ops are not registered.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REDUCE_STRUCTURE_H
#define GUARD_LIB_REDUCE_STRUCTURE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::guard {

/// Whether it is a terminator, or looks like one.
bool endsBlock(Operation *op);
bool isConstant(Operation *op);

/// Whether its name says what is in its region, as that of linalg.matmul does.
/// The verifier lets another body pass, but the op then has no meaning.
bool hasImpliedBody(Operation *op);

/// The name that `op` declares, or null.
StringAttr declaredName(Operation *op);
/// Adds the names by which `op` itself may refer to a symbol.
void addReferences(Operation *op, llvm::DenseSet<StringAttr> &names);

/// Whether nothing in it uses a value from around it, as far as can be told.
bool isClosed(Operation *op);
/// The innermost such op around `op`, or else `anchor`.
Operation *scopeAround(Operation *op, Operation *anchor);

/// Null unless `op` is a function whose type is a builtin one.
FunctionType signatureOf(Operation *op);
void setSignature(Operation *function, TypeRange inputs, TypeRange results);

/// The ops in the regions of `op` itself that do not end a block.
std::vector<Operation *> childrenOf(Operation *op);

/// `ops` and the constants that they use. Many ops verify only while their
/// parameters are constants.
std::vector<Operation *> withParameters(ArrayRef<Operation *> ops);

/// Modules aside.
size_t countOps(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_REDUCE_STRUCTURE_H
