// The loop over the seeds.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Campaign.h"

#include "Process/ScratchFolder.h"
#include "Reduce/Slice.h"
#include "Reduce/Structure.h"
#include "Semantics/Evaluator.h"
#include "Support/Text.h"
#include "ToolCampaign.h"
#include "Triage.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

#include <chrono>

namespace mlir::guard::fuzz {

static bool isSurprise(const Record &record, const Options &options) {
  return record.outcome() >= Outcome::Missed ||
         (record.outcome() == Outcome::Refused && options.showsRefusals);
}

/// What the ops that the evaluator does not know gave becomes an argument.
static OwningOpRef<ModuleOp> keepEvaluable(OwningOpRef<ModuleOp> module) {
  Slice slice;
  for (Operation *op : childrenOf(&module->getBody()->back()))
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !eval::canEvaluate(op->getName()))
      slice.dropped.insert(op);
  return buildSlice(*module, slice).module;
}

/// An earlier case may have damaged the child's memory, and a pass that was
/// stopped may only have been slow. So a surprise must repeat itself.
static Record confirm(Judge &judge, const Record &record) {
  constexpr double kPatience = 20;
  auto build = [&] {
    return judge.cases.candidate(record.seed, record.attempt).module;
  };
  Record again = judge.judgeAlone(build, record, kPatience);
  if (again.outcome() != Outcome::Unconfirmed ||
      again.behaviour != Record::Behaviour::Uncompared)
    return again;
  // An op that has nothing to do with the hazard may have been in the way.
  Record rest = judge.judgeAlone([&] { return keepEvaluable(build()); }, record,
                                 kPatience);
  return rest.behaviour == Record::Behaviour::WrongValue &&
                 rest.rule == again.rule
             ? rest
             : again;
}

static void countLater(Results::Later &later, Outcome outcome) {
  bool isPredicted = outcome == Outcome::PredictedByRule ||
                     outcome == Outcome::PredictedByHazard;
  ++later.cases;
  later.predicted += isPredicted;
  later.faults += isPredicted || outcome == Outcome::Missed;
}

static void countComparison(Results &results, const Record &record) {
  if (record.behaviour == Record::Behaviour::Uncompared) {
    ++results.uncomparedCases;
    ++results.uncomparedReasons[printable(record.whyUncompared.str())];
  } else if (record.behaviour == Record::Behaviour::Fine) {
    results.comparedCases += record.wasCompared;
  }
}

static bool exercisesPass(const Record &record) {
  return record.isMutated &&
         (record.wasChanged ||
          record.behaviour >= Record::Behaviour::WrongValue);
}

/// The titles that have been found for mutations of files, by `kinshipOf`.
using Titles = std::map<std::string, std::string>;

/// Most mutations of a test fail as the last one did, and blame takes long.
static std::string kinshipOf(const Record &record, const Cases &cases) {
  bool isHang = record.behaviour == Record::Behaviour::Timeout;
  return llvm::formatv("{0} {1} {2} {3} {4}", cases.subjectIndexOf(record.seed),
                       record.stage,
                       isHang ? 0 : cases.inputIndexOf(record.seed),
                       nameOf(record.outcome()), record.symptom.str());
}

static void addToGroup(Results &results, Judge &judge, const Record &record,
                       const std::string &title, bool isLikeAnother) {
  const Cases &cases = judge.cases;
  Group &group = results.groups[title];
  if (group.count++ == 0)
    group = {record.outcome(),
             title,
             1,
             record.seed,
             makeReproducer(judge, record, title),
             cases.hasFiles() ? cases.placeOf(record.seed) : ""};
  if (cases.hasFiles() && !isLikeAnother && !group.needsNoMutation)
    group.needsNoMutation = record.resembles(judge.judgeAlone(
        [&] { return cases.unmutated(record.seed, record.attempt); }, record));
}

