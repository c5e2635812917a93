// Blames an op for a foreign tool's fault, and writes a reproducer.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Triage.h"

#include "Process/Output.h"
#include "Robust/Triage/Reproducer.h"

#include "mlir/Bytecode/BytecodeReader.h"

namespace mlir::guard::wrap {

static unsigned lineOf(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place ? place.getLine() : 0;
}

/// A finding should have some line, even if no op is to blame.
static void placeAtFirstOp(Finding &finding, ModuleOp module) {
  if (module && lineOf(finding.location) == 0)
    module.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (lineOf(op->getLoc()) == 0)
        return WalkResult::advance();
      finding.location = reportedLocationOf(op);
      return WalkResult::interrupt();
    });
}

Finding Triage::describe(const ToolRunner &runner, const FailingRun &failing,
                         const ProbeResult &result, const Blame &blame) {
  SmallVector<StringRef> earlier;
  for (size_t i = 1; i < failing.passes.size(); ++i)
    earlier.push_back(failing.passes[i - 1].name);
  // A wrong value shows in the first state that can be run, and may be older.
  bool isOlder = result.fault->finding.ruleClass == FindingClass::kWrongValue;
  Finding finding = describeSymptom(runner, *result.fault, blame,
                                    isOlder ? earlier : ArrayRef<StringRef>());
  placeAtFirstOp(finding, failing.module->get());
  for (Finding::Note &note : finding.notes)
    note.text = failing.module->reveal(note.text);

  // To the rules, ops that are not registered mean nothing.
  if (auto broken = harness.reader.applyRules(failing.text)) {
    auto error = llvm::find_if(*broken, [&](const Finding &other) {
      return other.isError() &&
             (!blame.op || lineOf(other.location) == lineOf(finding.location));
    });
    attributeFault(finding, error == broken->end() ? std::nullopt
                                                   : std::optional(*error));
  } else {
    finding.atFault = AtFault::Pass;
    finding.note(failing.passes.empty()
                     ? "no pass has run"
                     : "the tool's verifier accepts the pass's input; "
                       "Guard cannot read it for its rules");
  }
  if (!isOlder)
    for (StringRef pass : earlier)
      finding.note("it takes pass '" + pass + "' as well, which runs before");
  if (!harness.checks.options.reproducer.empty() &&
      std::exchange(mayWriteReproducer, false))
    finding.note(writeReproducer(runner, result, blame.op));
  return finding;
}

/// The tool's own print of `text` has no comments and no locations, and can do
/// without weights. Gives the barest form that still shows the fault.
static std::string redact(StringRef text, const Detector &detector,
                          ArrayRef<PassCall> passes) {
  const Tool &tool = detector.tool;
  Words bare{"--mlir-elide-elementsattrs-if-larger=16"};
  if (tool.has("mlir-elide-resource-strings-if-larger"))
    bare.emplace_back("--mlir-elide-resource-strings-if-larger=140");
  Replay replay(tool, passes);
  for (const Words &flags : {bare, Words()})
    if (Tool::Run run = tool.run(text, flags, tool.limits);
        run.works() && detector
                           .detect(run.text().str() + replay.trailer,
                                   replay.arguments, tool.limits)
                           .fault)
      return run.text().str();
  return text.str();
}

Finding Triage::describeUnblamed(StringRef text, ArrayRef<PassCall> passes,
                                 const FailingRun &failing,
                                 const Fault &fault) {
  passes = passes.take_front(failing.end);
  Finding finding = fault.finding;
  finding.location = harness.wholeFile();
  placeAtFirstOp(finding, failing.module->get());
  finding.pass = passes.empty() ? "" : passes.back().name;
  finding.message =
      (passes.empty() ? "reading the input " : "pass '" + finding.pass + "' ") +
      finding.message;
  finding.note(failing.module->get() && !failing.text.empty()
                   ? "no op is blamed: it does not happen again from generic "
                     "form on one thread"
                   : "no op is blamed: Guard cannot get at the IR");
  StringRef file = harness.checks.options.reproducer;
  if (file.empty() || isBytecode({text, ""}) ||
      !std::exchange(mayWriteReproducer, false))
    return finding;
  Replay replay(harness.tool, passes);
  std::string bare = redact(
      text, {harness.tool, harness.reader, fault.finding.ruleClass}, passes);
  if (llvm::Error error = writeOutput(file, {bare, replay.trailer}))
    finding.note("no reproducer was written: " +
                 llvm::toString(std::move(error)));
  else
    finding.note(
        "wrote a reproducer that could not be reduced; replay it with: " +
        replay.command(file));
  return finding;
}

void Triage::report(StringRef text, ArrayRef<PassCall> passes,
                    const FailingRun &failing, const Fault &fault) {
  if (!failing.result.fault)
    return harness.findings.push_back(
        describeUnblamed(text, passes, failing, fault));
  Detector detector{harness.tool, harness.reader, fault.finding.ruleClass};
  ToolRunner runner(harness.checks, detector, *failing.module, failing.passes);
  harness.findings.push_back(describe(runner, failing, failing.result,
                                      findBlame(runner, failing.result, {})));
}

void Triage::explain(StringRef text, ArrayRef<PassCall> passes,
                     const PipelineFault &known) {
  std::string marked = harness.markLines(text);
  report(marked, passes, findFailingRun(harness, marked, passes, known),
         known.fault);
}

} // namespace mlir::guard::wrap
