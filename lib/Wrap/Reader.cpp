// Guard's own reading of what a tool has printed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reader.h"

#include "Check/Inspection.h"
#include "Equivalence/CompareModules.h"
#include "Process/Reply.h"
#include "Reading.h"
#include "Robust/Run/Run.h"
#include "Support/Text.h"

namespace mlir::guard::wrap {

static std::vector<Finding> carry(ArrayRef<Finding> findings,
                                  MLIRContext &context) {
  return decodeFindings(encodeFindings(findings), &context);
}

Reader::Reader(const Tool &tool, const DialectRegistry &registry,
               const PassChecks &checks, MLIRContext &context)
    : tool(tool), registry(registry), checks(checks), context(context),
      values(checks.options.values.value_or(ValueOptions())) {
  // Its passes are the tool's, so the tool runs it.
  std::string given = std::exchange(values.lowering, "");
  StringRef passes = StringRef(given).trim();
  if (!passes.empty())
    lowering = passes.starts_with("builtin.module(")
                   ? ("--pass-pipeline=" + passes).str()
                   : ("--pass-pipeline=builtin.module(" + passes + ")").str();
}

llvm::Error Reader::checkLowering() const {
  std::string said;
  llvm::raw_string_ostream os(said);
  if (!lowers() || tool.run("", {lowering}, tool.limits, os).works())
    return llvm::Error::success();
  return makeError("--lower: the tool refuses these passes: " +
                   printable(StringRef(said).ltrim().split('\n').first, 600));
}

std::vector<Reader::State> Reader::lower(ArrayRef<StringRef> texts) const {
  std::vector<State> states;
  std::vector<InputChunk> chunks;
  for (StringRef text : texts) {
    states.push_back({text, "", !lowers()});
    chunks.push_back({text});
  }
  if (!lowers() || texts.empty())
    return states;
  Words outputs = tool.runOnEach(chunks, inGenericForm({lowering})).outputs;
  for (auto [i, state] : llvm::enumerate(states))
    if (!outputs.empty() && !outputs[i].empty())
      state = {state.given, std::move(outputs[i]), true};
    else if (outputs.empty() && texts.size() > 1)
      state = lower(state.given).front();
  return states;
}

std::optional<std::vector<Finding>> Reader::applyRules(StringRef text) const {
  auto isRead = makeShared<bool>();
  ChildRun child = runInChild(&context, checks.options.limits, [&] {
    Reading reading(text, registry);
    *isRead = reading.module != nullptr;
    return *isRead
               ? carry(guard::applyRules(reading.module, checks.rules), context)
               : std::vector<Finding>();
  });
  if (!child.ending.returned() || !*isRead)
    return std::nullopt;
  return child.findings;
}

bool Reader::isEmpty(StringRef text) const {
  auto answer = makeShared<bool>();
  runInChild(&context, checks.options.limits, [&] {
    Reading reading(text, registry);
    *answer = reading.module && !holdsCode(reading.module);
    return std::vector<Finding>();
  });
  return *answer;
}

std::optional<bool> Reader::areIdentical(StringRef first,
                                         StringRef second) const {
  auto answer = makeShared<std::optional<bool>>();
  runInChild(&context, checks.options.limits, [&] {
    Reading one(first, registry), other(second, registry);
    if (!one.module || !other.module)
      return std::vector<Finding>();
    if (!one.lost.empty() && other.lost.empty())
      *answer = false;
    else if (other.lost.empty())
      *answer = printPlainly(one.module) == printPlainly(other.module);
    return std::vector<Finding>();
  });
  return *answer;
}

Reader::Comparison Reader::compare(StringRef before, StringRef after) const {
  auto same = makeShared<unsigned>();
  std::vector<State> states = lower({before, after});
  ChildRun child =
      runInChild(&context, {0, checks.options.limits.megabytes}, [&] {
        Reading old(states[0].text(), registry),
            now(states[1].text(), registry);
        Finding obstacle(UnknownLoc::get(&context));
        obstacle.message = old.whyNotComparable(states[0].isLowered);
        if (obstacle.message.empty())
          obstacle.message = now.whyNotComparable(states[1].isLowered);
        if (!obstacle.message.empty())
          return std::vector{obstacle};
        ValueChecker checker(values);
        ValueTally tally;
        std::vector<Finding> findings = compareModules(
            old.module, now.module, checker, tally, /*allowsNarrowing=*/true);
        *same = tally.same;
        for (Finding &finding : findings)
          if (finding.ruleClass != FindingClass::kWrongValue)
            finding.message = tally.notChecked.begin()->first;
        return carry(findings, context);
      });
  Comparison result{*same, std::nullopt, {}};
  if (!child.ending.returned())
    result.whyNotChecked = "reading the IR " + child.ending.description;
  else if (child.findings.empty() && result.same == 0)
    result.whyNotChecked = "the IR has no function of a kind that Guard knows";
  for (const Finding &finding : llvm::reverse(child.findings))
    if (finding.ruleClass == FindingClass::kWrongValue)
      result.difference = finding;
    else
      result.whyNotChecked = finding.message;
  if (result.difference)
    llvm::erase_if(result.difference->notes, [](const Finding::Note &note) {
      return note.location.has_value();
    });
  return result;
}

} // namespace mlir::guard::wrap
