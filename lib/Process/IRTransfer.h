// How IR gets from a child process to its parent.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_IRTRANSFER_H
#define GUARD_LIB_PROCESS_IRTRANSFER_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::guard {

/// Gives each resource attribute under `op` the handle that `rebind` returns.
void rebindResources(
    Operation *op,
    function_ref<DenseResourceElementsHandle(DenseResourceElementsHandle)>
        rebind);

/// Carries the IR of `root` back as bytecode. Resources that the parent already
/// has are sent by reference, which spares their data and keeps their names.
class IRTransfer {
public:
  /// In the parent, before it forks.
  explicit IRTransfer(Operation *root);
  /// In the child. Leaves the IR unusable.
  LogicalResult send(raw_ostream &reply);
  /// In the parent: gives `root` the contents that the child's had.
  LogicalResult receive(StringRef payload);

private:
  Operation *root;
  SmallVector<DenseResourceElementsHandle> resources;
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_IRTRANSFER_H
