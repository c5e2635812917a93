// Runs code that may crash, hang or exhaust memory in a child process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Isolation.h"

#include "ErrorRelay.h"
#include "Processes.h"
#include "Program.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::guard {
namespace {

using Clock = std::chrono::steady_clock;

/// What a child tells its parent while it runs, and as it dies.
struct Status {
  std::atomic<Clock::rep> clockStart;
  std::atomic<int> pauses;
  /// Kept here too, since a host's own handler may reap the child first.
  std::atomic<int> returnCode;
  std::atomic<Ending::Kind> ending{Ending::Kind::Quit};
};

/// Set in a child. Signal handlers can reach nothing but globals.
struct ChildState {
  Status *status;
  llvm::raw_fd_ostream *reply;
  uintptr_t stackLimit;
} self;

[[noreturn]] void die(Ending::Kind kind) {
  self.status->ending = kind;
  _exit(1);
}

void onSegmentationFault(int, siginfo_t *info, void *) {
  constexpr uintptr_t kNear = 1 << 20;
  auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  if (address + kNear > self.stackLimit && address < self.stackLimit + kNear)
    die(Ending::Kind::StackOverflow);
  raise(SIGSEGV);
}

/// Replaces LLVM's handlers, which print a banner and delete output files.
void installChildHandlers() {
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction current{};
    if (sigaction(number, nullptr, &current) == 0 &&
        current.sa_handler != SIG_IGN)
      signal(number, SIG_DFL);
  }
  rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);

  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *lowest = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    self.stackLimit = reinterpret_cast<uintptr_t>(lowest);
  }
  static char handlerStack[1 << 16];
  stack_t alternate{handlerStack, 0, sizeof(handlerStack)};
  sigaltstack(&alternate, nullptr);
  struct sigaction action{};
  action.sa_sigaction = onSegmentationFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  sigaction(SIGSEGV, &action, nullptr);
  signal(SIGPROF, [](int) { die(Ending::Kind::Timeout); });

  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    llvm::errs() << "LLVM ERROR: " << reason << '\n';
    die(Ending::Kind::FatalError);
  });
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { die(Ending::Kind::OutOfMemory); });
  std::set_new_handler([] { die(Ending::Kind::OutOfMemory); });
}

/// The pool's threads did not come along, and destroying it would wait for them
/// for ever. So a new pool is built in its place.
void renewThreadPool(MLIRContext *context) {
  if (!context || !context->isMultithreadingEnabled())
    return;
  llvm::ThreadPoolInterface &pool = context->getThreadPool();
#ifdef __GXX_RTTI
  if (typeid(pool) != typeid(llvm::DefaultThreadPool))
    return context->disableMultithreading();
#endif
  new (&pool) llvm::DefaultThreadPool(
      llvm::hardware_concurrency(pool.getMaxConcurrency()));
}

std::string signalName(int number) {
  const char *name = sigabbrev_np(number);
  return name ? std::string("SIG") + name : "signal " + std::to_string(number);
}

std::string describe(const Ending &ending, Limits limits, bool hitLimit) {
  switch (ending.kind) {
  case Ending::Kind::Returned:
    return "finished";
  case Ending::Kind::Quit:
    return llvm::formatv("ended the process (exit {0})", ending.code);
  case Ending::Kind::Signal:
    return (ending.code == SIGKILL || ending.code == SIGTERM ? "was killed ("
                                                             : "crashed (") +
           signalName(ending.code) + ")";
  case Ending::Kind::Assertion:
    return "failed an assertion";
  case Ending::Kind::FatalError:
    return "stopped with a fatal error";
  case Ending::Kind::StackOverflow:
    return "overflowed the stack";
  case Ending::Kind::Timeout:
    if (!hitLimit)
      return "did not finish";
    return llvm::formatv(
        "did not finish in {0} s",
        StringRef(llvm::formatv("{0:F3}", limits.seconds).str())
            .rtrim('0')
            .rtrim('.'));
  case Ending::Kind::OutOfMemory:
    return hitLimit ? llvm::formatv("ran out of memory (over {0} MB)",
                                    limits.megabytes)
                          .str()
                    : "ran out of memory";
  }
  return {};
}

