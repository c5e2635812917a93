// What tosa-preverify would say of a case.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Prediction.h"

#include "Check/Inspection.h"
#include "Robust/Confirm/Hazards.h"
#include "Robust/Triage/Investigation.h"

#include "Guard/Rules/Rules.h"

namespace mlir::guard::fuzz {

using Prediction = Record::Prediction;

static void note(Record &record, ArrayRef<Finding> findings) {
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

void predictByRules(Record &record, ModuleOp module, const PassChecks &trial) {
  Inspection inspection(module, trial.rules, Inspection::Scope::Both);
  note(record, inspection.findings);
  record.hasSuspects =
      record.prediction != Prediction::Rule &&
      llvm::any_of(inspection.suspects,
                   [](const Suspect &suspect) { return !suspect.isSilenced; });
}

void predictUnseen(Record &record, ModuleOp module, const Subject::Stage &stage,
                   PassChecks &trial, const PassRunner *inPlace) {
  std::optional<InPlaceRuns> runs;
  if (inPlace)
    runs.emplace(InPlaceRuns{*inPlace, *stage.manager});
  std::map<size_t, ValueVerdict> verdictsSoFar;
  auto ask = [&](Operation *anchor) {
    note(record, findUnseenHazards(trial, *stage.bare->begin(), anchor,
                                   verdictsSoFar, runs ? &*runs : nullptr));
  };
  if (stage.call.anchors.empty())
    return ask(module);
  module.walk([&](Operation *op) {
    if (op->getName().getStringRef() == stage.call.anchors.back())
      ask(op);
  });
}

void predictByBlame(Record &record, const PassRunner &runner) {
  if (record.behaviour == Record::Behaviour::Refused) {
    (void)runner.checks.checkInput(runner.anchor);
    if (!runner.checks.hasSuspectOf(runner.passName))
      return;
  }
  bool mayWriteReproducer = false;
  note(record, investigate(runner, {}, mayWriteReproducer).findings);
}

} // namespace mlir::guard::fuzz