static void add(Results &results, Judge &judge, Record record, Titles &titles) {
  bool hasFiles = judge.cases.hasFiles();
  bool isLikeAnother = hasFiles && titles.count(kinshipOf(record, judge.cases));
  if (isSurprise(record, judge.options) && !isLikeAnother)
    record = confirm(judge, record);
  ++results.cases;
  ++results.counts[static_cast<size_t>(record.outcome())];
  results.validCases +=
      record.isValid && record.outcome() != Outcome::NoProgram;
  if (record.outcome() == Outcome::Unconfirmed &&
      record.refusesValidProgram()) {
    ++results.unconfirmedErrors;
    results.uncomparedErrors +=
        record.behaviour == Record::Behaviour::Uncompared;
  }
  if (record.stage >= judge.cases.subjectOf(record.seed).firstLaterStage)
    countLater(results.later, record.outcome());
  countComparison(results, record);
  if (!isSurprise(record, judge.options))
    return;
  std::string own;
  std::string &title = hasFiles ? titles[kinshipOf(record, judge.cases)] : own;
  if (title.empty())
    title = findTitle(judge, record);
  addToGroup(results, judge, record, title, isLikeAnother);
}

static llvm::Expected<Results>
runOwnCampaign(MLIRContext &context, const Options &options,
               function_ref<bool(const Results &)> progress) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  llvm::Expected<Judge> judge = Judge::create(context, options);
  if (!judge)
    return judge.takeError();
  Results results;
  results.firstSeed = options.firstSeed;
  results.comparesAllValues = options.comparesAllValues;
  results.readChunks = judge->cases.readChunks;
  results.skippedChunks = judge->cases.skippedChunks;
  Titles titles;
  bool wasAnyMutated = false;
  std::set<size_t> exercised;
  while (results.cases < options.caseCount && progress(results)) {
    std::vector<Record> records = judge->judgeSeeds(
        options.firstSeed + results.cases, options.caseCount - results.cases);
    if (records.empty())
      return makeError("cannot start a child process");
    for (const Record &record : records) {
      add(results, *judge, record, titles);
      wasAnyMutated |= record.isMutated;
      if (exercisesPass(record))
        exercised.insert(judge->cases.subjectIndexOf(record.seed));
    }
    results.seconds =
        std::chrono::duration<double>(Clock::now() - start).count();
  }
  if (results.cases != 0 && !wasAnyMutated)
    results.whyIdle = "no mutation applies to the files, so each case was one "
                      "of them";
  else
    results.whyIdle = findIdlePipeline(options, exercised);
  return results;
}

llvm::Expected<Results>
runCampaign(MLIRContext &context, const Options &options,
            function_ref<bool(const Results &)> progress) {
  auto run = options.tool.empty() ? runOwnCampaign : runToolCampaign;
  if (!options.drawsAnyPass())
    return run(context, options, progress);
  // Among all passes there are some that leave temporary files.
  Results results;
  if (llvm::Error error = withScratchFolder([&](const std::string &folder) {
        std::optional<std::string> old = llvm::sys::Process::GetEnv("TMPDIR");
        setenv("TMPDIR", folder.c_str(), /*overwrite=*/1);
        llvm::Error problem = run(context, options, progress).moveInto(results);
        setenv("TMPDIR", old.value_or("/tmp").c_str(), /*overwrite=*/1);
        return problem;
      }))
    return error;
  return results;
}

llvm::Error printCases(MLIRContext &context, const Options &options,
                       raw_ostream &os) {
  llvm::Expected<Judge> judge = Judge::create(context, options);
  if (!judge)
    return judge.takeError();
  for (uint64_t done = 0; done < options.caseCount;) {
    std::vector<Record> records =
        judge->judgeSeeds(options.firstSeed + done, options.caseCount - done);
    if (records.empty())
      return makeError("cannot start a child process");
    for (const Record &record : records)
      os << (done++ ? "// -----\n" : "") << printCase(*judge, record);
  }
  return llvm::Error::success();
}

} // namespace mlir::guard::fuzz
