// Runs code that may crash, hang or exhaust memory in a child process. Linux
// only. A child dies with its parent, and no file is ever created.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_ISOLATION_H
#define GUARD_LIB_PROCESS_ISOLATION_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <string>

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace mlir::guard {

/// 0 means no limit.
struct Limits {
  /// Counted from the child's last `restartClock()`.
  double seconds = 0;
  /// Of resident memory.
  uint64_t megabytes = 0;
};

/// Three quarters of the memory that this process may use.
uint64_t defaultMemoryLimit();

/// How a child ended.
struct Ending {
  enum class Kind : uint8_t {
    /// Its function returned `code`.
    Returned,
    /// Something in it called exit(code).
    Quit,
    /// `code` is the signal.
    Signal,
    Assertion,
    FatalError,
    StackOverflow,
    Timeout,
    OutOfMemory,
  };

  Kind kind = Kind::Returned;
  int code = 0;
  /// Follows the name of what ran: `crashed (SIGSEGV)`.
  std::string description;
  /// What it printed as it died, such as the text of an assertion.
  std::string lastWords;
  /// For a timeout: it was stopped for printing the same again and again.
  bool repeatsItself = false;
  /// The top of the stack that a program dumped, in a form that is the same in
  /// each of its runs. May be empty.
  std::string frames = {};

  bool returned() const { return kind == Kind::Returned; }
};

struct IsolatedRun {
  Ending ending;
  /// What the child wrote to its reply stream. Never null.
  std::unique_ptr<llvm::MemoryBuffer> reply;
};

/// Whether what the child prints is shown.
enum class Echo : uint8_t { No, Yes };

/// Forks, runs `body` in the child, and waits for it. The child sees all memory
/// as it was, and gets new threads for `context`, which may be null. No other
/// thread may be working. Calls nest; a child's clock stands still while it
/// waits for its own.
IsolatedRun runIsolated(MLIRContext *context, Limits limits, Echo echo,
                        function_ref<int(raw_ostream &reply)> body);

/// Gives the calling child its whole time limit again.
void restartClock();

/// Ends the calling child as timed out once it has used this much more
/// processor time, which a busy machine does not stretch. 0 lifts the limit.
void limitProcessorTime(double seconds);

/// Stops the calling child's clock while it lives, and then restarts it.
struct ClockPause {
  ClockPause();
  ClockPause(const ClockPause &) = delete;
  ClockPause &operator=(const ClockPause &) = delete;
  ~ClockPause();
};

/// Ends the calling child as if its function had returned `code`.
[[noreturn]] void leaveChild(int code);

/// Text in shared memory. What does not fit is cut off.
template <size_t Capacity>
class SharedText {
public:
  SharedText &operator=(StringRef text) {
    size = std::min(text.size(), Capacity);
    llvm::copy(text.take_front(size), bytes);
    return *this;
  }
  std::string str() const { return {bytes, std::min(size, Capacity)}; }

private:
  char bytes[Capacity];
  size_t size;
};

/// Zeroed memory that later children share with their parent.
std::shared_ptr<void> allocateShared(size_t size);

template <typename T>
std::shared_ptr<T> makeShared() {
  static_assert(std::is_trivially_destructible_v<T>);
  std::shared_ptr<void> memory = allocateShared(sizeof(T));
  return {memory, new (memory.get()) T()};
}

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_ISOLATION_H
