// The one way to run a pass and to say how that ended.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Run.h"

#include "Process/Reply.h"
#include "Robust/Monitor.h"

#include <unistd.h>

namespace mlir::guard {

const PassChecks *monitoredChecks = nullptr;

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

PassVerdict runPass(PassChecks &checks, PassManager &manager, StringRef pass,
                    Operation *op, function_ref<void()> afterPass) {
  FindingRecorder recorder(op->getContext());
  PassChecks::Before before = checks.remember(op);
  manager.enableVerifier(false);
  restartClock();
  if (failed(manager.run(op)))
    return classifyFailure(op, recorder.findings);
  restartClock();
  return {checks.checkOutput(pass, op, before, afterPass), std::nullopt};
}

ChildRun runInChild(MLIRContext *context, Limits limits,
                    function_ref<std::vector<Finding>()> body) {
  IsolatedRun run =
      runIsolated(context, limits, Echo::No, [&](raw_ostream &reply) {
        monitoredChecks = nullptr;
        context->disableMultithreading();
        writeTrailer(reply, encodeFindings(body()));
        return 0;
      });
  return {run.ending, decodeFindings(Reply(*run.reply).trailer, context)};
}

bool mayFork(Operation *op) {
  if (!op->getParentOp() || !op->getContext()->isMultithreadingEnabled() ||
      gettid() == getpid())
    return true;
  if (monitoredChecks)
    leaveChild(NeedsOneThread);
  return false;
}

} // namespace mlir::guard
