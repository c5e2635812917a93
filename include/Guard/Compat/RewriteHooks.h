// Sees, and can skip, every pattern attempt and every fold.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_REWRITEHOOKS_H
#define GUARD_COMPAT_REWRITEHOOKS_H

#include "mlir/IR/Operation.h"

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
/// op's virtual table. Call it only in a child process, on one thread.
void installRewriteHooks(MLIRContext *context, RewriteHooks hooks);

} // namespace mlir::guard

#endif // GUARD_COMPAT_REWRITEHOOKS_H
