// Asks the rules about a program, then runs the passes under robust mode's
// checks. A child judges case after case, so a process is spent only on a
// crash.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Judge.h"

#include "Prediction.h"
#include "Robust/Confirm/TrialSubject.h"
#include "Robust/Run/FoldCheck.h"
#include "Robust/Run/Run.h"

#include "Guard/Rules/Rules.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Verifier.h"

namespace mlir::guard::fuzz {

using Behaviour = Record::Behaviour;
using Phase = Record::Phase;
using Prediction = Record::Prediction;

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
      builtinRules(), {options.enable, options.disable, /*before=*/{},
                       /*includeTosa=*/true, options.warningsAreErrors});
  if (!rules)
    return rules.takeError();
  auto makeChecks = [&](PassChecks::Depth depth) {
    return std::make_shared<PassChecks>(robust, *rules, depth);
  };
  judge.structure = makeChecks(PassChecks::Depth::Structure);
  judge.trial = makeChecks(PassChecks::Depth::Trial);
  robust.values.emplace();
  robust.values->trials = options.trials;
  robust.values->maxWork = options.maxWork;
  robust.values->limits = robust.limits;
  robust.values->executor = options.executor;
  judge.withValues = makeChecks(PassChecks::Depth::Trial);
  judge.warmUp();
  return judge;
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

PassChecks &Judge::checksFor(const Record &record) const {
  if (record.prediction == Prediction::Rule)
    return *structure;
  return options.comparesAllValues || record.prediction != Prediction::None
             ? *withValues
             : *trial;
}

const Subject::Stage &Judge::stageOf(const Record &record) const {
  return cases.subjectOf(record.seed).stages[record.stage];
}

