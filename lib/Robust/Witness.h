// Shows that a pass changes what a suspect computes, by running the pass on
// that op alone and comparing results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_WITNESS_H
#define GUARD_LIB_ROBUST_WITNESS_H

#include "../Check/Inspection.h"

#include "Guard/Robust/PassChecks.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

struct Witness {
  const Suspect *suspect;
  Accusation accusation;
};

/// One verdict for each. It is `Same` too where the pass leaves the op alone,
/// and `NotChecked` has an `op` only where the pass has rewritten that. `heard`
/// holds the verdicts of earlier calls. With `inPlace`, which runs the pass on
/// a module, there is no child.
std::vector<ValueVerdict> hearWitnesses(PassChecks &checks, const Pass &pass,
                                        Operation *anchor,
                                        ArrayRef<Witness> witnesses,
                                        std::map<size_t, ValueVerdict> &heard,
                                        PassManager *inPlace);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_WITNESS_H
