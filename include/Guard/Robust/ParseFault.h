// Faults of the parser, the verifier and the printer on the input itself.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_ROBUST_PARSEFAULT_H
#define GUARD_ROBUST_PARSEFAULT_H

#include "Guard/Robust/PassChecks.h"

namespace mlir::guard {

/// Finds the line or the op at which reading `input` ends as `ending` says.
/// `context` must be fresh, and have a single thread.
Finding describeParseFault(llvm::MemoryBufferRef input, MLIRContext &context,
                           PassChecks &checks, const Ending &ending);

/// The op of `root` that the printer dies on, if there is one.
std::optional<Finding> findUnprintable(Operation *root, Limits limits);

} // namespace mlir::guard

#endif // GUARD_ROBUST_PARSEFAULT_H
