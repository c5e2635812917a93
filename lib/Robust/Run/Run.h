// Runs one pass, or any code, in a child, and says how that ended.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_RUN_H
#define GUARD_LIB_ROBUST_RUN_RUN_H

#include "PassChecker.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

/// Of a pass that has failed, after these diagnostics.
PassVerdict classifyFailure(Operation *op, ArrayRef<Finding> diagnostics);

/// Runs `manager`, which holds the one pass, in this process. That must be a
/// child: if it dies, `Fault(location, ending)` is the verdict. `afterPass` is
/// called where the pass's code has ended and Guard's takes over.
PassVerdict runPass(PassChecker &checker, PassManager &manager, StringRef pass,
                    Operation *op, function_ref<void()> afterPass = nullptr);

struct ChildRun {
  Ending ending;
  /// Those that the child's function returned.
  std::vector<Finding> findings;
};

/// Runs `body` in a silent child.
ChildRun runInChild(MLIRContext *context, Limits limits,
                    function_ref<std::vector<Finding>()> body);

/// Whether the thread that works on `op` is the only one at work.
bool mayFork(Operation *op);

/// The command-line name, or the class name of a pass that has none.
inline StringRef nameOf(const Pass &pass) {
  return pass.getArgument().empty() ? pass.getName() : pass.getArgument();
}

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_RUN_H
