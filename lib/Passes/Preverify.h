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
  /// Nothing if the user has not set one.
  std::optional<double> timeout;
};

/// `connectPreverify`, with all the options of the first such pass. Also
/// shares the rules that are off among the passes and `robust`.
std::optional<PreverifyOptions>
connectAndReadPreverify(OpPassManager &manager,
                        RobustOptions *robust = nullptr);

/// If the pass at `index` is a preverify pass, moves it to the front.
void hoistPreverify(OpPassManager &manager, size_t index);

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_PREVERIFY_H
