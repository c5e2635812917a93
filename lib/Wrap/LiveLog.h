// A file for a log that must outlast a crash of its writer.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_LIVELOG_H
#define GUARD_LIB_WRAP_LIVELOG_H

#include <string>
#include <thread>

namespace mlir::guard::wrap {

/// LLVM buffers what it writes to any file but a terminal. So this is one.
class LiveLog {
public:
  LiveLog();
  LiveLog(const LiveLog &) = delete;
  LiveLog &operator=(const LiveLog &) = delete;
  ~LiveLog() { takeTail(); }

  /// The end of the log. Call it once its writer has ended.
  std::string takeTail();

  /// Empty if the system has no terminal to spare.
  std::string path;

private:
  int readEnd = -1, writeEnd = -1;
  std::string tail;
  std::thread reader;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_LIVELOG_H
