// What Passes.td declares.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PASSES_PASSDETAIL_H
#define GUARD_LIB_PASSES_PASSDETAIL_H

#include "Check/Checker.h"
#include "Guard/Passes/Passes.h"
#include "Robust/Options.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::guard {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "Passes/Passes.h.inc"

/// The passes and pipelines that the docs show. The others are their steps.
void registerPublicPasses();

/// Reads the options of guard-robust, other than `pipeline`.
llvm::Expected<RobustOptions> parseRobustOptions(StringRef text);

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_PASSDETAIL_H
