// One module that goes through the states which a tool has printed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_TRACKEDMODULE_H
#define GUARD_LIB_WRAP_TRACKEDMODULE_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard::wrap {

/// What a state leaves as it was keeps its identity, as under a real pass. So
/// the code that compares across those serves here too.
class TrackedModule {
public:
  /// Null until the first update.
  ModuleOp get() const { return module.get(); }

  /// Takes `next`, which was parsed from `text` in the context of all others.
  /// Returns whether anything but locations has changed.
  bool update(ModuleOp next, StringRef text);

private:
  void shareResources(ModuleOp next, StringRef text);

  OwningOpRef<ModuleOp> module;
  /// By their data, or by their name if they have none.
  llvm::StringMap<DenseResourceElementsHandle> resources;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_TRACKEDMODULE_H
