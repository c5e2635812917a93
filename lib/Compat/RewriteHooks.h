// Sees, and can skip, every pattern attempt and every fold.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_REWRITEHOOKS_H
#define GUARD_LIB_COMPAT_REWRITEHOOKS_H

#include "mlir/IR/OpDefinition.h"

#include <functional>

namespace mlir::guard {

struct RewriteHooks {
  /// Called in place of each attempt on `op`; not calling `apply` skips it.
  /// `pattern` is empty for a fold.
  std::function<void(Operation *op, StringRef pattern,
                     function_ref<void()> apply)>
      aroundRewrite;
  /// Whether the pass about to run is skipped.
  std::function<bool()> skipsPass;
};

/// Installs hooks for the rest of the process's life, in place of any before.
///
/// MLIR has no action for a fold, so this patches the fold entry of each loaded
/// op's virtual table. Call it only in a child process, on one thread. Returns
/// false if the system forbids that, and folds go unseen.
bool installRewriteHooks(MLIRContext *context, RewriteHooks hooks);

using FoldObserver = void (*)(Operation *op, ArrayRef<Attribute> operands,
                              ArrayRef<OpFoldResult> results);

/// From now on, `observer` sees each fold of constants that gives results, on
/// whichever thread. Patches and fails likewise. A call that finds no op newly
/// loaded changes nothing, and is safe on any thread.
bool observeFolds(MLIRContext *context, FoldObserver observer);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_REWRITEHOOKS_H
