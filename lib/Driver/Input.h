// Files as people have them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_INPUT_H
#define GUARD_LIB_DRIVER_INPUT_H

#include "Guard/Check/Finding.h"

#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard {

/// Reads a file, or standard input for `-`, as UTF-8 text or bytecode. Fails
/// with the cause on another kind of file, and on one past the limits.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readInput(StringRef path);

/// What a parser's refusal of `input` is likely to come of, if that is known.
std::optional<Finding> explainRefusal(llvm::MemoryBufferRef input,
                                      MLIRContext &context, bool hasUpgraded);

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_INPUT_H
