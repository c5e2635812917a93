// Takes out of IR what a bug report should not give away.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REDUCE_REDACTION_H
#define GUARD_LIB_REDUCE_REDACTION_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Whether `op` holds more data than a bug report should.
bool holdsBulkData(Operation *op);
/// Swaps that for data of the same kind and type that takes no room.
void emptyData(Operation *op);

/// `attr` without the locations and the paths in it.
Attribute blankPaths(Attribute attr);
/// Does that to the types under `root`, and evens out their scales. Returns
/// whether there was any such type.
bool blankTypes(Operation *root);

/// The names of the attributes of `op` that it may be valid without.
SmallVector<StringAttr> findAttachedAttributes(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_REDUCE_REDACTION_H
