// What a driver needs to know of the preverify passes in a pipeline.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PASSES_PREVERIFY_H
#define GUARD_LIB_PASSES_PREVERIFY_H

#include "Check/RuleSelection.h"
#include "Robust/Options.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

struct PreverifyOptions {
  SelectionOptions selection;
  /// Nothing where the user has set no limit.
  std::optional<double> timeout;
  std::optional<uint64_t> megabytes = std::nullopt;
};

/// Tells each preverify pass in `manager` that has no `before=` which passes
/// follow it there, and gives the options of the first. Also
/// shares the rules that are off among the passes and `robust`.
std::optional<PreverifyOptions>
connectPreverify(OpPassManager &manager, RobustOptions *robust = nullptr);

/// If the pass at `index` is a preverify pass, moves it to the front.
void hoistPreverify(OpPassManager &manager, size_t index);

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_PREVERIFY_H
