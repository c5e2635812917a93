// Keeps what a file holds from steering the terminal.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_ESCAPINGPRINTER_H
#define GUARD_LIB_DRIVER_ESCAPINGPRINTER_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::guard {

/// MLIR prints a path, a message and the source line as they are. While this
/// lives, a diagnostic in which one of them may hold a control character is
/// printed escaped, and without the line. Any other is passed on.
class EscapingPrinter {
public:
  EscapingPrinter(MLIRContext *context, llvm::MemoryBufferRef source);

private:
  ScopedDiagnosticHandler handler;
};

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_ESCAPINGPRINTER_H
