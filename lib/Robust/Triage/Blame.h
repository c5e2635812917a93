// Finds the rewrite and the op behind a fault, by running the pass again.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_TRIAGE_BLAME_H
#define GUARD_LIB_ROBUST_TRIAGE_BLAME_H

#include "Robust/Run/Probe.h"

namespace mlir::guard {

struct Blame {
  /// Nothing if the fault lies outside the pass's patterns and folds.
  std::optional<Rewrite> rewrite;
  /// The op of the pass's input that the fault goes back to; may be null.
  Operation *op = nullptr;
};

/// `faulty` is the probe's result with these omissions.
Blame findBlame(const PassRunner &probe, const ProbeResult &faulty,
                const Omissions &omissions);

/// Words what went wrong, and where. The `earlier` passes may as well be at
/// fault.
Finding describeSymptom(const PassRunner &probe, const Fault &fault,
                        const Blame &blame, ArrayRef<StringRef> earlier = {});

/// Says whether the input or the pass is at fault. `error` is that of a rule
/// which the input breaks there.
void attributeFault(Finding &finding, const std::optional<Finding> &error);

/// Both, with the default rules.
Finding describeFault(const PassRunner &probe, const Fault &fault,
                      const Blame &blame);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_TRIAGE_BLAME_H
