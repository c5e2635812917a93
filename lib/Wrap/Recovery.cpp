// Goes on past a foreign tool's fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Robust/Triage/Recover.h"
#include "Triage.h"

namespace mlir::guard::wrap {

/// Nothing tells what a foreign pass is there for. `skipped` is one that was
/// left out on more than single ops, or empty.
static bool checkRecovery(Harness &harness, Validator &validator,
                          StringRef input, StringRef output,
                          StringRef skipped) {
  if (skipped.empty() && !harness.checks.options.values)
    return true;
  Reader::Comparison ends = validator.compareEnds(input, output);
  if (skipped.empty() || ends.difference || ends.whyNotChecked.empty()) {
    validator.record(ends, "what is left of the pipeline");
    return !ends.difference;
  }
  Finding &finding = harness.findings.back();
  finding.severity = DiagnosticSeverity::Error;
  finding.note("cannot recover: without pass '" + skipped +
               "' the results may change, and they cannot be compared: " +
               ends.whyNotChecked);
  finding.note("if nothing needs that pass, add --optional=" + skipped);
  return false;
}

std::optional<std::string>
Triage::recover(StringRef given, ArrayRef<PassCall> passes, PipelineFault known,
                Validator &validator, ArrayRef<std::string> optionalPasses) {
  std::vector<Finding> &findings = harness.findings;
  std::string skipped;
  harness.tool.prepareForManyRuns();
  for (std::string text = harness.markLines(given);;) {
    FailingRun failing = findFailingRun(harness, text, passes, known);
    // Passes that were dropped from the failing would be lost.
    if (failing.passes.size() != 1 ||
        failing.passes.front().name != passes[failing.end - 1].name) {
      report(text, passes, failing, known.fault);
      return std::nullopt;
    }
    Detector detector = harness.detectorFor(known.fault);
    ToolRunner runner(harness.checks, detector, *failing.module,
                      failing.passes);
    auto word = [&](const ProbeResult &result, const Blame &blame) {
      return describe(runner, failing, result, blame);
    };
    bool isOptional = llvm::is_contained(optionalPasses, runner.passName);
    Recovery recovery = guard::recover(runner, {}, word, isOptional);
    // A pass may break on an op again once that has been hidden from it.
    for (Finding &finding : recovery.findings)
      if (findings.empty() || findings.back().message != finding.message ||
          findings.back().location != finding.location)
        findings.push_back(std::move(finding));
    if (!recovery.omissions)
      return std::nullopt;
    if (!isOptional &&
        (recovery.omissions->wholePass ||
         llvm::any_of(recovery.omissions->ops, [](Operation *op) {
           return isFunction(op) || isa<ModuleOp>(op->getParentOp());
         })))
      skipped = runner.passName;
    text = recovery.omissions->wholePass ? failing.text
                                         : runner.finish().value_or("");
    passes = passes.drop_front(failing.end);
    Detector::Detection rest = harness.finish(text, passes);
    std::optional<PipelineFault> next;
    if (rest.fault)
      next = {*rest.fault};
    else if (rest.run.works() && harness.checks.options.values)
      next = validator.judge(
          text, passes, validator.follow(InputChunk{text}, passes).front());
    if (next) {
      known = *next;
      continue;
    }
    if (rest.run.works() && !text.empty())
      return checkRecovery(harness, validator, given, rest.run.text(), skipped)
                 ? std::optional(rest.run.text().str())
                 : std::nullopt;
    findings.back().severity = DiagnosticSeverity::Error;
    findings.back().note(
        "cannot recover: the passes that follow refuse the rest");
    return std::nullopt;
  }
}

} // namespace mlir::guard::wrap
