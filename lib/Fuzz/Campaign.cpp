// The loop over the seeds.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Campaign.h"

#include "Reduce/Slice.h"
#include "Semantics/Evaluator.h"
#include "Support/Text.h"
#include "ToolCampaign.h"
#include "Triage.h"

#include <chrono>

namespace mlir::guard::fuzz {

static bool isSurprise(const Record &record, const Options &options) {
  return record.outcome() >= Outcome::Missed ||
         (record.outcome() == Outcome::Refused && options.showsRefusals);
}

/// What the ops that the evaluator does not know gave becomes an argument.
static OwningOpRef<ModuleOp> keepEvaluable(OwningOpRef<ModuleOp> module) {
  Slice slice{sliceableOpsAround(&module->getBody()->back()), {}};
  llvm::erase_if(slice.ops, [](Operation *op) {
    return !op->hasTrait<OpTrait::ConstantLike>() &&
           !eval::canEvaluate(op->getName());
  });
  return buildSlice(*module, slice);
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

static void add(Results &results, Judge &judge, Record record) {
  if (isSurprise(record, judge.options))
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
  std::string title = findTitle(judge, record);
  Group &group = results.groups[title];
  if (group.count++ == 0)
    group = {record.outcome(), title, 1, record.seed,
             makeReproducer(judge, record, title)};
}

llvm::Expected<Results>
runCampaign(MLIRContext &context, const Options &options,
            function_ref<bool(const Results &)> progress) {
  if (!options.tool.empty())
    return runToolCampaign(context, options, progress);
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  llvm::Expected<Judge> judge = Judge::create(context, options);
  if (!judge)
    return judge.takeError();
  Results results;
  results.firstSeed = options.firstSeed;
  results.comparesAllValues = options.comparesAllValues;
  bool wasAnyMutated = false;
  std::set<size_t> exercised;
  while (results.cases < options.caseCount && progress(results)) {
    std::vector<Record> records = judge->judgeSeeds(
        options.firstSeed + results.cases, options.caseCount - results.cases);
    if (records.empty())
      return makeError("cannot start a child process");
    for (const Record &record : records) {
      add(results, *judge, record);
      wasAnyMutated |= record.isMutated;
      if (exercisesPass(record))
        exercised.insert(judge->cases.subjectIndexOf(record.seed));
    }
    results.seconds =
        std::chrono::duration<double>(Clock::now() - start).count();
  }
  if (results.cases != 0 && !wasAnyMutated)
    results.whyIdle = "no mutation applies to the files, so each case was one "
                      "of them; mutations change tensors and TOSA ops";
  else
    results.whyIdle = findIdlePipeline(options, exercised);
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
