// guard-opt --compile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_COMPILER_H
#define GUARD_LIB_DRIVER_COMPILER_H

#include "DriverOptions.h"

namespace mlir::guard {

enum class CompileMode : uint8_t { Checked, Unchecked };

/// Like `runDriver`, but ends the pipeline with the passes that write a shared
/// object to `outputFile`.
LogicalResult runCompiler(int argc, char **argv, StringRef inputFile,
                          StringRef outputFile, DialectRegistry &registry,
                          DriverOptions options, CompileMode mode);

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_COMPILER_H