/// A script that starts a program passes its death on as an exit status.
Ending classifyExit(int status) {
  constexpr int kShellOffset = 128, kByte = 256;
  for (int number :
       {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGKILL, SIGSEGV, SIGTRAP})
    if (status == kShellOffset + number || status == kByte - number)
      return {Ending::Kind::Signal, number, {}, {}};
  return {Ending::Kind::Returned, status, {}, {}};
}

struct Supervision {
  Limits limits;
  raw_ostream &errors;
  /// A program is a group of processes, of which the child is the first.
  bool isProgram = false;
  size_t maxRepeats = SIZE_MAX;
};

Ending supervise(pid_t child, int errors, Status &status,
                 const Supervision &how) {
  auto [limits, os, isProgram, maxRepeats] = how;
  constexpr std::chrono::milliseconds kInterval(10);
  constexpr std::chrono::milliseconds kLongGap(500);
  ErrorRelay relay(os);
  std::optional<Ending::Kind> exceeded;
  int waitStatus = 0;
  bool isOpen = true;
  for (Clock::time_point nextCheck = Clock::now() + kInterval;;) {
    pollfd request{errors, POLLIN, 0};
    if (isOpen && poll(&request, 1, kInterval.count()) > 0) {
      isOpen = relay.readFrom(errors);
      // A child in a loop may write a few bytes at a time. Let them gather.
      if (isOpen)
        usleep(100);
    } else {
      // The stream closes as the child exits, unless it closed it by itself.
      if (pid_t ended = waitpid(child, &waitStatus, WNOHANG);
          ended == child || (ended < 0 && errno != EINTR))
        break;
      relay.releaseOrdinary();
      if (!isOpen)
        usleep(100);
    }
    Clock::time_point now = Clock::now();
    if (now < nextCheck || exceeded)
      continue;
    // After a long gap, this process has been suspended as well.
    if (Clock::duration gap = now - nextCheck + kInterval;
        limits.seconds > 0 && (gap > kLongGap || isSuspended(child)))
      status.clockStart = std::min(status.clockStart + gap.count(),
                                   now.time_since_epoch().count());
    nextCheck = now + kInterval;
    bool isPaused = status.pauses > 0;
    std::chrono::duration<double> elapsed =
        now.time_since_epoch() - Clock::duration(status.clockStart);
    if ((limits.seconds > 0 && !isPaused && elapsed.count() > limits.seconds) ||
        relay.countRepeats() > maxRepeats)
      exceeded = Ending::Kind::Timeout;
    else if (limits.megabytes > 0 &&
             residentMegabytes(child, isProgram) > limits.megabytes)
      exceeded = Ending::Kind::OutOfMemory;
    if (exceeded)
      kill(isProgram ? -child : child, SIGKILL);
  }

  // The child may have written, and ended, between the last poll and the wait.
  for (pollfd request{errors, POLLIN, 0}; isOpen && poll(&request, 1, 0) > 0;)
    isOpen = relay.readFrom(errors);

  Ending ending;
  ending.repeatsItself = exceeded && relay.countRepeats() > maxRepeats;
  bool wasSignalled = WIFSIGNALED(waitStatus);
  ending.code = wasSignalled ? WTERMSIG(waitStatus) : WEXITSTATUS(waitStatus);
  ending.kind = wasSignalled ? exceeded.value_or(Ending::Kind::Signal)
                             : status.ending.load();
  if (ending.returned())
    ending.code = status.returnCode;
  else if (isProgram && ending.kind == Ending::Kind::Quit)
    ending = classifyExit(ending.code);
  if (isProgram && ending.returned() && ending.code != 0 &&
      relay.hasFatalError())
    ending.kind = Ending::Kind::FatalError;
  ending.frames = relay.findTopFrames();
  bool repeatsOneLine = relay.countRepeatedLines() == 1;
  if (ending.returned())
    relay.finish();
  else
    ending.lastWords = relay.takeLastWords();
  if (ending.kind == Ending::Kind::Signal && ending.code == SIGABRT)
    for (auto [sign, kind] :
         {std::pair("LLVM ERROR", Ending::Kind::FatalError),
          std::pair("out of memory", Ending::Kind::OutOfMemory),
          std::pair("Assertion", Ending::Kind::Assertion)})
      if (StringRef(ending.lastWords).contains(sign))
        ending.kind = kind;
  ending.description = describe(ending, limits, exceeded.has_value());
  if (ending.repeatsItself && ending.kind == Ending::Kind::Timeout)
    ending.description = repeatsOneLine ? "kept printing the same line"
                                        : "kept printing the same lines";
  return ending;
}

