// Reads a file or a stream, which may never end.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Input.h"
#include "Process/Isolation.h"
#include "Support/Limits.h"
#include "Support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdlib>
#include <unistd.h>

namespace mlir::guard {
namespace {

namespace fs = llvm::sys::fs;

/// LLVM's own buffers abort when they cannot grow.
class StreamBuffer : public llvm::MemoryBuffer {
public:
  explicit StreamBuffer(StringRef name) : name(name) {}
  ~StreamBuffer() override { std::free(bytes); }

  StringRef getBufferIdentifier() const override { return name; }
  BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

  /// The error is a predicate of the stream.
  llvm::Error fill(fs::file_t stream, function_ref<bool(StringRef)> isEnough) {
    constexpr size_t kStep = 1 << 20;
    // What is parsed takes as much again.
    uint64_t limit = std::min(kMaxFileBytes, defaultMemoryLimit() << 19);
    for (size_t size = 0, capacity = 0;;) {
      if (size == capacity) {
        capacity += std::max(kStep, capacity / 8);
        void *grown =
            size < limit ? std::realloc(bytes, capacity + 1) : nullptr;
        if (!grown)
          return makeError(llvm::formatv(
              "has not ended after {0} MB, and there is no memory for more",
              size >> 20));
        bytes = static_cast<char *>(grown);
      }
      llvm::Expected<size_t> count =
          fs::readNativeFile(stream, {bytes + size, capacity - size});
      if (!count)
        return makeError("cannot be read: " +
                         llvm::toString(count.takeError()));
      size += *count;
      if (*count == 0 ||
          (size == kStep && isEnough && isEnough({bytes, size}))) {
        bytes[size] = '\0';
        init(bytes, bytes + size, /*RequiresNullTerminator=*/true);
        return llvm::Error::success();
      }
    }
  }

private:
  std::string name;
  char *bytes = nullptr;
};

} // namespace

std::string describeInput(StringRef path) {
  return path == "-" ? "the input" : "'" + printable(path, 4096) + "'";
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(StringRef path, function_ref<bool(StringRef)> isEnough) {
  std::string name = describeInput(path);
  auto cannotOpen = [&](const std::string &cause) {
    return makeError("cannot open input file " + name + ": " + cause);
  };
  auto readStream = [&](fs::file_t stream, StringRef identifier)
      -> llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> {
    auto buffer = std::make_unique<StreamBuffer>(identifier);
    if (llvm::Error error = buffer->fill(stream, isEnough))
      return makeError(name + " " + llvm::toString(std::move(error)));
    return buffer;
  };
  if (path == "-")
    return readStream(fs::getStdinHandle(), "<stdin>");
  if (bool isStream = false; !fs::is_other(path, isStream) && isStream) {
    llvm::Expected<fs::file_t> stream = fs::openNativeFileForRead(path);
    if (!stream)
      return cannotOpen(llvm::toString(stream.takeError()));
    auto buffer = readStream(*stream, path);
    close(*stream);
    return buffer;
  }
  if (uint64_t size = 0; !fs::file_size(path, size) && size > kMaxFileBytes)
    return makeError(llvm::formatv("{0} is larger than the limit of {1} GB",
                                   name, kMaxFileBytes >> 30));
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return cannotOpen(file.getError().message());
  return std::move(*file);
}

} // namespace mlir::guard
