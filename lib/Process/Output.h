// The one way in which Guard writes a file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_OUTPUT_H
#define GUARD_LIB_PROCESS_OUTPUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::guard {

/// Writes `parts` to `path`, or to standard output for `-`. A file is replaced
/// whole or not at all, and keeps its mode and the symbolic links to it. A pipe
/// or a device is written in place.
llvm::Error writeOutput(StringRef path, ArrayRef<StringRef> parts);

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_OUTPUT_H
