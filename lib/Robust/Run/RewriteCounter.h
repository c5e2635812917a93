// Counts the rewrites of a pass, and leaves out those that a request says to.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_REWRITECOUNTER_H
#define GUARD_LIB_ROBUST_RUN_REWRITECOUNTER_H

#include "Probe.h"

namespace mlir::guard {

/// Fit for shared memory, since a child may not return from a rewrite.
struct RewriteCounter {
  /// For `RewriteHooks::aroundRewrite`. `record` is called ahead of a rewrite
  /// that may be the one to report.
  void around(const ProbeRequest &request, Operation *op, StringRef pattern,
              function_ref<void()> apply, function_ref<void()> record) {
    // What a rewrite sets off is part of it.
    if (isInRewrite)
      return apply();
    if (request.omissions && request.omissions->covers(op, pattern)) {
      ++omitted;
      return;
    }
    if (request.rewriteLimit && count >= *request.rewriteLimit)
      return;
    ++count;
    if (request.watched
            ? op == request.watched
            : !request.rewriteLimit || count == *request.rewriteLimit)
      record();
    isInRewrite = true;
    apply();
    isInRewrite = false;
  }

  uint64_t count, omitted;
  bool isInRewrite;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_REWRITECOUNTER_H