IsolatedRun failedToStart() {
  return {{Ending::Kind::FatalError, errno, "could not be started",
           std::strerror(errno)},
          llvm::MemoryBuffer::getMemBuffer("")};
}

/// A file descriptor that closes itself.
struct Descriptor {
  explicit Descriptor(int number = -1) : number(number) {}
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor() { reset(); }
  void reset() {
    if (number >= 0)
      close(std::exchange(number, -1));
  }
  int number;
};

/// Has the kernel kill a process group as soon as this is destroyed, or this
/// process ends in any way: the end of a pipe that closes first signals the
/// owner of the other.
struct Leash {
  explicit Leash(pid_t group) {
    int numbers[2];
    if (pipe2(numbers, O_CLOEXEC) != 0)
      return;
    for (auto [end, number] : llvm::zip(ends, numbers)) {
      end.number = number;
      fcntl(number, F_SETOWN, -group);
      fcntl(number, F_SETSIG, SIGKILL);
      fcntl(number, F_SETFL, O_ASYNC);
    }
  }
  Descriptor ends[2]{Descriptor(), Descriptor()};
};

/// While SIGCHLD is ignored, the kernel discards how a child ended.
struct ChildWatch {
  ChildWatch() {
    sigaction(SIGCHLD, nullptr, &previous);
    if (previous.sa_handler == SIG_IGN)
      signal(SIGCHLD, SIG_DFL);
  }
  ChildWatch(const ChildWatch &) = delete;
  ChildWatch &operator=(const ChildWatch &) = delete;
  ~ChildWatch() {
    if (previous.sa_handler == SIG_IGN)
      sigaction(SIGCHLD, &previous, nullptr);
  }
  struct sigaction previous{};
};

} // namespace

uint64_t defaultMemoryLimit() {
  uint64_t bytes =
      static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  static const uint64_t allowed = cgroupMemoryLimit("/proc/self");
  return (std::min(bytes, allowed) >> 20) / 4 * 3;
}

std::shared_ptr<void> allocateShared(size_t size) {
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    llvm::report_bad_alloc_error("cannot map shared memory");
  return {memory, [size](void *start) { munmap(start, size); }};
}

void restartClock() {
  if (self.status)
    self.status->clockStart = Clock::now().time_since_epoch().count();
}

