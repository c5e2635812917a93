// Gives another dialect its meaning by the user's own lowering.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_USERLOWERING_H
#define GUARD_LIB_EQUIVALENCE_USERLOWERING_H

#include "ValueCheck.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::guard {

constexpr StringLiteral kLoweringFails = "the lowering fails on it";

/// Calls `compare` with copies that have been through `options.lowering`. The
/// ops of the verdict are those of the originals.
ValueVerdict compareLowered(
    const Comparand &before, const Comparand &after,
    const ValueOptions &options,
    function_ref<ValueVerdict(const Comparand &, const Comparand &)> compare);

/// Whether a function under `root` has an op that the evaluator does not know.
/// If not, it is compared as it is where the lowering refuses it: a pipeline
/// often ends by refusing all dialects but its own.
bool needsLowering(Operation *root);

/// Adds the dialects that the lowering makes, which must not be loaded while a
/// pass runs. Fails if it is no pipeline.
llvm::Error addDialectsOfLowering(StringRef lowering,
                                  DialectRegistry &registry);

} // namespace mlir::guard

#endif // GUARD_LIB_EQUIVALENCE_USERLOWERING_H
