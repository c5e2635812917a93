// A folder for temporary files that no signal leaves behind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_SCRATCHFOLDER_H
#define GUARD_LIB_PROCESS_SCRATCHFOLDER_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::guard {

/// Calls `use` with a new folder under TMPDIR. The folder is removed after
/// that, or as soon as this process is killed.
llvm::Error
withScratchFolder(function_ref<llvm::Error(const std::string &folder)> use);

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_SCRATCHFOLDER_H
