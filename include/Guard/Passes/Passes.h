// Guard's passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_PASSES_PASSES_H
#define GUARD_PASSES_PASSES_H

namespace mlir::guard {

/// Makes all of Guard's passes, and the pipeline guard-tosa-to-linalg, known by
/// name. Upstream's passes must be registered by the time that the pipeline is
/// used. A second call does nothing.
void registerGuardPasses();

} // namespace mlir::guard

#endif // GUARD_PASSES_PASSES_H
