// Finds the pass and the op behind a foreign tool's fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inquiry.h"

#include "Input/SourceLines.h"
#include "Process/Output.h"
#include "Robust/Triage/Recover.h"

#include "Robust/Triage/Reproducer.h"
#include "Support/Text.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::wrap {

constexpr StringLiteral kNoAliases = "--mlir-print-local-scope";

static unsigned lineOf(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place ? place.getLine() : 0;
}

Location Inquiry::wholeFile() const {
  return FileLineColLoc::get(&reader.context, Tool::kInputName, /*line=*/0, 0);
}

std::string Inquiry::markLines(StringRef text) const {
  if (isBytecode({text, ""}) || !text.contains(" loc("))
    return text.str();
  std::string marked = withLines(text, Tool::kInputName);
  Ending ending = tool.run(marked, {}, tool.limits).ending;
  return ending.returned() && ending.code != 0 ? text.str() : marked;
}

std::optional<std::string> Inquiry::stateAfter(StringRef text,
                                               ArrayRef<PassCall> passes,
                                               bool hasAliases) const {
  constexpr StringLiteral kUnverified =
      "--mlir-very-unsafe-disable-verifier-on-parsing";
  Words arguments = inGenericForm(tool.argumentsFor(passes));
  Tool::Run run;
  auto print = [&](bool isLocal) {
    Words all = arguments;
    if (isLocal)
      all.emplace_back(kNoAliases);
    run = tool.run(text, all, tool.limits);
    return run.works();
  };
  // It may be the verifier that dies.
  if (!print(!hasAliases) && passes.empty() &&
      tool.has(kUnverified.ltrim('-'))) {
    arguments.insert(arguments.end(),
                     {kUnverified.str(), "--verify-each=false"});
    print(!hasAliases);
  }
  if (!run.works())
    return std::nullopt;
  std::string state = run.text().str();
  // Without aliases, the data of resources is left out as well.
  if (!hasAliases && StringRef(state).contains("dense_resource<") &&
      print(false))
    state += run.text().substr(run.text().rfind("\n{-#"));
  return state;
}

/// 0 if it takes no pass. Sets `before` to the IR ahead of the last of them, if
/// that comes free.
size_t Inquiry::countPassesToFault(StringRef text, ArrayRef<PassCall> passes,
                                   const Observer &observer,
                                   std::string &before) const {
  // Only the custom syntax may show that output cannot be read.
  bool keepsState = observer.faultClass != FindingClass::kInvalidIR;
  return *llvm::partition_point(
      llvm::seq(passes.size() + 1), [&](size_t count) {
        if (count == passes.size())
          return false;
        Words arguments = tool.argumentsFor(passes.take_front(count));
        if (keepsState) {
          arguments = inGenericForm(arguments);
          arguments.emplace_back(kNoAliases);
        }
        Observer::Observation seen =
            observer.observe(text, arguments, tool.limits);
        if (!seen.fault && keepsState)
          before = seen.run.text().contains("dense_resource<")
                       ? ""
                       : seen.run.text();
        return !seen.fault;
      });
}

