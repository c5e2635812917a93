// Finds the pass behind a foreign tool's fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_BISECTION_H
#define GUARD_LIB_WRAP_BISECTION_H

#include "Harness.h"

namespace mlir::guard::wrap {

/// The shortest run of passes that shows a fault, and the IR ahead of it.
struct FailingRun {
  std::vector<PassCall> passes;
  /// How many passes of the whole pipeline lie behind it.
  size_t end = 0;
  std::string text;
  std::unique_ptr<ForeignModule> module;
  /// Has no fault if no such run was found.
  ProbeResult result;
};

FailingRun findFailingRun(const Harness &harness, StringRef text,
                          ArrayRef<PassCall> passes,
                          const PipelineFault &known);

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_BISECTION_H
