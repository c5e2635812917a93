// Runs one chunk of guard-opt's input, in any mode. The first child is all of
// mlir-opt, from parsing to printing, so a run without faults moves no IR
// between processes. Only after a fault does a second one parse again and
// investigate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Equivalence/CompareModules.h"
#include "OptRun.h"
#include "Robust/Supervisor.h"
#include "Robust/Triage/ParseFault.h"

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

using Depth = PassChecks::Depth;

/// How long upstream's verifier is waited for, behind preverify, before it is
/// tried op by op. Reading takes under a second a megabyte.
double readingSecondsFor(llvm::MemoryBufferRef chunk) {
  return 2 + (static_cast<double>(chunk.getBufferSize()) / 1e6);
}

class Chunk {
public:
  Chunk(OptRun &run, const PassChecks &given, llvm::MemoryBufferRef chunk)
      : run(run), checks(given), chunk(chunk) {
    if (checks.depth != Depth::Structure)
      return;
    readingSeconds = readingSecondsFor(chunk);
    if (!run.config.shouldVerifyPasses())
      checks.depth = Depth::None;
  }

  LogicalResult process() {
    Ending ending;
    std::optional<FailedAttempt> failure = attemptUntilSettled(
        plan,
        [&](Progress &progress) {
          run.attachesLines = plan.needsLines;
          return ending = run.inChild(checks.options.limits, [&](auto &os) {
            if (!earlier)
              return runMonitored(progress, os);
            return earlier->phase == Progress::Phase::Parsing
                       ? explainReading(earlier->ending)
                       : runInvestigated(progress, os);
          });
        },
        [&](const FailedAttempt &failed) { return replan(failed); });
    if (!failure)
      return success(ending.code == Succeeded);

    return run.diagnose(chunk, [&](MLIRContext &context) {
      Finding finding =
          failure->toFault(locationOfFile(chunk, context)).finding;
      bool isPrinting = failure->phase == Progress::Phase::Printing;
      finding.message =
          (isPrinting ? "printing the result " : "reading the input ") +
          finding.message;
      emit(finding);
    });
  }

private:
  /// A failure gets one attempt at an explanation.
  bool replan(const FailedAttempt &failed) {
    if (!earlier) {
      earlier = failed;
      plan.needsLines |= failed.phase != Progress::Phase::Parsing;
      return true;
    }
    // If reading only took long, and no op is to blame, it is given its time.
    if (earlier->phase != Progress::Phase::Parsing ||
        !failed.ending.returned() || std::exchange(readingSeconds, 0) == 0)
      return false;
    earlier.reset();
    return true;
  }

  LogicalResult runMonitored(Progress &progress, raw_ostream &os) {
    limitProcessorTime(readingSeconds);
    return run.runOpt(chunk, os, [&](PassManager &manager) {
      limitProcessorTime(0);
      if (checks.depth != Depth::None)
        manager.enableVerifier(false);
      // The monitor checks the input ahead of the first pass.
      if (manager.empty() && checks.depth == Depth::Full)
        manager.addPass(std::make_unique<CallbackPass>(
            manager,
            [](Operation *, const OpPassManager &) { return success(); }));
      // An instrumentation cannot fail a pipeline, so errors take the slow way.
      auto monitor = std::make_unique<Monitor>(
          manager.getContext(), checks, progress, plan,
          [](const auto &) { leaveChild(NeedsInvestigation); });
      if (checks.options.values && checks.options.values->requiresChecked)
        manager.addPass(std::make_unique<CallbackPass>(
            OpPassManager(),
            [this, watcher = monitor.get()](Operation *root, auto &) {
              return failure(failed(watcher->finish()) ||
                             failed(requireCode(root)));
            }));
      if (manager.empty())
        progress.phase = Progress::Phase::Printing;
      return monitor;
    });
  }

  /// One chunk of several may well be empty.
  LogicalResult requireCode(Operation *root) const {
    if (!run.config.inputSplitMarker().empty() || holdsCode(root))
      return success();
    Finding finding(root->getLoc());
    finding.ruleClass = FindingClass::kNotChecked;
    finding.message = kEmptyInput;
    emit(finding);
    return failure();
  }

  LogicalResult explainReading(const Ending &ending) {
    bool wasCutShort =
        readingSeconds > 0 && ending.kind == Ending::Kind::Timeout;
    Limits limits = checks.options.limits;
    if (checks.depth != Depth::Full)
      limits = {readingSecondsFor(chunk), defaultMemoryLimit()};
    return run.diagnose(chunk, [&](MLIRContext &context) {
      std::vector<Finding> findings = explainParseFault(
          chunk, context, limits, checks.rules, ending, &checks);
      if (wasCutShort && findings.front().opName.empty())
        leaveChild(NeedsInvestigation);
      llvm::for_each(findings, emit);
    });
  }

  LogicalResult runInvestigated(Progress &progress, raw_ostream &os) {
    checks.alsoPrints = earlier->phase == Progress::Phase::Printing;
    // A death may have been the verifier's, on what a pass left.
    if (checks.depth <= Depth::Structure)
      checks.depth =
          run.config.shouldVerifyPasses() ? Depth::Structure : Depth::None;
    return run.runOpt(chunk, os, [&](PassManager &manager) {
      auto pass = std::make_unique<CallbackPass>(
          manager, [&](Operation *root, const OpPassManager &pipeline) {
            LogicalResult result =
                runSupervised(root, pipeline, checks, earlier);
            progress.phase = Progress::Phase::Printing;
            return result;
          });
      manager.clear();
      manager.addPass(std::move(pass));
      return nullptr;
    });
  }

  OptRun &run;
  PassChecks checks;
  llvm::MemoryBufferRef chunk;
  RetryPlan plan;
  /// Of processor time; 0 for no limit.
  double readingSeconds = 0;
  /// The failure that the next attempt is to explain.
  std::optional<FailedAttempt> earlier;
};

} // namespace

LogicalResult runChunk(OptRun &run, const PassChecks &checks,
                       llvm::MemoryBufferRef chunk) {
  LogicalResult result = Chunk(run, checks, chunk).process();
  if (failed(result) && !checks.options.reproducer.empty() &&
      !*checks.isReproducerSettled)
    run.warn(
        "no reproducer was written: no pass went wrong when it was run "
        "alone; to reduce an ordinary error, use guard-wrap --error=REGEX");
  return result;
}

} // namespace mlir::guard
