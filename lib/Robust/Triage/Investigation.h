// What happens ahead of a pass that is suspected of a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_TRIAGE_INVESTIGATION_H
#define GUARD_LIB_ROBUST_TRIAGE_INVESTIGATION_H

#include "Recover.h"

namespace mlir::guard {

/// Probes a pass, then blames, reduces and recovers as the options say. The
/// result has omissions if the pass may now run, and errors if it may not.
/// `mayWriteReproducer` is cleared once one has been written.
Recovery investigate(const PassRunner &probe, std::vector<Finding> hazards,
                     bool &mayWriteReproducer);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_TRIAGE_INVESTIGATION_H
