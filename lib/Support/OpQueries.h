// What several layers ask of any op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_OPQUERIES_H
#define GUARD_LIB_SUPPORT_OPQUERIES_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Also of an op that is not registered, but has a function's type and body.
bool isFunction(Operation *op);

/// Calls `visit` on the outermost ops under `root` that may compute something,
/// and that no function of a known kind holds.
void forEachOpOutsideFunctions(Operation *root,
                               function_ref<void(Operation *)> visit);

/// Null unless there is just one. Rewrites give what they make the location of
/// what they replace.
Operation *findOnlyOpAt(Operation *anchor, Location location);

/// Puts a new op in the place of `op`, with its operands, results, successors
/// and regions.
Operation *respell(Operation *op, StringRef name,
                   ArrayRef<NamedAttribute> attributes);

/// `function @main`, or `the module`.
std::string describeAnchor(Operation *op);

/// A line for the type of each operand and result of `op`.
SmallVector<std::string> describeTypes(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_OPQUERIES_H
