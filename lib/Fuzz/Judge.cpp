// Asks the rules about a program, then runs the passes under robust mode's
// checks. A child judges case after case, so a process is spent only on a
// crash.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Judge.h"

#include "Guard/Check/Checker.h"
#include "Guard/Compat/TosaPasses.h"
#include "Guard/Rules/Rules.h"

#include "mlir/IR/Verifier.h"

namespace mlir::guard::fuzz {

using Behaviour = Record::Behaviour;
using Phase = Record::Phase;
using Prediction = Record::Prediction;

/// Guard's own code gets this many times the limit of a pass.
constexpr double kOwnPatience = 100;

Outcome Record::outcome() const {
  switch (behaviour) {
  case Behaviour::NotRun:
    return Outcome::NoProgram;
  case Behaviour::GuardCrash:
    return Outcome::GuardCrash;
  case Behaviour::Refused:
    if (prediction == Prediction::Rule)
      return Outcome::Rejected;
    return prediction == Prediction::Hazard ? Outcome::HazardRefused
                                            : Outcome::Refused;
  case Behaviour::Fine:
  case Behaviour::Untold:
    if (prediction == Prediction::Rule)
      return isValid ? Outcome::FalseAlarm : Outcome::Rejected;
    return prediction == Prediction::None ? Outcome::Fine
                                          : Outcome::Unconfirmed;
  default:
    if (prediction == Prediction::Rule)
      return Outcome::PredictedByRule;
    // A warning speaks only of values.
    bool isPredicted = prediction == Prediction::Hazard ||
                       (prediction == Prediction::Warning &&
                        behaviour == Behaviour::WrongValue);
    return isPredicted ? Outcome::PredictedByHazard : Outcome::Missed;
  }
}

bool Record::resembles(const Record &other) const {
  return outcome() == other.outcome() && behaviour == other.behaviour &&
         prediction == other.prediction &&
         symptom.str() == other.symptom.str() &&
         (outcome() == Outcome::Missed ? stage == other.stage
                                       : rule == other.rule);
}

llvm::Expected<Judge> Judge::create(MLIRContext &context,
                                    const Options &options) {
  llvm::Expected<Cases> cases = Cases::create(context, options);
  if (!cases)
    return cases.takeError();
  Judge judge(context, options, std::move(*cases));
  RobustOptions robust;
  // These limits are for probes, and count the time on the clock.
  robust.limits = {10 * options.limits.seconds, options.limits.megabytes};
  robust.disable = {"*"};
  judge.structure = llvm::cantFail(PassChecks::create(robust));
  // Folding may lay an undefined value bare, but is not its cause.
  robust.disable = options.disable;
  for (const Rule &rule : builtinRules().getRules())
    if (rule.ruleClass == RuleClass::Undefined)
      robust.disable.push_back(rule.id.str());
  judge.withRules = llvm::cantFail(PassChecks::create(robust));
  robust.values.emplace();
  robust.values->maxWork = 10'000'000;
  robust.values->limits = robust.limits;
  robust.values->executor = options.executor;
  judge.withValues = llvm::cantFail(PassChecks::create(robust));
  return judge;
}

PassChecks &Judge::checksFor(const Record &record) const {
  if (record.prediction == Prediction::Rule)
    return *structure;
  // To change what a type can hold is the very job of some passes.
  bool mayCompare = !llvm::is_contained(
      kRetypingPasses,
      cases.subjectOf(record.seed).stages[record.stage].call.name);
  return (options.comparesAllValues && mayCompare) ||
                 record.prediction != Prediction::None
             ? *withValues
             : *withRules;
}

void Judge::predict(ModuleOp module, Record &record) const {
  for (const Finding &finding :
       checkRules(module, cases.subjectOf(record.seed).rules)) {
    const Rule *rule = builtinRules().lookup(finding.ruleId);
    Prediction prediction = Prediction::None;
    if (rule->ruleClass == RuleClass::Hazard)
      prediction = finding.isError() ? Prediction::Hazard : Prediction::Warning;
    else if (finding.isError())
      prediction = Prediction::Rule;
    if (prediction > record.prediction) {
      record.prediction = prediction;
      record.rule = rule;
    }
  }
}

static void noteFault(Record &record, const Fault &fault) {
  record.symptom = fault.signature();
  if (fault.finding.ruleClass == Fault::kTimeout)
    record.behaviour = Behaviour::Timeout;
  else if (fault.finding.ruleClass == Fault::kWrongValue)
    record.behaviour = Behaviour::WrongValue;
  else
    record.behaviour = Behaviour::Fault;
}

void Judge::runStage(ModuleOp module, Record &record, double patience) {
  const Subject::Stage &stage =
      cases.subjectOf(record.seed).stages[record.stage];
  PassChecks &checks = checksFor(record);
  PassChecks::Before before = checks.remember(module);
  FindingRecorder recorder(&context);

  record.phase = Phase::Pass;
  limitProcessorTime(patience * options.limits.seconds);
  if (failed(stage.manager->run(module))) {
    auto error = llvm::find_if(recorder.findings,
                               [](const Finding &f) { return f.isError(); });
    if (error == recorder.findings.end())
      return noteFault(record, Fault(module.getLoc(), Fault::kFailure,
                                     "failed without a message"));
    record.behaviour = Behaviour::Refused;
    record.symptom = StringRef(error->message).split(": ").first;
    return;
  }
  // If the verifier dies on the output, that is still the pass's doing.
  PassChecks::After after =
      structure->checkOutput(stage.call.name, module, before);
  record.phase = Phase::Guard;
  limitProcessorTime(kOwnPatience * options.limits.seconds);
  if (after.changed && !after.fault && &checks != structure.get())
    after = checks.checkOutput(stage.call.name, module, before);
  if (after.fault)
    noteFault(record, *after.fault);
  else if (!after.tally.notChecked.empty())
    record.behaviour = Behaviour::Untold;
}

bool Judge::judge(ModuleOp module, Record &record, double patience) {
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  record.phase = Phase::Verifier;
  limitProcessorTime(patience * options.limits.seconds);
  bool isAccepted = succeeded(verify(module));
  record.phase = Phase::Guard;
  limitProcessorTime(kOwnPatience * options.limits.seconds);
  if (!isAccepted)
    return false;
  predict(module, record);
  record.behaviour = Behaviour::Fine;
  for (size_t i = 0, e = cases.subjectOf(record.seed).stages.size();
       i < e && record.behaviour <= Behaviour::Untold; ++i) {
    record.stage = i;
    runStage(module, record, patience);
  }
  return true;
}

void Judge::concludeAfterDeath(Record &record, const Ending &ending,
                               function_ref<OwningOpRef<ModuleOp>()> build) {
  noteFault(record, Fault(UnknownLoc::get(&context), ending));
  if (record.phase == Phase::Guard)
    record.behaviour = Behaviour::GuardCrash;
  if (record.phase != Phase::Verifier)
    return;
  // As guard-opt does, ask the rules about the program as it stands.
  std::shared_ptr<Record> shared = makeShared<Record>();
  *shared = record;
  runIsolated(&context, structure->options.limits, Echo::No,
              [&](raw_ostream &) {
                predict(build().release(), *shared);
                return 0;
              });
  record = *shared;
}

std::vector<Record> Judge::judgeSeeds(uint64_t first, uint64_t count) {
  struct Batch {
    std::array<Record, 256> records;
    size_t started;
  };
  std::shared_ptr<Batch> batch = makeShared<Batch>();
  count = std::min<uint64_t>(count, batch->records.size());
  auto judgeAll = [&](raw_ostream &) {
    for (uint64_t i = 0; i < count; ++i) {
      Record &record = batch->records[batch->started++];
      record.seed = first + i;
      for (; record.attempt < Cases::kMaxAttempts; ++record.attempt) {
        Program program = cases.candidate(record.seed, record.attempt);
        record.isValid = program.isValid;
        // Never freed: a pass may have left it unfit to take apart.
        if (judge(program.module.release(), record, /*patience=*/1))
          break;
      }
      record.phase = Phase::Done;
    }
    return 0;
  };
  Ending ending =
      runIsolated(&context, {0, options.limits.megabytes}, Echo::No, judgeAll)
          .ending;
  std::vector<Record> records(batch->records.begin(),
                              batch->records.begin() + batch->started);
  if (!ending.returned() && !records.empty())
    concludeAfterDeath(records.back(), ending, [&] {
      return cases.candidate(records.back().seed, records.back().attempt)
          .module;
    });
  return records;
}

Record Judge::judgeAlone(function_ref<OwningOpRef<ModuleOp>()> build,
                         const Record &original, double patience) {
  std::shared_ptr<Record> record = makeShared<Record>();
  record->seed = original.seed;
  record->attempt = original.attempt;
  record->isValid = original.isValid;
  Ending ending = runIsolated(&context, {0, options.limits.megabytes}, Echo::No,
                              [&](raw_ostream &) {
                                judge(build().release(), *record, patience);
                                record->phase = Phase::Done;
                                return 0;
                              })
                      .ending;
  if (!ending.returned())
    concludeAfterDeath(*record, ending, build);
  return *record;
}

} // namespace mlir::guard::fuzz
