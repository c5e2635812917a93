// What happened to one case.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Record.h"

namespace mlir::guard::fuzz {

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
  case Behaviour::Uncompared:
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

} // namespace mlir::guard::fuzz
