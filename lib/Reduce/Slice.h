// Part of a function, cut out as a module of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REDUCE_SLICE_H
#define GUARD_LIB_REDUCE_SLICE_H

#include "Support/OpQueries.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::guard {

struct Slice {
  /// In the order of the IR, none inside another. Whatever they use from
  /// elsewhere becomes an argument, and whatever others used of theirs a
  /// result. Ops of the module itself are taken as they are. Empty for the
  /// whole of the op that the slice is taken from.
  std::vector<Operation *> ops;
  /// Constants whose data is swapped for a stand-in that takes no room.
  llvm::DenseSet<Operation *> emptied;
  /// The attributes of these names are taken off all ops.
  llvm::DenseSet<StringAttr> dropped = {};
  /// In the attributes of these names, locations and paths are blanked.
  llvm::DenseSet<StringAttr> blanked = {};
  bool blanksTypes = false;
};

/// Builds the slice of `anchor`. Its function is the last op of the module; the
/// ops before are the symbols that it refers to.
OwningOpRef<ModuleOp> buildSlice(Operation *anchor, const Slice &slice);

/// Likewise for ops of any region, even outside a function: they are put into a
/// new func.func. Null if that dialect is not registered.
OwningOpRef<ModuleOp> buildFunctionOf(ArrayRef<Operation *> ops);

/// The ops of the func.func around `op` that a slice can be made of; none if
/// the function has branches, or there is no function.
std::vector<Operation *> sliceableOpsAround(Operation *op);

/// `ops` with the constants that they use, in the order of `all`. Many ops
/// verify only while their parameters are constants.
std::vector<Operation *> withParameters(ArrayRef<Operation *> ops,
                                        ArrayRef<Operation *> all);

} // namespace mlir::guard

#endif // GUARD_LIB_REDUCE_SLICE_H
