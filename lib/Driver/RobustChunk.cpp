// Robust mode for one chunk of guard-opt's input. The first child is all of
// mlir-opt, from parsing to printing, so a run without faults moves no IR
// between processes. Only after a fault does a second one parse again and
// investigate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OptRun.h"

#include "Guard/Robust/ParseFault.h"
#include "Guard/Robust/SourceLines.h"
#include "Guard/Robust/Supervise.h"
#include "Guard/Robust/Wire.h"

#include "mlir/Pass/Pass.h"

namespace mlir::guard {
namespace {

/// Runs a function on the top-level op, in place of a pipeline.
class CallbackPass : public PassWrapper<CallbackPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CallbackPass)
  using Callback =
      std::function<LogicalResult(Operation *, const OpPassManager &)>;

  CallbackPass(const OpPassManager &pipeline, Callback callback)
      : pipeline(pipeline), callback(std::move(callback)) {}

  StringRef getName() const override { return "GuardRobust"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    pipeline.getDependentDialects(registry);
  }
  void runOnOperation() override {
    if (failed(callback(getOperation(), pipeline)))
      signalPassFailure();
  }

private:
  OpPassManager pipeline;
  Callback callback;
};

class RobustChunk {
public:
  RobustChunk(OptRun &run, PassChecks &checks, llvm::MemoryBufferRef chunk,
              raw_ostream &output)
      : run(run), checks(checks), chunk(chunk), output(output) {}

  LogicalResult process() {
    std::optional<FailedAttempt> first =
        inChild([&](raw_ostream &os) { return runMonitored(os); });
    if (!first)
      return success(works);
    std::optional<FailedAttempt> last;
    if (first->phase == Progress::Phase::Parsing)
      last =
          inChild([&](raw_ostream &) { return explainParse(first->ending); });
    else
      last =
          inChild([&](raw_ostream &os) { return runInvestigated(*first, os); });
    if (!last)
      return success(works);
    return run.diagnose(chunk, [&](MLIRContext &context) {
      Finding finding = last->toFault(locationOfFile(chunk, context)).finding;
      bool isPrinting = last->phase == Progress::Phase::Printing;
      finding.message =
          (isPrinting ? "printing the result " : "reading the input ") +
          finding.message;
      emit(finding);
    });
  }

private:
  /// Takes over the child's output and findings, if it came to an end.
  std::optional<FailedAttempt>
  inChild(function_ref<LogicalResult(raw_ostream &)> body) {
    progress = makeShared<Progress>();
    IsolatedRun child = runIsolated(
        nullptr, checks.options.limits, Echo::Yes, [&](raw_ostream &reply) {
          run.report.clear();
          bool childWorks = succeeded(body(reply));
          writeTrailer(reply, std::move(run.report));
          return childWorks ? Succeeded : Failed;
        });
    if (!child.ending.returned() || child.ending.code == NeedsInvestigation)
      return FailedAttempt(child.ending, *progress);
    Reply reply(*child.reply);
    output << reply.payload;
    for (llvm::json::Value &entry : reply.trailer)
      run.report.push_back(std::move(entry));
    works = child.ending.code == Succeeded;
    return std::nullopt;
  }

  LogicalResult runMonitored(raw_ostream &os) {
    return run.runOpt(chunk, os, [&](PassManager &manager) {
      manager.enableVerifier(false);
      // The monitor checks the input ahead of the first pass.
      if (manager.empty())
        manager.addPass(std::make_unique<CallbackPass>(
            manager,
            [](Operation *, const OpPassManager &) { return success(); }));
      // An instrumentation cannot fail a pipeline, so errors take the slow way.
      return std::make_unique<Monitor>(
          manager.getContext(), checks, *progress, Suspicions(),
          [](const auto &) { leaveChild(NeedsInvestigation); });
    });
  }

  LogicalResult runInvestigated(const FailedAttempt &first, raw_ostream &os) {
    checks.alsoPrints = first.phase == Progress::Phase::Printing;
    return run.runOpt(chunk, os, [&](PassManager &manager) {
      auto pass = std::make_unique<CallbackPass>(
          manager, [&](Operation *root, const OpPassManager &pipeline) {
            attachSourceLines(root, chunk);
            LogicalResult result = runSupervised(root, pipeline, checks, first);
            progress->phase = Progress::Phase::Printing;
            return result;
          });
      manager.clear();
      manager.addPass(std::move(pass));
      return nullptr;
    });
  }

  LogicalResult explainParse(const Ending &ending) {
    return run.diagnose(chunk, [&](MLIRContext &context) {
      llvm::for_each(explainParseFault(chunk, context, checks.options.limits,
                                       checks.rules, ending, &checks),
                     emit);
    });
  }

  OptRun &run;
  PassChecks &checks;
  llvm::MemoryBufferRef chunk;
  raw_ostream &output;
  std::shared_ptr<Progress> progress;
  bool works = false;
};

} // namespace

LogicalResult runRobustChunk(OptRun &run, PassChecks &checks,
                             llvm::MemoryBufferRef chunk, raw_ostream &output) {
  return RobustChunk(run, checks, chunk, output).process();
}

} // namespace mlir::guard
