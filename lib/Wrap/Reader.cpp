// Guard's own reading of what a tool has printed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reader.h"

#include "Check/Inspection.h"
#include "Equivalence/CompareModules.h"
#include "Input/GivenProperties.h"
#include "Input/Parse.h"
#include "Process/Reply.h"
#include "Robust/Run/Malformed.h"
#include "Robust/Run/Run.h"
#include "Upgrade/Upgrade.h"

#include "mlir/IR/Verifier.h"

namespace mlir::guard::wrap {
namespace {

constexpr StringLiteral kUnreadable = "unreadable";

class Reading {
public:
  Reading(StringRef given, const DialectRegistry &dialects)
      : text(given), context(dialects, MLIRContext::Threading::DISABLED) {
    DialectRegistry registry;
    std::optional<OldTosaInput> old =
        llvm::expectedToStdOptional(OldTosaInput::open({text, ""}, registry));
    context.appendDialectRegistry(registry);
    context.allowUnregisteredDialects();
    context.printOpOnDiagnostic(false);
    FindingRecorder recorder(&context);
    auto read = [&] {
      lost = GivenProperties({text, ""}, dialects).findDropped(context);
      module = parseUnverified({text, ""}, context).release();
      if (module && failed(verify(module)))
        module = nullptr;
    };
    read();
    if (module && (!old || failed(old->upgrade(module)))) {
      // The upgrade refuses attributes that this release would let pass.
      text = given;
      read();
    }
    if (module && findMalformed(module))
      module = nullptr;
    for (const Finding &finding : llvm::reverse(recorder.findings))
      if (finding.isError())
        problem = ": " + finding.message;
  }

  std::vector<Finding> explain(MLIRContext &other) const {
    Finding finding(UnknownLoc::get(&other));
    finding.ruleClass = kUnreadable;
    finding.message = "Guard cannot read the IR" + problem;
    return {finding};
  }

  ModuleOp module;
  /// Properties that the tool knows and Guard does not.
  std::vector<Finding> lost;

private:
  std::string text, problem;
  MLIRContext context;
};

std::vector<Finding> carry(ArrayRef<Finding> findings, MLIRContext &context) {
  return decodeFindings(encodeFindings(findings), &context);
}

} // namespace

std::optional<std::vector<Finding>> Reader::applyRules(StringRef text) const {
  ChildRun child = runInChild(&context, checks.options.limits, [&] {
    Reading reading(text, registry);
    return reading.module
               ? carry(guard::applyRules(reading.module, checks.rules), context)
               : reading.explain(context);
  });
  if (!child.ending.returned() ||
      (!child.findings.empty() && child.findings[0].ruleClass == kUnreadable))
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
  ChildRun child =
      runInChild(&context, {0, checks.options.limits.megabytes}, [&] {
        Reading old(before, registry), now(after, registry);
        if (!old.module || !now.module)
          return (old.module ? now : old).explain(context);
        if (!old.lost.empty() || !now.lost.empty())
          return carry((old.lost.empty() ? now : old).lost, context);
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
