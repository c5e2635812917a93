// The parts of a file under --split-input-file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_CHUNKS_H
#define GUARD_LIB_INPUT_CHUNKS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <string>
#include <vector>

namespace mlir::guard {

struct InputChunk {
  /// Blank lines ahead give it the line numbers that it has in the file.
  std::string padded() const {
    return std::string(linesAhead, '\n') + text.str();
  }

  StringRef text;
  size_t linesAhead = 0;
};

/// Splits as mlir-opt does, which warns on standard error of a line that is
/// nearly the marker. `file` must be followed by a null.
std::vector<InputChunk> splitIntoChunks(llvm::MemoryBufferRef file,
                                        StringRef marker);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_CHUNKS_H
