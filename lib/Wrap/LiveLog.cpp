// A file for a log that must outlast a crash of its writer.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LiveLog.h"

#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace mlir::guard::wrap {

LiveLog::LiveLog() {
  constexpr int kMode = O_RDWR | O_NOCTTY | O_CLOEXEC;
  readEnd = posix_openpt(kMode);
  const char *name =
      readEnd >= 0 && unlockpt(readEnd) == 0 ? ptsname(readEnd) : nullptr;
  // Reading ends when nobody holds the other end any more.
  writeEnd = name ? open(name, kMode) : -1;
  if (writeEnd < 0)
    return;
  path = name;
  reader = std::thread([this] {
    char buffer[1 << 16];
    for (ssize_t size = 0;
         (size = read(readEnd, buffer, sizeof(buffer))) > 0;) {
      tail.append(buffer, size);
      if (tail.size() > 2 * sizeof(buffer))
        tail.erase(0, tail.size() - sizeof(buffer));
    }
  });
}

std::string LiveLog::takeTail() {
  if (reader.joinable()) {
    close(writeEnd);
    reader.join();
  }
  if (readEnd >= 0)
    close(std::exchange(readEnd, -1));
  return std::move(tail);
}

} // namespace mlir::guard::wrap
