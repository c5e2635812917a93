// For code of MLIR that prints to standard error, past all handlers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_MUTEDERRORS_H
#define GUARD_LIB_PROCESS_MUTEDERRORS_H

#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace mlir::guard {

/// Shuts standard error for as long as it lives.
class MutedErrors {
public:
  explicit MutedErrors(bool isMuted) {
    if (!isMuted)
      return;
    saved = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  MutedErrors(const MutedErrors &) = delete;
  MutedErrors &operator=(const MutedErrors &) = delete;
  ~MutedErrors() { restore(); }

  void restore() {
    if (saved < 0)
      return;
    dup2(saved, STDERR_FILENO);
    close(std::exchange(saved, -1));
  }

private:
  int saved = -1;
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_MUTEDERRORS_H
