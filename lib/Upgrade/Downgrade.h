// Spells this release's TOSA as an older one does.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_UPGRADE_DOWNGRADE_H
#define GUARD_LIB_UPGRADE_DOWNGRADE_H

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>

namespace mlir::guard::upgrade {

/// For the fuzzer: it keeps a program valid, but not always its meaning. Gives
/// nothing if an op has no form in `release`. `module` is left unusable, and
/// its context must allow ops that are not registered.
std::optional<std::string> printForRelease(ModuleOp module, unsigned release);

} // namespace mlir::guard::upgrade

#endif // GUARD_LIB_UPGRADE_DOWNGRADE_H
