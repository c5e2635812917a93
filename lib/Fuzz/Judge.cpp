// Asks tosa-preverify about a program, then runs the passes under robust mode's
// checks. A child judges case after case, so a process is spent only on a
// crash.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Judge.h"

#include "Check/Inspection.h"
#include "Guard/Rules/Rules.h"
#include "Robust/Confirm/HazardTrial.h"
#include "Robust/Confirm/TrialSubject.h"
#include "Robust/Run/FoldCheck.h"
#include "Robust/Run/Run.h"
#include "Support/PassAccess.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Verifier.h"

namespace mlir::guard::fuzz {

using Behaviour = Record::Behaviour;
using Phase = Record::Phase;
using Prediction = Record::Prediction;

Judge::Judge(MLIRContext &context, const Options &options, Cases cases,
             const PassChecks &checks)
    : context(context), options(options), cases(std::move(cases)),
      structure(checks), trial(checks), withValues(checks) {
  structure.depth = PassChecks::Depth::Structure;
  ValueOptions &values = withValues.options.values.emplace();
  values.trials = options.trials;
  values.maxWork = options.maxWork;
  values.limits = checks.options.limits;
  values.proves = false;
  values.executor = options.executor;
  warmUp();
}

llvm::Expected<Judge> Judge::create(MLIRContext &context,
                                    const Options &options) {
  llvm::Expected<Cases> cases = Cases::create(context, options);
  if (!cases)
    return cases.takeError();
  llvm::Expected<RuleSelection> rules = RuleSelection::create(
      builtinRules(), {options.enable, options.disable, /*before=*/{},
                       /*includeTosa=*/true, options.warningsAreErrors});
  if (!rules)
    return rules.takeError();
  RobustOptions robust;
  // These limits are for trials and probes, and count the time on the clock.
  robust.limits = {10 * options.limits.seconds, options.limits.megabytes};
  return Judge(context, options, std::move(*cases),
               {robust, *rules, PassChecks::Depth::Trial});
}

/// Has each pass gather its patterns, without running it.
static void initializePasses(MLIRContext &context, ArrayRef<Subject> subjects) {
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  context.registerActionHandler(
      [](function_ref<void()>, const tracing::Action &) {});
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(&context));
  for (const Subject &subject : subjects)
    for (const Subject::Stage &stage : subject.stages)
      (void)stage.manager->run(*empty);
  context.registerActionHandler(nullptr);
}

/// Does once what each child would otherwise do again.
void Judge::warmUp() {
  auto rehearse = [&] {
    limitProcessorTime(1);
    initializePasses(context, cases.getSubjects());
  };
  if (runChild(rehearse).returned())
    initializePasses(context, cases.getSubjects());
  (void)FoldCheck::prepare(&context);
}

const PassChecks &Judge::checksFor(const Record &record) const {
  if (record.prediction == Prediction::Rule)
    return structure;
  return options.comparesAllValues || record.prediction != Prediction::None
             ? withValues
             : trial;
}

Ending Judge::runChild(function_ref<void()> body) {
  return runIsolated(&context, {0, options.limits.megabytes}, Echo::No,
                     [&](raw_ostream &) {
                       ScopedDiagnosticHandler quiet(&context,
                                                     [](Diagnostic &) {});
                       body();
                       return 0;
                     })
      .ending;
}

void Judge::enter(Record &record, Phase phase, double patience) const {
  constexpr double kPatienceWithGuard = 100, kPatienceAfterHang = 0.03;
  if (phase == Phase::Guard)
    patience = kPatienceWithGuard;
  else if (phase == Phase::Verifier && hasVerifierHung && patience == 1)
    patience = kPatienceAfterHang;
  record.phase = phase;
  limitProcessorTime(patience * options.limits.seconds);
}

static void notePrediction(Record &record, ArrayRef<Finding> findings) {
  for (const Finding &finding : findings) {
    const Rule *rule = builtinRules().lookup(finding.ruleId);
    Prediction prediction = Prediction::None;
    if (finding.ruleClass == nameOf(RuleClass::Hazard))
      prediction = finding.isError() ? Prediction::Hazard : Prediction::Warning;
    else if (finding.isError() && finding.atFault == AtFault::Input && rule)
      prediction = Prediction::Rule;
    if (prediction > record.prediction) {
      record.prediction = prediction;
      record.rule = rule;
    }
  }
}

static void noteFault(Record &record, const Fault &fault) {
  record.symptom = fault.signature();
  if (fault.finding.ruleClass == FindingClass::kTimeout)
    record.behaviour = Behaviour::Timeout;
  else if (fault.finding.ruleClass == FindingClass::kWrongValue)
    record.behaviour = Behaviour::WrongValue;
  else
    record.behaviour = Behaviour::Fault;
}