TimeLimit Judge::limitFor(Effort effort) const {
  return {effort.timeFactor * options.limits.seconds,
          effort.timeFactor > 1 ? nullptr : &knownHangs};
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

void Judge::enter(Record &record, Phase phase, Effort effort) const {
  constexpr double kTimeFactorOfGuard = 100;
  TimeLimit limit = limitFor(effort);
  if (phase == Phase::Guard)
    limit.seconds = kTimeFactorOfGuard * options.limits.seconds;
  else if (phase == Phase::Verifier && limit.hangs &&
           limit.hangs->includesVerifier)
    limit.seconds *= KnownHangs::kShare;
  record.phase = phase;
  limitProcessorTime(limit.seconds);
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

void Judge::runChecked(ModuleOp module, Record &record, Effort effort) {
  const Subject::Stage &stage = stageOf(record);
  std::optional<RewriteTracer> tracer;
  if (record.hasSuspects)
    tracer.emplace(*trace, module, limitFor(effort));
  enter(record, Phase::Pass, effort);
  // If the verifier dies on the output, that is still the pass's doing.
  auto takeOver = [&] {
    tracer.reset();
    if (record.phase != Phase::Guard)
      enter(record, Phase::Guard, effort);
  };
  PassVerdict verdict = runPass(checksFor(record), *stage.manager,
                                stage.call.name, module, takeOver);
  takeOver();
  noteVerdict(record, verdict);
}

/// For a stage that the child has survived.
void Judge::consultHazards(ModuleOp input, Record &record, Effort effort) {
  const Subject::Stage &stage = stageOf(record);
  bool isInPlace = effort.probing == Probing::InPlace;
  InPlaceRunner inPlace(*trial, input, stage, limitFor(effort));
  enter(record, isInPlace ? Phase::Probe : Phase::Guard, effort);
  if (record.needsExplanation() && isInPlace)
    predictByBlame(record, inPlace);
  else if (record.needsExplanation())
    predictByBlame(record,
                   Probe(*trial, input, stage.call.name, stage.call.nested()));
  if (record.prediction < Prediction::Hazard)
    predictUnseen(record, input, stage, *trial, isInPlace ? &inPlace : nullptr);
}

/// The pass runs before the hazards are asked, since what kills it would mostly
/// kill their runs too.
void Judge::runStage(ModuleOp module, Record &record, Effort effort) {
  if (!record.hasSuspects)
    return runChecked(module, record, effort);
  ModuleOp input = module.clone();
  const PassChecks &checks = checksFor(record);
  runChecked(module, record, effort);
  consultHazards(input, record, effort);
  // A hazard that has fired calls for the results to be compared.
  if (&checksFor(record) != &checks && record.endedWell())
    runChecked(input, record, effort);
  if (record.endedWell())
    input.erase();
}

void replay(const Subject &subject, size_t stage, ModuleOp program) {
  OpNumbers(program).apply();
  for (const Subject::Stage &earlier :
       ArrayRef(subject.stages).take_front(stage))
    (void)earlier.manager->run(program);
}

void Judge::explain(const Death &death, Builder build, Record &record) {
  enter(record, Phase::Guard, {});
  // If this child dies too, the case is judged again with more care.
  record.phase = Phase::Probe;
  ModuleOp input = build().release();
  if (death.record.phase == Phase::Verifier) {
    // As guard-opt does, ask the rules about the program as it stands.
    predictByRules(record, input, *trial);
  } else {
    replay(cases.subjectOf(record.seed), record.stage, input);
    ProbeResult plain = death.trace.read(input);
    plain.fault.emplace(input.getLoc(), death.ending);
    predictByBlame(record,
                   InformedProbe(*trial, input, stageOf(record), plain));
    if (record.prediction < Prediction::Hazard)
      predictUnseen(record, input, stageOf(record), *trial, nullptr);
  }
  record.phase = death.record.phase;
}

bool Judge::judge(ModuleOp module, Record &record, Effort effort) {
  enter(record, Phase::Verifier, effort);
  bool isAccepted = succeeded(verify(module));
  enter(record, Phase::Guard, effort);
  if (!isAccepted)
    return false;
  predictByRules(record, module, *trial);
  // Blame and the check of folds tell ops apart by their locations.
  OpNumbers(module).apply();
  record.behaviour = Behaviour::Fine;
  const Subject &subject = cases.subjectOf(record.seed);
  for (size_t i = 0; i < subject.stages.size() && record.endedWell(); ++i) {
    // A finding about the lowering must not pass for one about a later pass.
    if (i == subject.firstLaterStage && record.prediction != Prediction::None)
      break;
    record.stage = i;
    runStage(module, record, effort);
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
    if (judge(program.module.release(), record, {}))
      break;
  }
  record.phase = Phase::Done;
}

static void noteDeath(Record &record, const Fault &fault) {
  noteFault(record, fault);
  if (record.phase != Phase::Pass && record.phase != Phase::Verifier)
    record.behaviour = Behaviour::GuardCrash;
}

std::vector<Record> Judge::judgeSeeds(uint64_t first, uint64_t count) {
  struct Batch {
    std::array<Record, 256> records;
    size_t started;
  };
  std::shared_ptr<Batch> batch = makeShared<Batch>();
  count = std::min<uint64_t>(count, batch->records.size());
  Record *current = nullptr;
  auto build = [&] {
    return cases.candidate(current->seed, current->attempt).module;
  };

  std::optional<Death> death = std::exchange(unexplained, std::nullopt);
  Ending ending = runChild([&] {
    if (death && death->record.seed == first) {
      current = &batch->records[batch->started++];
      *current = death->record;
      explain(*death, build, *current);
    }
    while (batch->started < count) {
      size_t index = batch->started++;
      judgeSeed(batch->records[index], first + index);
    }
  });
  std::vector<Record> records(batch->records.begin(),
                              batch->records.begin() + batch->started);
  if (ending.returned() || records.empty())
    return records;

  current = &records.back();
  if (current->phase == Phase::Probe) {
    *current = judgeAlone(build, *current, {Probing::InChildren});
    return records;
  }
  noteDeath(*current, Fault(UnknownLoc::get(&context), ending));
  if (current->behaviour == Behaviour::Timeout &&
      current->phase == Phase::Verifier)
    knownHangs.includesVerifier = true;
  else if (current->behaviour == Behaviour::Timeout && current->hasSuspects)
    knownHangs.learn(*trace);
  if (!current->needsExplanation())
    return records;
  unexplained = {*current, ending, *trace};
  records.pop_back();
  return records.empty() ? judgeSeeds(first, count) : records;
}

Record Judge::judgeAlone(Builder build, const Record &original, Effort effort) {
  std::shared_ptr<Record> record = makeShared<Record>();
  record->seed = original.seed;
  record->attempt = original.attempt;
  record->isValid = original.isValid;
  record->isMutated = original.isMutated;
  Ending ending = runChild([&] {
    judge(build().release(), *record, effort);
    record->phase = Phase::Done;
  });
  if (ending.returned())
    return *record;
  if (record->phase == Phase::Probe && effort.probing == Probing::InPlace)
    return judgeAlone(build, original,
                      {Probing::InChildren, effort.timeFactor});
  noteDeath(*record, Fault(UnknownLoc::get(&context), ending));
  if (!record->needsExplanation())
    return *record;
  Death death{*record, ending, *trace};
  runChild([&] { explain(death, build, *record); });
  record->phase = death.record.phase;
  return *record;
}

} // namespace mlir::guard::fuzz
