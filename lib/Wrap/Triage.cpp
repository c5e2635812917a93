// Blames an op for a foreign tool's fault, and writes a reproducer.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Triage.h"

#include "Dumps.h"
#include "Process/Output.h"
#include "Robust/Triage/Reproducer.h"
#include "Support/Text.h"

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

bool Triage::claimReproducer() const {
  return !harness.checks.options.reproducer.empty() &&
         !std::exchange(*harness.checks.isReproducerSettled, true);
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

  if (!failing.passes.empty() && failing.passes.back().name != runner.passName)
    finding.note("it runs inside '" + failing.passes.back().name + "'");
  // An error may be all that the pass owes its input.
  if (finding.ruleClass != FindingClass::kFailure &&
      (!harness.tool.isCommand || !runner.passName.empty()))
    attribute(finding, failing, blame);
  if (!isOlder)
    for (StringRef pass : earlier)
      finding.note("it takes pass '" + pass + "' as well, which runs before");
  if (claimReproducer())
    finding.note(writeReproducer(runner, result, blame.op));
  return finding;
}

void Triage::attribute(Finding &finding, const FailingRun &failing,
                       const Blame &blame) const {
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
    finding.note(finding.pass.empty()
                     ? "no pass has run"
                     : "the tool's verifier accepts the pass's input; "
                       "Guard cannot read it for its rules");
  }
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

/// Within a pipeline or a command, only the program itself can tell.
static std::string findInnerPass(const Tool &tool, StringRef text,
                                 ArrayRef<PassCall> passes,
                                 const Fault &fault) {
  if ((passes.empty() && !tool.isCommand) ||
      fault.finding.ruleClass == FindingClass::kWrongValue)
    return {};
  PassLog log = watchPasses(tool, text, tool.argumentsFor(passes));
  return printable(fault.isDeath() ? log.unfinished : log.failed);
}

Finding Triage::describeUnblamed(StringRef text, ArrayRef<PassCall> passes,
                                 const FailingRun &failing,
                                 const Fault &fault) {
  passes = passes.take_front(failing.end);
  Finding finding = fault.finding;
  finding.location = harness.wholeFile();
  placeAtFirstOp(finding, failing.module->get());
  const Tool &tool = harness.tool;
  finding.pass = findInnerPass(tool, text, passes, fault);
  if (finding.pass.empty() && !passes.empty())
    finding.pass = passes.back().name;
  std::string subject = tool.isCommand ? "the command" : "reading the input";
  if (!finding.pass.empty())
    subject = "pass '" + finding.pass + "'";
  finding.message = subject + " " + finding.message;
  if (failing.module->get() && !failing.text.empty())
    finding.note("no op is blamed: it does not happen again from generic form" +
                 Twine(tool.isCommand ? "" : " on one thread"));
  else
    finding.note("no op is blamed: Guard cannot get at the IR" +
                 Twine(tool.isCommand ? "; give it in generic form" : ""));
  StringRef file = harness.checks.options.reproducer;
  if (!claimReproducer())
    return finding;
  Replay replay(tool, passes);
  std::string bare =
      tool.isCommand ? "" : redact(text, harness.detectorFor(fault), passes);
  if (bare.empty() || isBytecode({bare, ""})) {
    finding.note("no reproducer was written: only the input as it is shows it");
    return finding;
  }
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
  Detector detector = harness.detectorFor(fault);
  // A hang would take the whole time limit again, for a pass that is known.
  bool isKnown = fault.isExhaustion() && passes.size() > 1;
  ToolRunner runner(harness.checks, detector, *failing.module, failing.passes,
                    isKnown ? ""
                            : findInnerPass(harness.tool, failing.text,
                                            failing.passes, fault));
  harness.findings.push_back(describe(runner, failing, failing.result,
                                      findBlame(runner, failing.result, {})));
}

void Triage::explain(StringRef text, ArrayRef<PassCall> passes,
                     const PipelineFault &known) {
  harness.tool.prepareForManyRuns();
  std::string marked =
      harness.tool.isCommand ? text.str() : harness.markLines(text);
  report(marked, passes, findFailingRun(harness, marked, passes, known),
         known.fault);
}

} // namespace mlir::guard::wrap