static void noteVerdict(Record &record, const PassVerdict &verdict) {
  record.wasChanged |= verdict.changed;
  record.wasCompared |= verdict.tally.same != 0;
  if (verdict.refusal) {
    record.behaviour = Behaviour::Refused;
    record.symptom = StringRef(verdict.refusal->message).split(": ").first;
  } else if (verdict.fault) {
    noteFault(record, *verdict.fault);
  } else if (!verdict.tally.notChecked.empty() &&
             record.behaviour == Behaviour::Fine) {
    record.behaviour = Behaviour::Uncompared;
    record.whyUncompared = verdict.tally.notChecked.begin()->first;
  }
}

void Judge::predict(ModuleOp module, ArrayRef<Subject::Stage> stages,
                    Record &record) const {
  // No trial could outweigh the error of a rule.
  if (record.prediction == Prediction::Rule)
    return;
  OpPassManager following;
  for (const Subject::Stage &stage : stages)
    following.addPass(PassAccess::copy(*stage.manager->begin()));
  notePrediction(record,
                 preverify(module, trial.rules,
                           {&following, /*maxPerRule=*/1,
                            /*isMonitored=*/false, trial.options.limits}));
}

void replay(const Subject &subject, size_t stage, ModuleOp program) {
  OpNumbers(program).apply();
  for (const Subject::Stage &earlier :
       ArrayRef(subject.stages).take_front(stage))
    (void)earlier.manager->run(program);
}

bool Judge::judge(ModuleOp module, Record &record, double patience) {
  enter(record, Phase::Verifier, patience);
  bool isAccepted = succeeded(verify(module));
  enter(record, Phase::Guard, patience);
  if (!isAccepted)
    return false;
  const Subject &subject = cases.subjectOf(record.seed);
  ArrayRef<Subject::Stage> stages = subject.stages;
  notePrediction(record, applyRules(module, trial.rules));
  predict(module, stages.take_front(subject.firstLaterStage), record);
  // Blame and the check of folds tell ops apart by their locations.
  OpNumbers(module).apply();
  record.behaviour = Behaviour::Fine;
  std::optional<PassChecker> checker(checksFor(record));
  for (size_t i = 0; i < stages.size() && record.endedWell(); ++i) {
    if (i == subject.firstLaterStage) {
      // A finding about the lowering must not pass for one about a later pass.
      if (record.prediction != Prediction::None)
        break;
      predict(module, stages.drop_front(i), record);
      checker.emplace(checksFor(record));
    }
    record.stage = i;
    enter(record, Phase::Pass, patience);
    // If the verifier dies on the output, that is still the pass's doing.
    auto takeOver = [&] { enter(record, Phase::Guard, patience); };
    PassVerdict verdict = runPass(*checker, *stages[i].manager,
                                  stages[i].call.name, module, takeOver);
    takeOver();
    noteVerdict(record, verdict);
  }
  // A pass that has failed may have left it unfit to take apart.
  if (record.endedWell())
    module.erase();
  return true;
}

void Judge::judgeSeed(Record &record, uint64_t seed) {
  record.seed = seed;
  for (; record.attempt < Cases::kMaxAttempts; ++record.attempt) {
    Program program = cases.candidate(seed, record.attempt);
    record.isValid = program.isValid;
    record.isMutated = program.isMutated;
    if (judge(program.module.release(), record, /*patience=*/1))
      break;
  }
  record.phase = Phase::Done;
}

void Judge::noteDeath(Record &record, const Ending &ending, Builder build) {
  noteFault(record, Fault(UnknownLoc::get(&context), ending));
  if (record.phase == Phase::Pass)
    return;
  if (record.phase != Phase::Verifier) {
    record.behaviour = Behaviour::GuardCrash;
    return;
  }
  hasVerifierHung |= record.behaviour == Behaviour::Timeout;
  // As guard-opt does, ask the rules about the program as it stands.
  runChild([&] {
    limitProcessorTime(trial.options.limits.seconds);
    notePrediction(record, applyRules(build().release(), trial.rules));
  });
}

std::vector<Record> Judge::judgeSeeds(uint64_t first, uint64_t count) {
  struct Batch {
    std::array<Record, 256> records;
    size_t started;
  };
  std::shared_ptr<Batch> batch = makeShared<Batch>();
  count = std::min<uint64_t>(count, batch->records.size());
  Ending ending = runChild([&] {
    while (batch->started < count) {
      size_t index = batch->started++;
      judgeSeed(batch->records[index], first + index);
    }
  });
  if (!ending.returned() && batch->started != 0) {
    Record &last = batch->records[batch->started - 1];
    noteDeath(last, ending,
              [&] { return cases.candidate(last.seed, last.attempt).module; });
  }
  return {batch->records.begin(), batch->records.begin() + batch->started};
}

Record Judge::judgeAlone(Builder build, const Record &original,
                         double patience) {
  std::shared_ptr<Record> record = makeShared<Record>();
  record->seed = original.seed;
  record->attempt = original.attempt;
  record->isValid = original.isValid;
  record->isMutated = original.isMutated;
  Ending ending = runChild([&] {
    judge(build().release(), *record, patience);
    record->phase = Phase::Done;
  });
  if (!ending.returned())
    noteDeath(*record, ending, build);
  return *record;
}

} // namespace mlir::guard::fuzz
