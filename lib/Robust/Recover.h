// Finds the least that must be left out of a pass for it to work.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RECOVER_H
#define GUARD_LIB_ROBUST_RECOVER_H

#include "Guard/Robust/Blame.h"

namespace mlir::guard {

struct Recovery {
  /// Nothing if the pass cannot be made to work.
  std::optional<Omissions> omissions;
  /// Each fault, and what was left out for it. Errors if there is no recovery.
  std::vector<Finding> findings;
};

/// Called on each fault that running the pass shows, to word it.
using DescribeFn = function_ref<Finding(const ProbeResult &, const Blame &)>;

Recovery recover(const Probe &probe, std::vector<Finding> hazards,
                 DescribeFn describe);

/// Whether later passes depend on this one having run, going by its name.
bool isLowering(StringRef pass);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RECOVER_H
