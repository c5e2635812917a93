// Guard in a compiler of your own. docs/embedding.md has an example.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_GUARD_H
#define GUARD_GUARD_H

#include "Guard/Check/OpCheck.h"
#include "Guard/Rules/Rules.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Error.h"

namespace mlir::guard {

/// Adds tosa-preverify, with `options` as on the command line, and then the
/// passes that `addPasses` adds. Unless `options` names others, those are the
/// passes whose hazards it reports. Fails on a malformed option.
llvm::Error addChecked(OpPassManager &manager,
                       function_ref<void(OpPassManager &)> addPasses,
                       StringRef options = "");

/// Adds one pass that runs in robust mode the passes that `addPasses` adds.
/// `manager` must be that of the top-level op. The options are those of
/// --robust.
llvm::Error addRobust(OpPassManager &manager,
                      function_ref<void(OpPassManager &)> addPasses,
                      StringRef options = "");

} // namespace mlir::guard

#endif // GUARD_GUARD_H
