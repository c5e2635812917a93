// Finds the program behind a launcher by starting it. That program then waits
// for its input, so there is time to look at it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Launcher.h"

#include "Processes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <set>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::guard {

using llvm::StringRef;

static bool isPythonScript(const std::string &path) {
  constexpr size_t kHead = 256;
  auto head = llvm::MemoryBuffer::getFileSlice(path, kHead, /*Offset=*/0);
  // Where Python's path is long, a shell starts it from the second line.
  return head && (*head)->getBuffer().starts_with("#!") &&
         (*head)->getBuffer().contains("python");
}

static std::vector<std::string> readWords(pid_t process, StringRef file) {
  std::vector<std::string> words;
  if (auto text = llvm::MemoryBuffer::getFileAsStream(
          llvm::formatv("/proc/{0}/{1}", process, file)))
    for (StringRef word : llvm::split((*text)->getBuffer(), '\0'))
      if (!word.empty())
        words.push_back(word.str());
  return words;
}

/// Without what Python and the shell set by themselves.
static std::set<std::string> tellingPart(llvm::ArrayRef<std::string> all) {
  std::set<std::string> variables;
  for (StringRef variable : all)
    if (!llvm::is_contained<StringRef>({"LC_CTYPE", "_", "PWD", "SHLVL"},
                                       variable.split('=').first))
      variables.insert(variable.str());
  return variables;
}

static bool hasOwnSurroundings(pid_t process) {
  std::vector<std::string> own;
  for (char **variable = environ; *variable; ++variable)
    own.emplace_back(*variable);
  return tellingPart(readWords(process, "environ")) != tellingPart(own) ||
         !llvm::sys::fs::equivalent(llvm::formatv("/proc/{0}/cwd", process),
                                    ".");
}

/// Nothing while the launcher has started no program that is to read the input.
static std::optional<std::string> lookBehind(pid_t launcher,
                                             const std::string &path) {
  std::vector<pid_t> processes = childrenOf(launcher);
  processes.push_back(launcher);
  for (pid_t process : processes) {
    std::vector<std::string> words = readWords(process, "cmdline");
    if (!llvm::is_contained(words, "-") || llvm::is_contained(words, path))
      continue;
    bool isPlain = words.size() == 2 && !hasOwnSurroundings(process) &&
                   llvm::sys::fs::equivalent(
                       words.front(), llvm::formatv("/proc/{0}/exe", process));
    return isPlain ? words.front() : path;
  }
  return std::nullopt;
}

std::string findLaunchedProgram(const std::string &path) {
  constexpr unsigned kMicrosBetweenLooks = 10'000, kMaxLooks = 1000;
  int input[2];
  if (!isPythonScript(path) || pipe2(input, O_CLOEXEC) != 0)
    return path;
  std::string source = llvm::formatv("/proc/{0}/fd/{1}", getpid(), input[0]);
  pid_t launcher =
      llvm::sys::ExecuteNoWait(path, {path, "-"}, /*Env=*/std::nullopt,
                               {StringRef(source), StringRef(), StringRef()})
          .Pid;
  std::optional<std::string> found;
  bool isRunning = launcher > 0;
  for (unsigned looks = 0; isRunning && !found && looks < kMaxLooks; ++looks) {
    usleep(kMicrosBetweenLooks);
    found = lookBehind(launcher, path);
    isRunning = waitpid(launcher, nullptr, WNOHANG) == 0;
  }
  if (isRunning) {
    for (pid_t child : childrenOf(launcher))
      kill(child, SIGKILL);
    kill(launcher, SIGKILL);
    waitpid(launcher, nullptr, 0);
  }
  close(input[0]);
  close(input[1]);
  return found.value_or(path);
}

} // namespace mlir::guard
