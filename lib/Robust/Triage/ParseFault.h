// Faults of the parser, the verifier and the printer on the input itself.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_TRIAGE_PARSEFAULT_H
#define GUARD_LIB_ROBUST_TRIAGE_PARSEFAULT_H

#include "Input/Parse.h"
#include "Robust/Run/PassChecks.h"

namespace mlir::guard {

/// Finds the line or the op at which reading `input` ends as `ending` says. If
/// that op breaks one of `rules`, gives their findings; otherwise one that
/// describes the fault. `context` must be fresh, and have a single thread.
/// With `checks`, writes a reproducer if its options ask for one.
std::vector<Finding> explainParseFault(llvm::MemoryBufferRef input,
                                       MLIRContext &context, Limits limits,
                                       const RuleSelection &rules,
                                       const Ending &ending,
                                       const PassChecks *checks = nullptr);

/// The op of `root` that the verifier dies on, if there is one.
std::optional<Finding> findUnverifiable(Operation *root, Limits limits);

/// The op of `root` that the printer dies on, if there is one.
std::optional<Finding> findUnprintable(Operation *root, Limits limits);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_TRIAGE_PARSEFAULT_H
