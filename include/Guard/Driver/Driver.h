// mlir-opt's driver, with robust mode and reports around it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_DRIVER_DRIVER_H
#define GUARD_DRIVER_DRIVER_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Support/LogicalResult.h"

namespace mlir::guard {

/// Takes the place of MlirOptMain in a tool's `main`, and gives it all the
/// flags and passes of guard-opt. The tool registers its own dialects and
/// passes first.
LogicalResult optMain(int argc, char **argv, StringRef toolName,
                      DialectRegistry &registry);

} // namespace mlir::guard

#endif // GUARD_DRIVER_DRIVER_H
