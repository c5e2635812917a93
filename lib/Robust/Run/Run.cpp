// Runs one pass, or any code, in a child, and says how that ended.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Run.h"

#include "Process/Reply.h"

#include <unistd.h>

namespace mlir::guard {

PassVerdict classifyFailure(Operation *op, ArrayRef<Finding> diagnostics) {
  PassVerdict verdict;
  const auto *error =
      llvm::find_if(diagnostics, std::mem_fn(&Finding::isError));
  if (error == diagnostics.end())
    verdict.fault.emplace(op->getLoc(), FindingClass::kFailure,
                          "failed without a message");
  else
    verdict.refusal = *error;
  return verdict;
}

PassVerdict runPass(PassChecker &checker, PassManager &manager, StringRef pass,
                    Operation *op, function_ref<void()> afterPass) {
  FindingRecorder recorder(op->getContext());
  PassChecker::Before before = checker.remember(op);
  manager.enableVerifier(false);
  restartClock();
  if (failed(manager.run(op)))
    return classifyFailure(op, recorder.findings);
  restartClock();
  return checker.checkOutput(pass, op, before, /*history=*/nullptr, afterPass);
}

ChildRun runInChild(MLIRContext *context, Limits limits,
                    function_ref<std::vector<Finding>()> body) {
  IsolatedRun run =
      runIsolated(context, limits, Echo::No, [&](raw_ostream &reply) {
        context->disableMultithreading();
        writeTrailer(reply, encodeFindings(body()));
        return 0;
      });
  return {run.ending, decodeFindings(Reply(*run.reply).trailer, context)};
}

bool mayFork(Operation *op) {
  return !op->getParentOp() || !op->getContext()->isMultithreadingEnabled() ||
         gettid() == getpid();
}

} // namespace mlir::guard
