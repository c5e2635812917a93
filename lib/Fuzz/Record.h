// What happened to one case.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_RECORD_H
#define GUARD_LIB_FUZZ_RECORD_H

#include "Campaign.h"
#include "Guard/Check/Rule.h"

namespace mlir::guard::fuzz {

/// It lies in shared memory and is written as the case goes, so that it says
/// where a child died.
struct Record {
  /// Whose code is running.
  enum class Phase : uint8_t { Guard, Verifier, Pass, Done };
  enum class Prediction : uint8_t { None, Warning, Hazard, Rule };
  enum class Behaviour : uint8_t {
    NotRun,
    Fine,
    /// Fine, but the results could not be compared.
    Uncompared,
    Refused,
    WrongValue,
    Fault,
    Timeout,
    GuardCrash
  };

  Outcome outcome() const;
  /// Whether a hazard makes an error of a program that is known to be valid.
  bool refusesValidProgram() const {
    return prediction == Prediction::Hazard && isValid;
  }
  /// Whether a reduced program still shows what this one does.
  bool resembles(const Record &other) const;
  bool endedWell() const {
    return behaviour == Behaviour::Fine || behaviour == Behaviour::Uncompared;
  }

  uint64_t seed;
  unsigned attempt;
  bool isValid;
  Phase phase;
  Prediction prediction;
  /// The rule of the first error, or else of the first warning.
  const Rule *rule;
  Behaviour behaviour;
  /// Whether the program is other than the file that it was made from.
  bool isMutated;
  /// Whether a pass under test has changed it.
  bool wasChanged;
  /// Whether the results were the same across some pass.
  bool wasCompared;
  /// The pass that ran last.
  size_t stage;
  /// The signature of the fault, or the message of the refusal.
  SharedText<256> symptom;
  SharedText<128> whyUncompared;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_RECORD_H
