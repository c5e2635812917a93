// Asks the rules about a program, then runs the passes under robust mode's
// checks. A child judges case after case, so a process is spent only on a
// crash.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Judge.h"

#include "../Robust/FoldCheck.h"
#include "../Robust/Run.h"
#include "../Robust/TrialSubject.h"
#include "Prediction.h"

#include "Guard/Rules/Rules.h"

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
  judge.warmUp();
  return judge;
}

/// Does once what each child would otherwise do again: the passes gather their
/// patterns, and the folds are hooked.
void Judge::warmUp() {
  auto runOnNothing = [&] {
    ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
    llvm::SmallPtrSet<PassManager *, 32> done;
    for (const Subject &subject : cases.getSubjects())
      for (const Subject::Stage &stage : subject.stages)
        if (done.insert(stage.manager.get()).second) {
          OwningOpRef<ModuleOp> empty =
              ModuleOp::create(UnknownLoc::get(&context));
          (void)stage.manager->run(*empty);
        }
  };
  auto rehearse = [&] {
    limitProcessorTime(1);
    runOnNothing();
  };
  if (runChild(rehearse).returned())
    runOnNothing();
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
  record.phase = phase;
  limitProcessorTime(options.limits.seconds * (phase == Phase::Guard
                                                   ? kTimeFactorOfGuard
                                                   : effort.timeFactor));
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

static void noteVerdict(Record &record, const PassVerdict &verdict) {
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

void Judge::runStage(ModuleOp module, Record &record, Effort effort) {
  const Subject::Stage &stage = stageOf(record);
  std::optional<StepTracer> tracer;
  if (record.hasSuspects) {
    bool isInPlace = effort.probing == Probing::InPlace;
    InPlaceRunner runner(*trial, module, stage, limitFor(effort));
    enter(record, isInPlace ? Phase::Probe : Phase::Guard, effort);
    predictUnseen(record, module, stage, *trial, isInPlace ? &runner : nullptr);
    tracer.emplace(*trace, module, limitFor(effort));
  }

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

void replay(const Subject &subject, size_t stage, ModuleOp program) {
  OpNumbers(program).apply();
  for (const Subject::Stage &earlier :
       ArrayRef(subject.stages).take_front(stage))
    (void)earlier.manager->run(program);
}

ModuleOp Judge::rebuildInput(Record &record, Builder build) const {
  enter(record, Phase::Guard, {});
  record.phase = Phase::Probe;
  ModuleOp module = build().release();
  replay(cases.subjectOf(record.seed), record.stage, module);
  return module;
}

/// For a fault or a refusal that the child has survived.
void Judge::explain(Record &record, Builder build, Effort effort) {
  ModuleOp module = rebuildInput(record, build);
  const Subject::Stage &stage = stageOf(record);
  if (effort.probing == Probing::InPlace)
    predictByBlame(record,
                   InPlaceRunner(*trial, module, stage, limitFor(effort)));
  else
    predictByBlame(record,
                   Probe(*trial, module, stage.call.name, stage.call.nested()));
}

void Judge::explain(Record &record, Builder build, const Death &death) {
  ModuleOp module = rebuildInput(record, build);
  ProbeResult plain = death.trace.read(module);
  plain.fault.emplace(module.getLoc(), death.ending);
  predictByBlame(record, InformedProbe(*trial, module, stageOf(record), plain));
}

bool Judge::judge(ModuleOp module, Builder build, Record &record,
                  Effort effort) {
  enter(record, Phase::Verifier, effort);
  bool isAccepted = succeeded(verify(module));
  enter(record, Phase::Guard, effort);
  if (!isAccepted)
    return false;
  predictByRules(record, module, *trial);
  if (record.hasSuspects)
    OpNumbers(module).apply();
  record.behaviour = Behaviour::Fine;
  for (size_t i = 0, e = cases.subjectOf(record.seed).stages.size();
       i < e && record.behaviour <= Behaviour::Uncompared; ++i) {
    record.stage = i;
    runStage(module, record, effort);
  }
  // A pass that has failed may have left it unfit to take apart.
  if (record.behaviour <= Behaviour::Uncompared)
    module.erase();
  else if (record.needsExplanation())
    explain(record, build, effort);
  return true;
}

void Judge::judgeSeed(Record &record, uint64_t seed) {
  record.seed = seed;
  auto build = [&] { return cases.candidate(seed, record.attempt).module; };
  for (; record.attempt < Cases::kMaxAttempts; ++record.attempt) {
    Program program = cases.candidate(seed, record.attempt);
    record.isValid = program.isValid;
    if (judge(program.module.release(), build, record, {}))
      break;
  }
  record.phase = Phase::Done;
}

void Judge::noteDeath(Record &record, const Ending &ending, Builder build) {
  noteFault(record, Fault(UnknownLoc::get(&context), ending));
  if (record.phase != Phase::Pass && record.phase != Phase::Verifier)
    record.behaviour = Behaviour::GuardCrash;
  if (record.phase != Phase::Verifier)
    return;
  // As guard-opt does, ask the rules about the program as it stands.
  std::shared_ptr<Record> shared = makeShared<Record>();
  *shared = record;
  runIsolated(&context, structure->options.limits, Echo::No,
              [&](raw_ostream &) {
                predictByRules(*shared, build().release(), *trial);
                return 0;
              });
  record = *shared;
  record.hasSuspects = false;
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
      explain(*current, build, *death);
      current->phase = Phase::Done;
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
  noteDeath(*current, ending, build);
  if (current->hasSuspects && current->behaviour == Behaviour::Timeout)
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
  Ending ending = runChild([&] {
    judge(build().release(), build, *record, effort);
    record->phase = Phase::Done;
  });
  if (ending.returned())
    return *record;
  if (record->phase == Phase::Probe && effort.probing == Probing::InPlace)
    return judgeAlone(build, original,
                      {Probing::InChildren, effort.timeFactor});
  noteDeath(*record, ending, build);
  if (record->needsExplanation())
    runChild([&] { explain(*record, build, Death{*record, ending, *trace}); });
  return *record;
}

} // namespace mlir::guard::fuzz
