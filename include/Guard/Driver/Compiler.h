// guard-opt --compile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_DRIVER_COMPILER_H
#define GUARD_DRIVER_COMPILER_H

#include "Guard/Driver/Driver.h"

namespace mlir::guard {

enum class CompileMode : uint8_t { Checked, Unchecked };

/// The driver takes its passes from the command line, so the compiler is a
/// registered pipeline. Make this before the command line is parsed.
class Compiler {
public:
  Compiler();
  Compiler(const Compiler &) = delete;
  Compiler &operator=(const Compiler &) = delete;

  /// Like `runDriver`, but always in robust mode, and after the passes of the
  /// command line it writes a shared object in place of IR.
  LogicalResult run(int argc, char **argv, StringRef inputFile,
                    StringRef outputFile, DialectRegistry &registry,
                    DriverOptions options, CompileMode mode);

private:
  std::string pipeline, path;
};

} // namespace mlir::guard

#endif // GUARD_DRIVER_COMPILER_H
