// The results of a campaign, for people and for programs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Summary.h"

#include "Compat/Release.h"
#include "Process/Output.h"
#include "Support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace mlir::guard::fuzz {

constexpr int kSummaryVersion = 1;

StringRef nameOf(Outcome outcome) {
  static constexpr std::array<StringRef, kNumOutcomes> kNames{
      "fine",
      "refused",
      "rejected",
      "predicted-by-rule",
      "predicted-by-hazard",
      "hazard-refused",
      "no-program",
      "missed",
      "unconfirmed",
      "false-alarm",
      "guard-crash"};
  return kNames[static_cast<size_t>(outcome)];
}

static double rateOf(const Results &results) {
  return results.seconds > 0
             ? static_cast<double>(results.cases) / results.seconds
             : 0;
}

std::string describeProgress(const Results &results, uint64_t caseCount) {
  return llvm::formatv("{0}{1} cases, {2:F0} a second; {3} faults, {4} missed; "
                       "{5} groups",
                       results.cases,
                       caseCount == 0 ? "" : " of " + std::to_string(caseCount),
                       rateOf(results), results.faults(),
                       results[Outcome::Missed], results.groups.size());
}

static std::string describeShare(uint64_t part, uint64_t whole) {
  std::string text = llvm::formatv("{0} of {1}", part, whole);
  if (whole != 0)
    text += llvm::formatv(" ({0:P2})", static_cast<double>(part) /
                                           static_cast<double>(whole));
  return text;
}

/// The gravest first, and among those the most frequent.
static std::vector<const Group *> sortedGroups(const Results &results) {
  std::vector<const Group *> groups;
  groups.reserve(results.groups.size());
  for (const auto &[title, group] : results.groups)
    groups.push_back(&group);
  llvm::sort(groups, [](const Group *a, const Group *b) {
    return std::tie(a->outcome, a->count, b->firstSeed) >
           std::tie(b->outcome, b->count, a->firstSeed);
  });
  return groups;
}

static void printFaults(const Results &results, raw_ostream &os) {
  os << "faults predicted:  "
     << describeShare(results.predicted(), results.faults()) << "; "
     << results[Outcome::PredictedByHazard] << " by a hazard\n";
  const Results::Later &later = results.later;
  if (later.cases != 0)
    os << "  in TOSA passes:  "
       << describeShare(results.predicted() - later.predicted,
                        results.faults() - later.faults)
       << "\n  in later passes: "
       << describeShare(later.predicted, later.faults) << "; " << later.cases
       << " cases got that far\n";
}

