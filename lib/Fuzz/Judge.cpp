// Asks the rules about a program, then runs the passes under robust mode's
// checks. A child judges case after case, so a process is spent only on a
// crash.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Judge.h"

#include "../Check/Inspection.h"
#include "../Robust/Investigation.h"
#include "../Robust/Run.h"
#include "../Robust/TrialSubject.h"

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
  llvm::Expected<RuleSelection> rules = RuleSelection::create(
      builtinRules(), {options.enable, options.disable, /*before=*/{}});
  if (!rules)
    return rules.takeError();
  auto makeChecks = [&](PassChecks::Depth depth) {
    return std::make_shared<PassChecks>(robust, *rules, depth);
  };
  judge.structure = makeChecks(PassChecks::Depth::Structure);
  judge.trial = makeChecks(PassChecks::Depth::Trial);
  robust.values.emplace();
  robust.values->maxWork = 10'000'000;
  robust.values->limits = robust.limits;
  robust.values->executor = options.executor;
  judge.withValues = makeChecks(PassChecks::Depth::Trial);
  return judge;
}

PassChecks &Judge::checksFor(const Record &record) const {
  if (record.prediction == Prediction::Rule)
    return *structure;
  return options.comparesAllValues || record.prediction != Prediction::None
             ? *withValues
             : *trial;
}

static void notePredictions(Record &record, ArrayRef<Finding> findings) {
  for (const Finding &finding : findings) {
    const Rule *rule = builtinRules().lookup(finding.ruleId);
    Prediction prediction = Prediction::None;
    if (finding.ruleClass == nameOf(RuleClass::Hazard))
      prediction = finding.isError() ? Prediction::Hazard : Prediction::Warning;
    else if (finding.isError() && finding.atFault == AtFault::Input && rule)
      prediction = Prediction::Rule;
    if (prediction > record.prediction &&
        finding.severity != DiagnosticSeverity::Remark) {
      record.prediction = prediction;
      record.rule = rule;
    }
  }
}

void Judge::predict(ModuleOp module, Record &record) const {
  Inspection inspection(module, trial->rules, Inspection::Scope::Both);
  notePredictions(record, inspection.findings);
  record.hasSuspects =
      record.prediction != Prediction::Rule &&
      llvm::any_of(inspection.suspects,
                   [](const Suspect &suspect) { return !suspect.isSilenced; });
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

static std::vector<Finding>
findHazards(PassChecks &checks, const Subject::Stage &stage, ModuleOp module) {
  Pass &pass = *stage.bare->begin();
  if (stage.call.anchors.empty())
    return checks.findHazards(pass, module);
  std::vector<Finding> findings;
  module.walk([&](Operation *op) {
    if (op->getName().getStringRef() == stage.call.anchors.back())
      llvm::append_range(findings, checks.findHazards(pass, op));
  });
  return findings;
}

void Judge::runStage(ModuleOp module, Record &record, double patience) {
  const Subject::Stage &stage =
      cases.subjectOf(record.seed).stages[record.stage];
  if (record.hasSuspects) {
    (void)trial->checkInput(module);
    notePredictions(record, findHazards(*trial, stage, module));
  }

  record.phase = Phase::Pass;
  limitProcessorTime(patience * options.limits.seconds);
  // If the verifier dies on the output, that is still the pass's doing.
  auto takeOver = [&] {
    record.phase = Phase::Guard;
    limitProcessorTime(kOwnPatience * options.limits.seconds);
  };
  PassVerdict verdict = runPass(checksFor(record), *stage.manager,
                                stage.call.name, module, takeOver);
  takeOver();
  if (verdict.refusal) {
    record.behaviour = Behaviour::Refused;
    record.symptom = StringRef(verdict.refusal->message).split(": ").first;
  } else if (verdict.fault) {
    noteFault(record, *verdict.fault);
  } else if (!verdict.tally.notChecked.empty()) {
    record.behaviour = Behaviour::Untold;
  }
}

ModuleOp Judge::replay(const Record &record,
                       OwningOpRef<ModuleOp> program) const {
  ModuleOp module = program.release();
  OpNumbers(module).apply();
  for (const Subject::Stage &earlier :
       ArrayRef(cases.subjectOf(record.seed).stages).take_front(record.stage))
    (void)earlier.manager->run(module);
  return module;
}

/// Asks of a fault or a refusal what the trial of tosa-preverify asks: whether
/// it confirms a hazard.
void Judge::explain(Record &record,
                    function_ref<OwningOpRef<ModuleOp>()> build) {
  if (!record.hasSuspects || record.prediction >= Prediction::Hazard ||
      record.behaviour < Behaviour::Refused ||
      record.behaviour == Behaviour::GuardCrash ||
      record.phase == Phase::Verifier)
    return;
  auto ask = [&] {
    ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
    ModuleOp module = replay(record, build());
    const Subject::Stage &stage =
        cases.subjectOf(record.seed).stages[record.stage];
    (void)trial->checkInput(module);
    if (record.behaviour == Behaviour::Refused &&
        !trial->hasSuspectOf(stage.call.name))
      return std::vector<Finding>();
    bool mayWriteReproducer = false;
    return investigate(
               Probe(*trial, module, stage.call.name, stage.call.nested()), {},
               mayWriteReproducer)
        .findings;
  };
  notePredictions(
      record,
      runInChild(&context, {0, options.limits.megabytes}, ask).findings);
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
  for (Record &record : records)
    explain(record, [&] {
      return cases.candidate(record.seed, record.attempt).module;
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
  explain(*record, build);
  return *record;
}

} // namespace mlir::guard::fuzz
