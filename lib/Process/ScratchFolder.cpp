// A child of Guard's ends by SIGKILL and cannot tidy up. So another process
// does, which waits for a pipe to close.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ScratchFolder.h"

#include "Support/Text.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::guard {

namespace fs = llvm::sys::fs;

[[noreturn]] static void removeOnceClosed(int pipe, StringRef folder) {
  for (int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    signal(number, SIG_IGN);
  char byte = 0;
  llvm::sys::RetryAfterSignal(-1, read, pipe, &byte, 1);
  // A program that is being killed may still add a file.
  for (int tries = 0; tries < 100; ++tries) {
    if (!fs::remove_directories(folder) && !fs::exists(folder))
      break;
    usleep(10000);
  }
  _exit(0);
}

llvm::Error
withScratchFolder(function_ref<llvm::Error(const std::string &folder)> use) {
  auto refuse = [](std::error_code error) {
    return makeError("cannot make a folder under TMPDIR: " + error.message());
  };
  SmallString<128> folder;
  fs::createUniquePath("guard-%%%%%%%%%%%%%%%%", folder, /*MakeAbsolute=*/true);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return refuse(llvm::errnoAsErrorCode());
  pid_t remover = fork();
  if (remover == 0) {
    close(ends[1]);
    removeOnceClosed(ends[0], folder);
  }
  std::error_code error = llvm::errnoAsErrorCode();
  if (remover > 0) {
    // What kills this process's group must spare it.
    setpgid(remover, remover);
    error =
        fs::create_directory(folder, /*IgnoreExisting=*/false, fs::owner_all);
    if (error)
      kill(remover, SIGKILL);
  }
  llvm::Error result = error ? refuse(error) : use(folder.str().str());
  close(ends[0]);
  close(ends[1]);
  if (remover > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, remover, nullptr, 0);
  return result;
}

} // namespace mlir::guard
