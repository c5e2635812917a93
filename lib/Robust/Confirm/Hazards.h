// Confirms the suspicions of hazards, by what a real pass does.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CONFIRM_HAZARDS_H
#define GUARD_LIB_ROBUST_CONFIRM_HAZARDS_H

#include "Robust/Triage/Blame.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

/// Whether `pass` could do this to a suspect and still end well.
bool mayGoUnseen(const Rule &hazard, Symptom symptom, StringRef pass);

/// How a process that may die runs a pass itself, which spares it children.
struct InPlaceRuns {
  /// Its anchor is the module.
  const PassRunner &runner;
  /// Holds the pass, nested as it needs to be in a module.
  PassManager &manager;
};

/// Reports the suspects under `op` that `pass` does it to, and with the class
/// `not-checked` those that it could not be tried on. `verdictsSoFar` holds the
/// verdicts of earlier calls.
std::vector<Finding>
findUnseenHazards(PassChecks &checks, const Pass &pass, Operation *op,
                  std::map<size_t, ValueVerdict> &verdictsSoFar,
                  const InPlaceRuns *inPlace = nullptr);

/// The hazard that a fault confirms, if any. `described` is the fault as it
/// would be reported without one. In a trial, a hazard that is switched off
/// gives a remark.
std::optional<Finding> explainFault(const PassRunner &probe,
                                    const ProbeResult &faulty,
                                    const Blame &blame,
                                    const Finding &described);

/// Likewise for the error with which the pass gave up.
std::optional<Finding> explainRefusal(const PassRunner &probe,
                                      const Finding &refusal);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CONFIRM_HAZARDS_H
