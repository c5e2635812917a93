// The one way in which Guard writes a file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_OUTPUT_H
#define GUARD_LIB_PROCESS_OUTPUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard {

/// Writes `parts` to `path`, or to standard output for `-`. A file is replaced
/// whole or not at all, and keeps its mode and the symbolic links to it. A pipe
/// or a device is written in place.
llvm::Error writeOutput(StringRef path, ArrayRef<StringRef> parts);

/// Standard output gets each part as it comes. A file gets them all at the end,
/// and only if the run has succeeded.
class HeldOutput {
public:
  explicit HeldOutput(StringRef path) : path(path) { (void)!problem; }
  /// `text` lies in `owner`, or else outlives this.
  void add(StringRef text, std::unique_ptr<llvm::MemoryBuffer> owner = nullptr);
  llvm::Error finish(bool hasSucceeded);

private:
  StringRef path;
  SmallVector<StringRef> parts;
  SmallVector<std::unique_ptr<llvm::MemoryBuffer>> owners;
  llvm::Error problem = llvm::Error::success();
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_OUTPUT_H
