// A smaller copy of some IR, given as edits. The IR itself stays as it is, so
// an op of it has one identity through blame, reduction and recovery.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REDUCE_SLICE_H
#define GUARD_LIB_REDUCE_SLICE_H

#include "Retyping.h"
#include "Support/OpQueries.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::guard {

/// Without any edit, it is the whole. An edit knows no op's meaning, so it may
/// give what the verifier rejects.
struct Slice {
  /// These go, with all that is in them. What they gave to the rest becomes an
  /// argument of its function, or else comes from a placeholder. A symbol that
  /// the rest refers to stays, if it is a function as a declaration.
  llvm::DenseSet<Operation *> dropped;
  /// These give way to the ops in their regions.
  llvm::DenseSet<Operation *> inlined;
  /// The blocks of these become one, without their branches.
  llvm::DenseSet<Region *> straightened;
  /// These branches always go to the successor of that number. The blocks that
  /// are then out of reach go.
  llvm::DenseMap<Operation *, unsigned> decided;
  /// If not, a function that nothing refers to is public. If it is edited, it
  /// takes just the arguments that it uses, and returns what has lost a user.
  bool keepsSignatures = false;
  /// Has an op of an unknown dialect use what has lost a user and is not
  /// returned, so that no pass takes it for dead.
  bool addsUsers = false;
  std::vector<Retyping> retypings;

  /// Constants whose data is swapped for a stand-in that takes no room.
  llvm::DenseSet<Operation *> emptied;
  /// The attributes of these names are taken off all ops.
  llvm::DenseSet<StringAttr> stripped;
  /// In the attributes of these names, locations and paths are blanked.
  llvm::DenseSet<StringAttr> blanked;
  bool blanksTypes = false;

  /// Drops all in `scope` but `ops`, what is in them and what is around them.
  void keepOnly(ArrayRef<Operation *> ops, Operation *scope);
};

struct BuiltSlice {
  /// Has the ops that were around the anchor too, without their other contents.
  OwningOpRef<ModuleOp> module;
  Operation *anchor;
  /// The ops under the original anchor that have a copy, outer ones first.
  /// Those of an implied body are not among them.
  std::vector<Operation *> kept;
};

BuiltSlice buildSlice(Operation *anchor, const Slice &slice);

/// Puts ops of any region, even outside a function, into a new func.func. That
/// is the last op of the module, after the symbols that it refers to. Null if
/// the dialect is not registered.
OwningOpRef<ModuleOp> buildFunctionOf(ArrayRef<Operation *> ops);

} // namespace mlir::guard

#endif // GUARD_LIB_REDUCE_SLICE_H
