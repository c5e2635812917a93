// Guard's passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_PASSES_PASSES_H
#define GUARD_PASSES_PASSES_H

#include "Check/Checker.h"
#include "Robust/Options.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::guard {

#define GEN_PASS_DECL
#include "Guard/Passes/Passes.h.inc"

/// Tells each preverify pass in `manager` that has no `before=` which passes
/// follow it there. Returns the options of the first one, if there is any.
std::optional<SelectionOptions> connectPreverify(OpPassManager &manager);

/// Reads the options of guard-robust, other than `pipeline`.
llvm::Expected<RobustOptions> parseRobustOptions(StringRef text);

#define GEN_PASS_REGISTRATION
#include "Guard/Passes/Passes.h.inc"

/// Makes all of Guard's passes, and the pipeline guard-tosa-to-linalg, known by
/// name. Upstream's passes must be registered by the time that the pipeline is
/// used. A second call does nothing.
void registerGuardPasses();

} // namespace mlir::guard

#endif // GUARD_PASSES_PASSES_H
