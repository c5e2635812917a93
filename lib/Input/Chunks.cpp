// The parts of a file under --split-input-file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Chunks.h"

#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::guard {

std::vector<InputChunk> splitIntoChunks(llvm::MemoryBufferRef file,
                                        StringRef marker) {
  StringRef unread = file.getBuffer();
  // MLIR's splitter leaves the tail of a marker that starts the file, as in a
  // dump.
  unread.consume_front(marker);
  std::vector<InputChunk> chunks;
  size_t linesRead = 0;
  auto add = [&](std::unique_ptr<llvm::MemoryBuffer> copy, raw_ostream &) {
    size_t start = std::min(unread.find(copy->getBuffer()), unread.size());
    StringRef text = unread.substr(start, copy->getBufferSize());
    linesRead += unread.take_front(start).count('\n');
    chunks.push_back({text, linesRead});
    linesRead += text.count('\n');
    unread = unread.substr(start + text.size());
    return success();
  };
  (void)splitAndProcessBuffer(
      llvm::MemoryBuffer::getMemBuffer(unread, file.getBufferIdentifier()), add,
      llvm::nulls(), marker);
  return chunks;
}

} // namespace mlir::guard
