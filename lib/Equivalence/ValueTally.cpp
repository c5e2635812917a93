// Counts verdicts, and sums them up.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ValueTally.h"

#include "Process/Reply.h"
#include "Support/OpQueries.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

void ValueTally::add(const ValueTally &other) {
  same += other.same;
  different += other.different;
  for (auto [limits, count] : other.proved)
    proved[limits] += count;
  for (const auto &[reason, count] : other.notChecked)
    notChecked[reason] += count;
  for (const auto &[reason, functions] : other.uncheckedFunctions)
    for (const std::string &function : functions)
      addUnchecked(reason, function, /*count=*/0);
  llvm::append_range(findings, other.findings);
}

constexpr size_t kMaxFunctionsNamed = 4;

void ValueTally::addUnchecked(const std::string &reason, StringRef function,
                              unsigned count) {
  notChecked[reason] += count;
  std::vector<std::string> &functions = uncheckedFunctions[reason];
  if (!function.empty() && functions.size() <= kMaxFunctionsNamed &&
      !llvm::is_contained(functions, function))
    functions.push_back(function.str());
}

void ValueTally::noteOverlap(Operation *function, ArrayRef<StringRef> passes,
                             const ValueVerdict &verdict) {
  if (verdict.ifOverlapping.empty())
    return;
  Finding &warning = findings.emplace_back(function->getLoc());
  warning.severity = DiagnosticSeverity::Warning;
  warning.ruleClass = "overlap";
  warning.pass = passes.empty() ? "" : passes.front();
  warning.message = describeAnchor(function) + " differs" +
                    (passes.empty() ? "" : " after " + describePasses(passes)) +
                    " if its memref arguments overlap";
  warning.note("with one buffer for all of a type, " + verdict.ifOverlapping);
}

static std::string listFunctions(ArrayRef<std::string> functions) {
  std::string list;
  for (const std::string &function : functions.take_front(kMaxFunctionsNamed))
    list += (list.empty() ? " (@" : ", @") + printable(function);
  if (functions.size() > kMaxFunctionsNamed)
    list += ", ...";
  return list.empty() ? "" : list + ")";
}

Finding ValueTally::summarize(Location location) const {
  Finding finding(location);
  finding.severity = DiagnosticSeverity::Remark;
  finding.ruleClass = FindingClass::kSummary;
  finding.unchecked = notChecked.empty() ? "" : "some";
  unsigned unchecked = 0;
  for (const auto &[reason, count] : notChecked) {
    unchecked += count;
    auto named = uncheckedFunctions.find(reason);
    finding.note(llvm::formatv(
        "{0} not checked: {1}{2}", count, reason,
        named == uncheckedFunctions.end() ? "" : listFunctions(named->second)));
  }
  for (auto [limits, count] : proved) {
    finding.note(Twine(count) + " proved " + Proof::describe(limits));
    finding.proved[Proof::describe(limits)] = count;
  }
  finding.message = llvm::formatv(
      "values: {0} same, {1} different, {2} not checked; {3} proved", same,
      different, unchecked, countProved());
  if (same + different + unchecked == 0)
    finding.note("no pass changed a function");
  return finding;
}

void ValueTally::addSame(const ValueVerdict &verdict, unsigned count) {
  same += count;
  if (verdict.proof)
    proved[verdict.proof->limits] += count;
}

unsigned ValueTally::countProved() const {
  unsigned total = 0;
  for (auto [limits, count] : proved)
    total += count;
  return total;
}

std::string ValueTally::describeProofs() const {
  unsigned all = 0;
  for (auto [limits, count] : proved)
    all |= limits;
  return same > 0 && countProved() == same && different == 0 &&
                 notChecked.empty()
             ? Proof::describe(all)
             : "";
}

std::string ValueTally::encode() const {
  std::string fields;
  llvm::raw_string_ostream os(fields);
  std::vector<unsigned> counts{same, different};
  for (auto [limits, count] : proved)
    counts.insert(counts.end(), {limits, count});
  writeItems<unsigned>(os, counts);
  writeField(os, encodeFindings(findings));
  for (const auto &[reason, count] : notChecked) {
    auto named = uncheckedFunctions.find(reason);
    writeField(os, reason);
    writeItems<unsigned>(os, count);
    writeField(os, named == uncheckedFunctions.end()
                       ? ""
                       : llvm::join(named->second, "\n"));
  }
  return fields;
}

ValueTally ValueTally::decode(StringRef fields, MLIRContext *context) {
  ValueTally tally;
  std::vector<unsigned> counts = readItems<unsigned>(fields);
  tally.same = counts[0];
  tally.different = counts[1];
  for (size_t i = 2; i < counts.size(); i += 2)
    tally.proved[counts[i]] = counts[i + 1];
  tally.findings = decodeFindings(readField(fields), context);
  while (!fields.empty()) {
    std::string reason = readField(fields).str();
    tally.notChecked[reason] = readItems<unsigned>(fields)[0];
    for (StringRef function : llvm::split(readField(fields), '\n'))
      tally.addUnchecked(reason, function, /*count=*/0);
  }
  return tally;
}

} // namespace mlir::guard
