// Compares the states of a trace, as robust mode would across real passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_TRACECHECK_H
#define GUARD_LIB_WRAP_TRACECHECK_H

#include "Equivalence/FunctionSnapshots.h"
#include "Reader.h"
#include "Trace.h"

namespace mlir::guard::wrap {

struct TraceVerdict {
  ValueTally tally;
  /// In the order of the passes.
  std::vector<Finding> differences;
  /// Those behind the first difference: the first of them, and one past the
  /// last.
  std::pair<size_t, size_t> passes;
};

/// One verdict for each trace.
std::vector<TraceVerdict> checkTraces(const Reader &reader,
                                      ArrayRef<Trace> traces,
                                      ArrayRef<PassCall> passes);

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_TRACECHECK_H
