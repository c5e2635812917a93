// Checks that a foreign tool's passes keep the results of a program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Validator.h"

#include "Equivalence/ValueHistory.h"

namespace mlir::guard::wrap {

/// Guard's own reading of each comes first: the tool may change what it prints.
Reader::Comparison Validator::compareEnds(StringRef input,
                                          StringRef output) const {
  auto readable = [&](StringRef text) {
    if (reader.areIdentical(text, ""))
      return std::optional(text.str());
    return tool.hasPassesOfItsOwn() ? std::nullopt
                                    : harness.stateAfter(text, {}, true);
  };
  std::optional<std::string> before = readable(input), after = readable(output);
  if (before && after)
    return reader.compare(*before, *after);
  return {0, std::nullopt,
          "Guard cannot read the tool's input and output as they are"};
}

void Validator::record(const Reader::Comparison &ends, StringRef what) {
  if (!ends.difference) {
    ++(ends.whyNotChecked.empty() ? tally.same
                                  : tally.notChecked[ends.whyNotChecked]);
    return;
  }
  ++tally.different;
  Finding &finding = harness.findings.emplace_back(harness.wholeFile());
  finding.ruleClass = FindingClass::kWrongValue;
  finding.atFault = AtFault::Pass;
  finding.message = (what + " gave a wrong result").str();
  finding.notes = ends.difference->notes;
}

/// Whether going from `first` to `last` is all that the user's command does.
bool Validator::accountsFor(StringRef text, StringRef first, StringRef last,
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
  std::optional<std::string> state = harness.stateAfter(output, {}, true);
  return !endsAlike && state && reader.areIdentical(last, *state) == true;
}

std::optional<PipelineFault>
Validator::compareValues(StringRef text, ArrayRef<PassCall> passes,
                         std::optional<StringRef> output) {
  std::optional<std::string> now =
      harness.stateAfter(harness.markLines(text), {}, true);
  const std::string first = now.value_or("");
  // The last state that could be run, and the first pass to change it since.
  std::string base = first;
  size_t start = 0;
  sawOps = sawOps || !now || !reader.isEmpty(first);
  Bridge bridge;
  auto canRun = [&](StringRef state) {
    return reader.compare(state, state).whyNotChecked.empty();
  };
  bool isBaseSound = now && canRun(base);
  for (auto [i, pass] : llvm::enumerate(passes)) {
    std::optional<std::string> next =
        now ? harness.stateAfter(*now, pass, true) : std::nullopt;
    if (next == std::exchange(now, next) && now) {
      start += bridge.waiting == 0;
      continue;
    }
    Reader::Comparison result =
        now ? reader.compare(base, *now)
            : Reader::Comparison{0, std::nullopt,
                                 "the tool does not take its own generic form"};
    if (result.difference) {
      ++tally.different;
      return PipelineFault{Fault(result.difference->location,
                                 FindingClass::kWrongValue,
                                 "gave a wrong result"),
                           {{start, i + 1}}};
    }
    bool isSame = result.whyNotChecked.empty();
    ValueVerdict verdict{isSame ? ValueVerdict::Kind::Same
                                : ValueVerdict::Kind::NotChecked,
                         result.whyNotChecked,
                         {}};
    verdict.cannotRunAfter = !now || (!isSame && isBaseSound);
    if (!bridge.add(verdict, tally))
      continue;
    base = *now;
    start = i + 1;
    isBaseSound = isSame || canRun(base);
  }
  bridge.finish(tally);
  // A chunk with an expected error has no output.
  if (output && (now || !output->trim().empty()) &&
      !(now && accountsFor(text, first, *now, passes, *output))) {
    Reader::Comparison ends = compareEnds(text, *output);
    record(ends, "the tool");
    if (ends.difference)
      harness.findings.back().note(
          "no pass is blamed: it does not happen in those "
          "that Guard can run one by one");
  }
  return std::nullopt;
}

void Validator::summarize() {
  Finding &summary =
      harness.findings.emplace_back(tally.summarize(harness.wholeFile()));
  bool isEmpty = !sawOps && tally.same == 0;
  if (isEmpty)
    summary.note("the input is empty, so nothing was checked");
  if (harness.checks.options.values->requiresChecked &&
      (isEmpty || !tally.notChecked.empty()))
    summary.severity = DiagnosticSeverity::Error;
}

} // namespace mlir::guard::wrap
