// Counts the steps of a pass, and leaves out those that a request says to.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_PROBESTEPS_H
#define GUARD_LIB_ROBUST_PROBESTEPS_H

#include "Guard/Robust/Probe.h"

namespace mlir::guard {

/// Fit for shared memory, since a child may not return from a step.
struct StepCounter {
  /// For `RewriteHooks::aroundRewrite`. `record` is called ahead of a step that
  /// may be the one to report.
  void around(const ProbeRequest &request, Operation *op, StringRef pattern,
              function_ref<void()> apply, function_ref<void()> record) {
    // What a rewrite sets off is part of it.
    if (isInStep)
      return apply();
    if (request.omissions && request.omissions->covers(op, pattern)) {
      ++omitted;
      return;
    }
    if (request.stepLimit && count >= *request.stepLimit)
      return;
    ++count;
    if (request.watched ? op == request.watched
                        : !request.stepLimit || count == *request.stepLimit)
      record();
    isInStep = true;
    apply();
    isInStep = false;
  }

  uint64_t count, omitted;
  bool isInStep;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_PROBESTEPS_H
