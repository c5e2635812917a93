// Asks several questions at once, each in a process of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Workers.h"

#include "Isolation.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::guard {

unsigned countCores() {
  return llvm::hardware_concurrency().compute_thread_count();
}

std::optional<size_t> findFirstAtOnce(size_t count,
                                      function_ref<bool(size_t)> holds) {
  enum class Answer : uint8_t { None, No, Yes };
  if (count == 0)
    return std::nullopt;
  std::shared_ptr<void> memory = allocateShared(count * sizeof(Answer));
  auto *answers = static_cast<Answer *>(memory.get());
  auto ask = [&](size_t number) {
    answers[number] = holds(number) ? Answer::Yes : Answer::No;
  };

  // A worker must not inherit unwritten output.
  llvm::outs().flush();
  std::fflush(nullptr);
  pid_t parent = getpid();
  SmallVector<pid_t> workers;
  for (size_t number = 1; number < count; ++number) {
    pid_t worker = fork();
    if (worker == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() == parent)
        ask(number);
      _exit(0);
    }
    if (worker > 0)
      workers.push_back(worker);
  }
  ask(0);
  for (pid_t worker : workers)
    llvm::sys::RetryAfterSignal(-1, waitpid, worker, nullptr, 0);

  for (size_t number = 0; number < count; ++number) {
    // There may have been no process to spare.
    if (answers[number] == Answer::None)
      ask(number);
    if (answers[number] == Answer::Yes)
      return number;
  }
  return std::nullopt;
}

} // namespace mlir::guard