void limitProcessorTime(double seconds) {
  if (!self.status)
    return;
  auto micros = static_cast<int64_t>(seconds * 1e6);
  itimerval timer{{0, 0}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

ClockPause::ClockPause() {
  if (self.status)
    ++self.status->pauses;
}

ClockPause::~ClockPause() {
  restartClock();
  if (self.status)
    --self.status->pauses;
}

void leaveChild(int code) {
  self.reply->flush();
  // Such as a limit on the size of files. A part must not pass for the whole.
  if (std::error_code error = self.reply->error())
    llvm::report_fatal_error("cannot hand over the result: " +
                             Twine(error.message()));
  llvm::outs().flush();
  std::fflush(nullptr);
  self.status->returnCode = code;
  self.status->ending = Ending::Kind::Returned;
  _exit(code);
}

static IsolatedRun spawn(MLIRContext *context, Echo echo,
                         const Supervision &how,
                         function_ref<int(raw_ostream &reply)> body) {
  std::shared_ptr<Status> status = makeShared<Status>();
  status->clockStart = Clock::now().time_since_epoch().count();
  Descriptor reply(memfd_create("guard-reply", MFD_CLOEXEC));
  int ends[2];
  if (reply.number < 0 || pipe2(ends, O_CLOEXEC) != 0)
    return failedToStart();
  Descriptor errorsIn(ends[0]);
  Descriptor errorsOut(ends[1]);

  // The child must not inherit unwritten output. It does inherit the answer on
  // colours, which its own standard error, a pipe, would not give.
  llvm::outs().flush();
  std::fflush(nullptr);
  llvm::errs().has_colors();
  ChildWatch watch;
  pid_t parent = getpid();
  pid_t child = fork();
  if (child < 0)
    return failedToStart();
  // On both sides, since either may come first.
  if (how.isProgram)
    setpgid(child, 0);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(1);
    dup2(errorsOut.number, STDERR_FILENO);
    if (echo == Echo::No)
      dup2(errorsOut.number, STDOUT_FILENO);
    errorsIn.reset();
    errorsOut.reset();
    llvm::raw_fd_ostream stream(reply.number, /*shouldClose=*/false);
    self = {status.get(), &stream, 0};
    installChildHandlers();
    renewThreadPool(context);
    leaveChild(body(stream));
  }

  errorsOut.reset();
  std::optional<Leash> leash;
  if (how.isProgram)
    leash.emplace(child);
  // A program with no time limit of its own runs on its caller's clock.
  std::optional<ClockPause> pause;
  if (!how.isProgram || how.limits.seconds > 0)
    pause.emplace();
  IsolatedRun run{supervise(child, errorsIn.number, *status, how), nullptr};

  auto written = llvm::MemoryBuffer::getOpenFileSlice(
      reply.number, "reply", lseek(reply.number, 0, SEEK_END), /*Offset=*/0);
  // No answer must not pass for an empty one.
  if (!written && run.ending.returned())
    run.ending = {Ending::Kind::FatalError, written.getError().value(),
                  "gave a result that could not be read",
                  written.getError().message()};
  run.reply =
      written ? std::move(*written) : llvm::MemoryBuffer::getMemBuffer("");
  return run;
}

IsolatedRun runIsolated(MLIRContext *context, Limits limits, Echo echo,
                        function_ref<int(raw_ostream &reply)> body) {
  return spawn(context, echo,
               {limits, echo == Echo::Yes ? llvm::errs() : llvm::nulls()},
               body);
}

Ending runProgram(const std::vector<std::string> &command, int input,
                  size_t maxRepeats, Limits limits, Echo echo,
                  raw_ostream &errors, const std::string &scratchFolder,
                  int output) {
  auto become = [&](raw_ostream &) -> int {
    std::vector<char *> words;
    words.reserve(command.size() + 1);
    for (const std::string &word : command)
      words.push_back(const_cast<char *>(word.c_str()));
    words.push_back(nullptr);
    if (input < 0)
      input = open("/dev/null", O_RDONLY);
    lseek(input, 0, SEEK_SET);
    dup2(input, STDIN_FILENO);
    if (output >= 0)
      dup2(output, STDOUT_FILENO);
    signal(SIGPIPE, SIG_DFL);
    // Naming the frames of a crash takes seconds.
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/0);
    if (!scratchFolder.empty())
      setenv("TMPDIR", scratchFolder.c_str(), /*overwrite=*/1);
    execv(words.front(), words.data());
    llvm::report_fatal_error(std::strerror(errno));
  };
  return spawn(nullptr, echo, {limits, errors, /*isProgram=*/true, maxRepeats},
               become)
      .ending;
}

} // namespace mlir::guard