Inquiry::FailingRun Inquiry::findFailingRun(StringRef text,
                                            ArrayRef<PassCall> passes,
                                            const Observer &observer) {
  FailingRun failing;
  size_t length = 1;
  if (differingPasses) {
    failing.end = differingPasses->second;
    length = failing.end - std::exchange(differingPasses, std::nullopt)->first;
  } else {
    failing.end = countPassesToFault(text, passes, observer, failing.text);
  }
  auto shows = [&](const std::vector<PassCall> &calls) {
    ProbeResult result =
        ToolRunner(checks, observer, *failing.module, calls).run();
    if (result.fault)
      std::tie(failing.passes, failing.result) = std::tie(calls, result);
    return result.fault.has_value();
  };
  // The fault may need something that an earlier pass leaves and no text holds.
  for (;; length *= 2, failing.text.clear()) {
    size_t start = failing.end - std::min(length, failing.end);
    if (failing.text.empty())
      failing.text =
          stateAfter(text, passes.take_front(start), false).value_or("");
    failing.module =
        std::make_unique<ForeignModule>(failing.text, reader.context);
    if (!failing.text.empty() && failing.module->get() &&
        shows(passes.slice(start, failing.end - start)))
      break;
    if (start == 0)
      return failing;
  }
  for (size_t i = failing.passes.size();
       i-- > 0 && failing.passes.size() > 1;) {
    std::vector<PassCall> fewer = failing.passes;
    fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
    shows(fewer);
  }
  return failing;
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

Finding Inquiry::describe(const ToolRunner &runner, const FailingRun &failing,
                          const ProbeResult &result, const Blame &blame) {
  Finding finding = describeFault(runner, *result.fault, blame);
  placeAtFirstOp(finding, failing.module->get());
  if (failing.passes.empty())
    finding.message.replace(0, StringRef("pass ''").size(),
                            "reading the input");
  for (Finding::Note &note : finding.notes)
    note.text = failing.module->reveal(note.text);

  // To the rules, ops that are not registered mean nothing.
  std::optional<std::vector<Finding>> broken = reader.applyRules(failing.text);
  if (!broken)
    finding.notes.back().text =
        failing.passes.empty() ? "no pass has run"
                               : "the tool's verifier accepts the pass's "
                                 "input; Guard cannot read it for its rules";
  for (const Finding &error : broken.value_or(std::vector<Finding>()))
    if (error.isError() && finding.atFault != AtFault::Input &&
        (!blame.op || lineOf(error.location) == lineOf(finding.location))) {
      finding.atFault = AtFault::Input;
      finding.notes.back() = {error.location,
                              "the input is at fault: " + error.message + " [" +
                                  error.ruleId + "]"};
    }
  for (const PassCall &call :
       ArrayRef(failing.passes).drop_back(!failing.passes.empty()))
    finding.note("it takes pass '" + call.name +
                 "' as well, which runs before");
  if (!checks.options.reproducer.empty() &&
      std::exchange(mayWriteReproducer, false))
    finding.note(writeReproducer(runner, result, blame.op));
  return finding;
}

/// The tool's own print of `text` has no comments and no locations, and can do
/// without weights. Gives the barest form that still shows the fault.
std::string Inquiry::redact(StringRef text, const Observer &observer,
                            ArrayRef<PassCall> passes) const {
  Words bare{"--mlir-elide-elementsattrs-if-larger=16"};
  if (tool.has("mlir-elide-resource-strings-if-larger"))
    bare.emplace_back("--mlir-elide-resource-strings-if-larger=140");
  Replay replay(tool, passes);
  for (const Words &flags : {bare, Words()})
    if (Tool::Run run = tool.run(text, flags, tool.limits);
        run.works() && observer
                           .observe(run.text().str() + replay.trailer,
                                    replay.arguments, tool.limits)
                           .fault)
      return run.text().str();
  return text.str();
}

Finding Inquiry::describeUnblamed(StringRef text, ArrayRef<PassCall> passes,
                                  const FailingRun &failing,
                                  const Fault &fault) {
  passes = passes.take_front(failing.end);
  Finding finding = fault.finding;
  finding.location = wholeFile();
  placeAtFirstOp(finding, failing.module->get());
  finding.pass = passes.empty() ? "" : passes.back().name;
  finding.message =
      (passes.empty() ? "reading the input " : "pass '" + finding.pass + "' ") +
      finding.message;
  finding.note(failing.module->get() && !failing.text.empty()
                   ? "no op is blamed: it does not happen again from generic "
                     "form on one thread"
                   : "no op is blamed: Guard cannot get at the IR");
  StringRef file = checks.options.reproducer;
  if (file.empty() || isBytecode({text, ""}) ||
      !std::exchange(mayWriteReproducer, false))
    return finding;
  Replay replay(tool, passes);
  std::string bare =
      redact(text, {tool, reader, fault.finding.ruleClass}, passes);
  if (llvm::Error error = writeOutput(file, {bare, replay.trailer}))
    finding.note("no reproducer was written: " +
                 llvm::toString(std::move(error)));
  else
    finding.note(
        "wrote a reproducer that could not be reduced; replay it with: " +
        replay.command(file));
  return finding;
}

Observer::Observation Inquiry::finish(StringRef text,
                                      ArrayRef<PassCall> passes) const {
  Words arguments = tool.argumentsFor(passes);
  llvm::append_range(arguments, tool.printing);
  return Observer{tool, reader, readsBack ? FindingClass::kInvalidIR.str() : ""}
      .observe(text, arguments, tool.limits);
}

std::string Inquiry::askWhyRefused(StringRef text,
                                   ArrayRef<PassCall> passes) const {
  std::string said;
  llvm::raw_string_ostream os(said);
  tool.run(isBytecode({text, ""}) ? text.str()
                                  : withLines(text, Tool::kInputName),
           tool.argumentsFor(passes), tool.limits, os);
  return said;
}

/// Guard's own reading of each comes first: the tool may change what it prints.
Reader::Comparison Inquiry::compareEnds(StringRef input,
                                        StringRef output) const {
  auto readable = [&](StringRef text) {
    if (reader.areIdentical(text, ""))
      return std::optional(text.str());
    return tool.hasPassesOfItsOwn() ? std::nullopt : stateAfter(text, {}, true);
  };
  std::optional<std::string> before = readable(input), after = readable(output);
  if (before && after)
    return reader.compare(*before, *after);
  return {0, std::nullopt,
          "Guard cannot read the tool's input and output as they are"};
}

void Inquiry::record(const Reader::Comparison &ends, StringRef what) {
  if (!ends.difference) {
    ++(ends.whyNotChecked.empty() ? tally.same
                                  : tally.notChecked[ends.whyNotChecked]);
    return;
  }
  ++tally.different;
  Finding &finding = findings.emplace_back(wholeFile());
  finding.ruleClass = FindingClass::kWrongValue;
  finding.atFault = AtFault::Pass;
  finding.message = (what + " gave a wrong result").str();
  for (const Finding::Note &note : ends.difference->notes)
    if (!note.location)
      finding.note(note.text);
}

/// Nothing tells what a foreign pass is there for. `skipped` is one that was
/// left out on more than single ops, or empty.
bool Inquiry::checkRecovery(StringRef input, StringRef output,
                            StringRef skipped) {
  if (skipped.empty() && !checks.options.values)
    return true;
  Reader::Comparison ends = compareEnds(input, output);
  if (skipped.empty() || ends.difference || ends.whyNotChecked.empty()) {
    record(ends, "what is left of the pipeline");
    return !ends.difference;
  }
  Finding &finding = findings.back();
  finding.severity = DiagnosticSeverity::Error;
  finding.note("cannot recover: without pass '" + skipped +
               "' the results may change, and they cannot be compared: " +
               ends.whyNotChecked);
  finding.note("if nothing needs that pass, add --optional=" + skipped);
  return false;
}

std::optional<std::string>
Inquiry::explain(StringRef given, ArrayRef<PassCall> passes, Fault fault) {
  std::string skipped;
  for (std::string text = markLines(given);;) {
    Observer observer{tool, reader, fault.finding.ruleClass};
    FailingRun failing = findFailingRun(text, passes, observer);
    if (!failing.result.fault) {
      findings.push_back(describeUnblamed(text, passes, failing, fault));
      return std::nullopt;
    }
    ToolRunner runner(checks, observer, *failing.module, failing.passes);
    auto word = [&](const ProbeResult &result, const Blame &blame) {
      return describe(runner, failing, result, blame);
    };
    // Passes that were dropped from the failing would be lost.
    if (!checks.options.recover || failing.passes.size() != 1 ||
        failing.passes.front().name != passes[failing.end - 1].name) {
      findings.push_back(
          word(failing.result, findBlame(runner, failing.result, {})));
      return std::nullopt;
    }

    bool isOptional = llvm::is_contained(optionalPasses, runner.passName);
    Recovery recovery = recover(runner, {}, word, isOptional);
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
    Observer::Observation rest = finish(text, passes);
    if (!rest.fault && rest.run.works() && checks.options.values)
      rest.fault = compareValues(text, passes);
    if (rest.fault) {
      fault = *rest.fault;
      continue;
    }
    if (rest.run.works() && !text.empty())
      return checkRecovery(given, rest.run.text(), skipped)
                 ? std::optional(rest.run.text().str())
                 : std::nullopt;
    findings.back().severity = DiagnosticSeverity::Error;
    findings.back().note(
        "cannot recover: the passes that follow refuse the rest");
    return std::nullopt;
  }
}

void Inquiry::checkRules(StringRef text) {
  std::optional<std::string> state = stateAfter(markLines(text), {}, true);
  if (auto broken = state ? reader.applyRules(*state) : std::nullopt) {
    llvm::append_range(findings, *broken);
    return;
  }
  Finding &warning = findings.emplace_back(wholeFile());
  if (!checks.options.values || !checks.options.values->requiresChecked)
    warning.severity = DiagnosticSeverity::Warning;
  warning.ruleClass = FindingClass::kNotChecked;
  warning.message = "the rules are not checked: Guard cannot read this IR";
}

/// Whether going from `first` to `last` is all that the user's command does.
bool Inquiry::accountsFor(StringRef text, StringRef first, StringRef last,
                          ArrayRef<PassCall> passes, StringRef output) const {
  std::optional<bool> startsAlike = reader.areIdentical(text, first);
  if (startsAlike ? !*startsAlike : tool.hasPassesOfItsOwn())
    return false;
  std::optional<bool> endsAlike = reader.areIdentical(last, output);
  if (endsAlike == true)
    return true;
  // Guard cannot read the output, or some of it has been elided.
  Words arguments = tool.argumentsFor(passes);
  llvm::append_range(arguments, tool.printing);
  if (tool.run(text, arguments, tool.limits).text().trim() == output.trim())
    return true;
  std::optional<std::string> state = stateAfter(output, {}, true);
  return !endsAlike && state && reader.areIdentical(last, *state) == true;
}

std::optional<Fault> Inquiry::compareValues(StringRef text,
                                            ArrayRef<PassCall> passes,
                                            std::optional<StringRef> output) {
  // The last state that could be run, and the passes that have changed it
  // since.
  std::optional<std::string> now = stateAfter(markLines(text), {}, true);
  const std::string first = now.value_or("");
  std::string base = first;
  sawOps |= !now || reader.areIdentical(first, "") != true;
  size_t start = 0;
  unsigned pending = 0;
  std::string reason = "the tool does not take its own generic form";
  bool isBaseSound = now && reader.compare(base, base).whyNotChecked.empty();
  for (size_t i = 0; i < passes.size(); ++i) {
    std::optional<std::string> next =
        now ? stateAfter(*now, passes[i], true) : std::nullopt;
    if (!next) {
      pending += passes.size() - i;
      now.reset();
      break;
    }
    if (next == std::exchange(now, next)) {
      start += pending == 0;
      continue;
    }
    ++pending;
    Reader::Comparison result = reader.compare(base, *now);
    if (result.difference) {
      differingPasses = {start, i + 1};
      ++tally.different;
      return Fault(result.difference->location, FindingClass::kWrongValue,
                   "gave a wrong result");
    }
    if (!result.whyNotChecked.empty())
      reason = result.whyNotChecked;
    if (!result.whyNotChecked.empty() && isBaseSound)
      continue;
    (result.whyNotChecked.empty() ? tally.same : tally.notChecked[reason]) +=
        std::exchange(pending, 0);
    base = *now;
    start = i + 1;
    isBaseSound = result.whyNotChecked.empty() ||
                  reader.compare(base, base).whyNotChecked.empty();
  }
  if (pending > 0)
    tally.notChecked[reason] += pending;
  // A chunk with an expected error has no output.
  if (output && (now || !output->trim().empty()) &&
      !(now && accountsFor(text, first, *now, passes, *output))) {
    Reader::Comparison ends = compareEnds(text, *output);
    record(ends, "the tool");
    if (ends.difference)
      findings.back().note("no pass is blamed: it does not happen in those "
                           "that Guard can run one by one");
  }
  return std::nullopt;
}

} // namespace mlir::guard::wrap
