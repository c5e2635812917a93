// Files as people have them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_INPUT_H
#define GUARD_LIB_INPUT_INPUT_H

#include "Support/Finding.h"

#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard {

/// `'model.mlir'` or `the input`, for messages.
std::string describeInput(StringRef path);

/// The bytes of a file, or of standard input for `-`. Fails on more than can be
/// held. `isEnough` sees the start of a long stream, and may cut it off there.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(StringRef path, function_ref<bool(StringRef)> isEnough = nullptr);

/// Turns text into plain UTF-8. Fails on damaged UTF-16, and leaves it alone.
LogicalResult decodeText(std::unique_ptr<llvm::MemoryBuffer> &file);

/// Reads a file, or standard input for `-`, as UTF-8 text or bytecode. Fails
/// with the cause on another kind of file, and on one past the limits. With
/// `takesTosa`, it gives the bytes of a .tosa file too.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readInput(StringRef path, bool takesTosa = false);

bool isTosaFlatbuffer(StringRef bytes);

/// The first error of a parser or its verifier, to outlive their context.
struct ParserError {
  std::string file, message;
  unsigned line = 0;

  static ParserError of(ArrayRef<Finding> findings);
};

/// What a parser's refusal of `input` is likely to come of, if that is known.
std::optional<Finding> explainRefusal(llvm::MemoryBufferRef input,
                                      MLIRContext &context, bool hasUpgraded,
                                      const ParserError &error);

/// The part of that for bytecode of a newer release, whatever its reader did.
std::optional<Finding> explainNewerBytecode(llvm::MemoryBufferRef input,
                                            MLIRContext &context);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_INPUT_H
