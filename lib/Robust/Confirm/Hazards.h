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

/// By pass, hazard and op.
using SuspectVerdicts = std::map<size_t, ValueVerdict>;

/// Reports the suspects under `op` that `pass` does it to, and with the class
/// `not-checked` those that it could not be tried on. `verdictsSoFar` holds the
/// verdicts of earlier calls. For a process that a Monitor watches.
std::vector<Finding> findUnseenHazards(const PassChecks &checks,
                                       const Pass &pass, Operation *op,
                                       SuspectVerdicts &verdictsSoFar);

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