static void printComparisons(const Results &results, raw_ostream &os) {
  constexpr size_t kReasonsShown = 3;
  os << "not compared:      "
     << describeShare(results.uncomparedCases,
                      results.uncomparedCases + results.comparedCases)
     << (results.comparesAllValues
             ? "\n"
             : "; without --values, only where a hazard fired\n");
  std::vector<std::pair<std::string, uint64_t>> reasons(
      results.uncomparedReasons.begin(), results.uncomparedReasons.end());
  llvm::sort(reasons, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  for (const auto &[reason, count] :
       ArrayRef(reasons).take_front(kReasonsShown))
    os << llvm::formatv("{0,17}  {1}\n", count, reason);
}

void printSummary(const Results &results, raw_ostream &os) {
  for (const Group *group : sortedGroups(results))
    os << llvm::formatv("{0,-12}{1,6}  seed {2}: {3}", nameOf(group->outcome),
                        group->count, group->firstSeed, group->title)
       << (group->place.empty() ? "" : "; from " + group->place)
       << (group->needsNoMutation ? "; also unmutated\n" : "\n");
  os << (results.groups.empty() ? "" : "\n");
  if (results.readChunks != 0)
    os << "chunks read:       "
       << describeShare(results.readChunks,
                        results.readChunks + results.skippedChunks)
       << '\n';
  if (!results.tool.empty()) {
    bool isTosa = results.tosaRelease != 0;
    os << llvm::formatv(
        "{0} cases from seed {1} on {2}{3}; {4:F0} a second\n{5} fine, {6} "
        "refused, {7} faults, {8} {9}\n",
        results.cases, results.firstSeed, printable(results.tool),
        isTosa ? ", in the TOSA of MLIR " + std::to_string(results.tosaRelease)
               : "",
        rateOf(results), results[Outcome::Fine], results[Outcome::Refused],
        results.faults(), results[Outcome::NoProgram],
        isTosa ? "with no form in that TOSA" : "invalid or repeated");
    if (results.comparesAllValues)
      printComparisons(results, os);
    return;
  }
  os << llvm::formatv("{0} cases from seed {1} on MLIR {2}, {3} of them valid; "
                      "{4:F0} a second\n",
                      results.cases, results.firstSeed, kMlirVersion,
                      results.validCases, rateOf(results));
  printFaults(results, os);
  os << "hazards confirmed: "
     << describeShare(results.confirmed(), results.hazards()) << "; "
     << results[Outcome::HazardRefused] << " by a refusal. Of the rest, "
     << results.unconfirmedErrors << " are errors on a valid program, "
     << results.uncomparedErrors << " of them uncompared\n";
  printComparisons(results, os);
  os << "false alarms:      " << results[Outcome::FalseAlarm] << '\n'
     << "crashes of Guard:  " << results[Outcome::GuardCrash] << '\n';
}

static std::string fileNameOf(const Group &group) {
  return llvm::formatv("{0}-{1}.mlir", nameOf(group.outcome), group.firstSeed);
}

static std::string asUTF8(const std::string &text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

static llvm::json::Value toJson(const Results &results) {
  llvm::json::Object outcomes;
  for (auto [index, count] : llvm::enumerate(results.counts))
    outcomes[nameOf(static_cast<Outcome>(index))] = count;
  llvm::json::Array groups;
  for (const Group *group : sortedGroups(results))
    groups.push_back(llvm::json::Object{
        {"outcome", nameOf(group->outcome)},
        {"title", asUTF8(group->title)},
        {"count", group->count},
        {"seed", group->firstSeed},
        {"place", group->place.empty() ? llvm::json::Value(nullptr)
                                       : asUTF8(group->place)},
        {"unmutated", group->needsNoMutation},
        {"file", group->reproducer.empty() ? llvm::json::Value(nullptr)
                                           : fileNameOf(*group)}});
  llvm::json::Object reasons;
  for (const auto &[reason, count] : results.uncomparedReasons)
    reasons[asUTF8(reason)] = count;
  llvm::json::Object later{{"cases", results.later.cases},
                           {"faults", results.later.faults},
                           {"predicted", results.later.predicted}};
  return llvm::json::Object{{"version", kSummaryVersion},
                            {"guard", GUARD_VERSION},
                            {"mlir", kMlirVersion},
                            {"tool", results.tool.empty()
                                         ? llvm::json::Value(nullptr)
                                         : asUTF8(results.tool)},
                            {"first_seed", results.firstSeed},
                            {"cases", results.cases},
                            {"skipped_chunks", results.skippedChunks},
                            {"valid_cases", results.validCases},
                            {"unconfirmed_errors", results.unconfirmedErrors},
                            {"uncompared_errors", results.uncomparedErrors},
                            {"values", results.comparesAllValues},
                            {"compared_cases", results.comparedCases},
                            {"uncompared_cases", results.uncomparedCases},
                            {"uncompared_reasons", std::move(reasons)},
                            {"later_passes", std::move(later)},
                            {"seconds", results.seconds},
                            {"outcomes", std::move(outcomes)},
                            {"groups", std::move(groups)}};
}

llvm::Error writeResults(const Results &results, StringRef folder) {
  if (std::error_code error = llvm::sys::fs::create_directories(folder))
    return makeError("cannot create '" + printable(folder, 4096) +
                     "': " + error.message());
  auto write = [&](StringRef name, StringRef content) {
    return writeOutput((folder + "/" + name).str(), content);
  };
  for (const auto &[title, group] : results.groups)
    if (!group.reproducer.empty())
      if (llvm::Error error = write(fileNameOf(group), group.reproducer))
        return error;
  return write("summary.json", llvm::formatv("{0:2}\n", toJson(results)).str());
}

} // namespace mlir::guard::fuzz
