// Robust mode, from the side of the process that holds the input.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Supervisor.h"

#include "Process/IRTransfer.h"
#include "Process/Reply.h"

namespace mlir::guard {

namespace {
class Supervisor {
public:
  Supervisor(Operation *root, const OpPassManager &pipeline,
             const PassChecks &checks)
      : root(root), context(root->getContext()), pipeline(pipeline),
        checks(checks) {
    if (checks.depth != PassChecks::Depth::Trial)
      transfer.emplace(root);
  }

  LogicalResult run(const std::optional<FailedAttempt> &earlier) {
    if (earlier)
      planProbes(*earlier);
    IsolatedRun last;
    std::optional<FailedAttempt> failed = attemptUntilSettled(
        plan,
        [&](Progress &progress) {
          bool isFirst = !earlier && plan.isFirst;
          last = runIsolated(context, checks.options.limits,
                             isFirst ? Echo::Yes : Echo::No,
                             [&](raw_ostream &reply) {
                               return attempt(progress, isFirst, reply);
                             });
          return last.ending;
        },
        [&](const FailedAttempt &failed) {
          return planProbes(failed) || skip(failed);
        });
    if (!failed)
      return finish(Reply(*last.reply), last.ending.code == Succeeded);
    emit(describeUnblamed(
        isInconclusive(*failed) && firstFailure ? *firstFailure : *failed));
    return failure();
  }

private:
  static bool isInconclusive(const FailedAttempt &failed) {
    return failed.ending.returned() && failed.fault.empty();
  }

  /// In the child.
  int attempt(Progress &progress, bool isFirst, raw_ostream &reply) {
    PassManager manager(context, pipeline.getOpAnchorName());
    static_cast<OpPassManager &>(manager) = pipeline;
    manager.enableVerifier(false);
    if (isFirst && transfer)
      (void)applyPassManagerCLOptions(manager);

    auto leave = [&](MonitorExit code, const std::vector<Finding> &findings) {
      writeTrailer(reply, encodeFindings(findings));
      leaveChild(code);
    };
    auto owned = std::make_unique<Monitor>(
        context, checks, progress, plan,
        [&](const auto &findings) { leave(Failed, findings); });
    Monitor &monitor = *owned;
    manager.addInstrumentation(std::move(owned));
    if (pipeline.empty())
      monitor.start(root, "");
    bool works = succeeded(manager.run(root)) && succeeded(monitor.finish());
    progress.phase = Progress::Phase::Printing;
    if (works && firstFailure && !monitor.reproducedFault() &&
        plan.skipped.empty())
      works = reportUnconfirmed();
    works = works && (!transfer || succeeded(transfer->send(reply)));
    leave(works ? Succeeded : Failed, monitor.takeFindings());
    return Failed;
  }

  LogicalResult finish(const Reply &reply, bool works) {
    llvm::for_each(warnings, emit);
    llvm::for_each(decodeFindings(reply.trailer, context), emit);
    return works && transfer ? transfer->receive(reply.payload)
                             : success(works);
  }

  /// Returns whether the attempt points at a pass that is not yet probed.
  bool planProbes(const FailedAttempt &failed) {
    size_t before = plan.probed.size();
    for (const PassRun &run : failed.runs)
      if (!llvm::is_contained(plan.probed, run))
        plan.probed.push_back(run);
    plan.isFirst = plan.probed.empty() && !checks.alsoPrints;
    if (!firstFailure && !failed.runs.empty() && !isInconclusive(failed))
      firstFailure = failed;
    // Robust mode takes the time to make sure, and may have to recover.
    if (failed.ending.kind == Ending::Kind::Timeout &&
        checks.depth < PassChecks::Depth::Trial)
      plan.hang = failed.ending;
    return plan.probed.size() > before;
  }

  /// For a fault that a probe does not show. Returns whether to try again.
  bool skip(const FailedAttempt &failed) {
    if (!checks.options.recover || failed.runs.empty())
      return false;
    const PassRun &run = failed.runs.back();
    if (llvm::is_contained(plan.skipped, run))
      return false;
    plan.skipped.push_back(run);
    Finding &warning = warnings.emplace_back(describeUnblamed(failed));
    warning.severity = DiagnosticSeverity::Warning;
    warning.message += "; left out the pass on " + run.anchor;
    return true;
  }

  Finding describeUnblamed(const FailedAttempt &failed) const {
    Finding finding = failed.toFault(root->getLoc()).finding;
    if (failed.runs.empty()) {
      bool isPrinting = failed.phase == Progress::Phase::Printing;
      finding.message =
          (isPrinting ? "writing the result " : "the pass manager ") +
          finding.message;
      return finding;
    }
    const PassRun &run = failed.runs.back();
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->getNumRegions() == 0 || describeAnchor(op) != run.anchor)
        return WalkResult::advance();
      finding.location = op->getLoc();
      return WalkResult::interrupt();
    });
    finding.pass = run.pass;
    finding.atFault = AtFault::Pass;
    finding.message =
        "pass '" + run.pass + "' " + finding.message + " on " + run.anchor;
    return finding;
  }

  /// Returns whether the result may be used all the same.
  bool reportUnconfirmed() const {
    Finding finding = describeUnblamed(*firstFailure);
    finding.note(
        "it did not happen again on one thread, which points to a "
        "data race, to uninitialised memory, or to a limit that is too tight");
    if (checks.options.recover)
      finding.severity = DiagnosticSeverity::Warning;
    emit(finding);
    return checks.options.recover;
  }

  Operation *root;
  MLIRContext *context;
  const OpPassManager &pipeline;
  const PassChecks &checks;
  std::optional<IRTransfer> transfer;
  RetryPlan plan;
  std::optional<FailedAttempt> firstFailure;
  std::vector<Finding> warnings;
};
} // namespace

LogicalResult runSupervised(Operation *root, const OpPassManager &pipeline,
                            const PassChecks &checks,
                            const std::optional<FailedAttempt> &earlier) {
  return Supervisor(root, pipeline, checks).run(earlier);
}

} // namespace mlir::guard
