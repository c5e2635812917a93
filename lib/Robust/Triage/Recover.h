// Finds the least that must be left out of a pass for it to work.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_TRIAGE_RECOVER_H
#define GUARD_LIB_ROBUST_TRIAGE_RECOVER_H

#include "Blame.h"

namespace mlir::guard {

struct Recovery {
  /// Nothing if the pass cannot be made to work.
  std::optional<Omissions> omissions;
  /// Each fault, and what was left out for it. Errors if there is no recovery.
  std::vector<Finding> findings;
};

/// Called on each fault that running the pass shows, to word it.
using DescribeFn = function_ref<Finding(const ProbeResult &, const Blame &)>;

/// `isOptional` is the user's word that nothing depends on the pass.
Recovery recover(const PassRunner &probe, std::vector<Finding> hazards,
                 DescribeFn describe, bool isOptional = false);

/// Whether what follows depends on the pass having run, as far as running it
/// shows. `blame` is for the fault that it would be left out for.
bool isNeeded(const PassRunner &probe, const Blame &blame);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_TRIAGE_RECOVER_H
