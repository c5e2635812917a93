// Names the cause of a surprising case, and reduces it. Only children ever hold
// the program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Triage.h"

#include "Compat/Release.h"
#include "Reduce/Reducer.h"
#include "Robust/Triage/Blame.h"
#include "Robust/Triage/ParseFault.h"
#include "Robust/Triage/Reproducer.h"
#include "Support/Text.h"

namespace mlir::guard::fuzz {

/// What `describe` writes about the program; empty if it does not survive.
static std::string
withProgram(Judge &judge, const Record &record,
            function_ref<void(ModuleOp, raw_ostream &)> describe) {
  constexpr double kSeconds = 60;
  IsolatedRun run = runIsolated(
      &judge.context, {kSeconds, judge.options.limits.megabytes}, Echo::No,
      [&](raw_ostream &reply) {
        ScopedDiagnosticHandler quiet(&judge.context, [](Diagnostic &) {});
        describe(
            judge.cases.candidate(record.seed, record.attempt).module.release(),
            reply);
        return 0;
      });
  return run.ending.returned() ? run.reply->getBuffer().str() : "";
}

/// Robust mode's blame: ` in MatMulConverter on 'tosa.matmul'`.
static void printPlace(Judge &judge, const Record &record, ModuleOp module,
                       raw_ostream &os) {
  const PassChecks &checks = judge.checksFor(record);
  if (record.phase == Record::Phase::Verifier) {
    if (std::optional<Finding> fatal =
            findUnverifiable(module, checks.options.limits))
      os << " on '" << fatal->opName << "'";
    return;
  }
  replay(judge.cases.subjectOf(record.seed), record.stage, module);
  const PassCall &call =
      judge.cases.subjectOf(record.seed).stages[record.stage].call;
  Probe probe(checks, module, call.name, call.nested());
  ProbeResult result = probe.run();
  Blame blame = result.fault ? findBlame(probe, result, {}) : Blame();
  if (blame.rewrite)
    os << " in " << blame.rewrite->describe();
  // The verifier's complaint tells more than the op that happens to be first.
  else if (blame.op &&
           result.fault->finding.ruleClass != FindingClass::kInvalidIR)
    os << " on '" << blame.op->getName() << "'";
}

std::string findTitle(Judge &judge, const Record &record) {
  std::string pass =
      "'" + judge.cases.subjectOf(record.seed).stages[record.stage].call.name +
      "'";
  std::string symptom = printable(record.symptom.str());
  switch (record.outcome()) {
  case Outcome::FalseAlarm:
    return record.rule->id.str() + " refuses a valid program";
  case Outcome::Unconfirmed:
    return record.rule->id.str() +
           (record.refusesValidProgram() ? " refused a valid program"
                                         : " fired") +
           (record.behaviour == Record::Behaviour::Uncompared
                ? ", and the results could not be compared"
                : ", and the pipeline was fine");
  case Outcome::GuardCrash:
    return "Guard " + symptom;
  case Outcome::Refused:
    return pass + " says: " + symptom;
  default:
    return (record.phase == Record::Phase::Verifier ? "the verifier" : pass) +
           withProgram(judge, record,
                       [&](ModuleOp module, raw_ostream &os) {
                         printPlace(judge, record, module, os);
                       }) +
           ": " + symptom;
  }
}

static void print(Judge &judge, const Record &record, ModuleOp module,
                  StringRef title, raw_ostream &os) {
  os << "// On MLIR " << kMlirVersion << ", from seed " << record.seed << ": "
     << title << '\n';
  printWithPipeline(
      module, judge.cases.subjectOf(record.seed).pipelineThrough(record.stage),
      /*isVerified=*/record.phase != Record::Phase::Verifier, os);
}

std::string makeReproducer(Judge &judge, const Record &record,
                           StringRef title) {
  return withProgram(judge, record, [&](ModuleOp module, raw_ostream &os) {
    auto keepsFault = [&](const Slice &part) {
      return record.resembles(judge.judgeAlone(
          [&] { return buildSlice(module, part).module; }, record));
    };
    // A campaign takes one core, and its shards the others.
    Slice slice = reduce(module, /*seed=*/nullptr, keepsFault, /*jobs=*/1);
    print(judge, record, *buildSlice(module, slice).module, title, os);
  });
}

std::string printCase(Judge &judge, const Record &record) {
  if (record.outcome() == Outcome::NoProgram)
    return {};
  return withProgram(judge, record, [&](ModuleOp module, raw_ostream &os) {
    print(judge, record, module, nameOf(record.outcome()), os);
  });
}

} // namespace mlir::guard::fuzz
