// Shows that a pass changes what a suspect computes, by running the pass on
// that op alone and comparing results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CONFIRM_SUSPECTALONE_H
#define GUARD_LIB_ROBUST_CONFIRM_SUSPECTALONE_H

#include "Check/Inspection.h"
#include "Hazards.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

struct ValueSuspect {
  const Suspect *suspect;
  HazardFinding described;
};

/// One verdict for each. It is `Same` too where the pass leaves the op alone,
/// and `NotChecked` has an `op` only where the pass has rewritten that.
/// `verdictsSoFar` holds the verdicts of earlier calls.
std::vector<ValueVerdict> compareSuspectsAlone(const PassChecks &checks,
                                               const Pass &pass,
                                               Operation *anchor,
                                               ArrayRef<ValueSuspect> suspects,
                                               SuspectVerdicts &verdictsSoFar);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CONFIRM_SUSPECTALONE_H
