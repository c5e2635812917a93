// A file that another program can open, and that nobody need remove.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_MEMORYFILE_H
#define GUARD_LIB_PROCESS_MEMORYFILE_H

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>
#include <unistd.h>

namespace mlir::guard {

class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef contents = "")
      : descriptor(memfd_create("guard-wrap", MFD_CLOEXEC)) {
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << contents;
  }
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() { close(descriptor); }

  /// Through this process, since a launcher may close what it inherits.
  std::string path() const {
    return llvm::formatv("/proc/{0}/fd/{1}", getpid(), descriptor);
  }
  std::unique_ptr<llvm::MemoryBuffer> read() const {
    auto contents = llvm::MemoryBuffer::getOpenFileSlice(
        descriptor, "output", lseek(descriptor, 0, SEEK_END), /*Offset=*/0);
    return contents ? std::move(*contents)
                    : llvm::MemoryBuffer::getMemBuffer("");
  }

  const int descriptor;
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_MEMORYFILE_H
