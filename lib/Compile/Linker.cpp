// The system's C compiler rather than its bare linker, because it knows where
// the C library and its own helper functions are.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Linker.h"

#include "Input/Input.h"
#include "Process/Output.h"
#include "Process/Program.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace mlir::guard {
namespace {

/// The archive of runtime/.
constexpr uint8_t kRuntime[] = {
#include "Runtime.inc"
};

using Command = std::vector<std::string>;

Command &ownLinker() {
  static Command command;
  return command;
}

} // namespace

void setOwnLinker(Command command) { ownLinker() = std::move(command); }

llvm::Expected<Linker> findLinker() {
  std::string chosen = llvm::sys::Process::GetEnv("CC").value_or("");
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(chosen, saver, words);
  if (words.empty() && !ownLinker().empty())
    return Linker{ownLinker(), /*isCompiler=*/false};
  std::vector<Command> candidates = {{"cc"}, {"gcc"}, {"clang"}};
  // A path may have spaces in it too.
  if (!words.empty())
    candidates = {{chosen}, Command(words.begin(), words.end())};
  for (Command &command : candidates)
    if (auto path = llvm::sys::findProgramByName(command.front());
        path && llvm::sys::fs::can_execute(*path)) {
      command.front() = *path;
      return Linker{command};
    }
  return makeError(
      "linking the model needs a C compiler, but " +
      (chosen.empty()
           ? "none of cc, gcc and clang is on PATH"
           : "CC is '" + printable(chosen) + "', which is not a program") +
      "; install one (on Debian: gcc and libc6-dev), or set CC to its path");
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
linkSharedObject(const Linker &linker, const std::string &object,
                 const std::string &folder) {
  std::string runtime = folder + "/runtime.a", result = folder + "/model.so";
  if (llvm::Error error =
          writeOutput(runtime, llvm::toStringRef(ArrayRef(kRuntime))))
    return error;
  // With `-z defs`, a missing function is an error now, not when it is called.
  // A build id would be a hash of all the weights.
  Command command = linker.command;
  StringRef flags =
      "-z,defs,-z,noexecstack,-Bsymbolic,-u,guardCall,--build-id=none";
  if (linker.isCompiler)
    command.push_back(("-Wl," + flags).str());
  else
    for (StringRef flag : llvm::split(flags, ','))
      command.push_back(flag.str());
  command.insert(command.end(), {"-shared", object, runtime, "-o", result});
  if (linker.isCompiler)
    command.insert(command.end(), {"-lm", "-pthread"});
  std::string said;
  llvm::raw_string_ostream os(said);
  Ending ending = runProgram(command, /*input=*/-1, /*maxRepeats=*/SIZE_MAX,
                             Limits(), Echo::No, os, folder);
  if (ending.returned() && ending.code == 0)
    return readFile(result);
  constexpr size_t kMaxShown = 1000;
  said += ending.lastWords;
  std::replace(said.begin(), said.end(), '\n', ' ');
  return makeError("'" + printable(command.front()) +
                   "' could not link the model (" +
                   (ending.returned() ? "status " + std::to_string(ending.code)
                                      : "it " + ending.description) +
                   "): " + printable(said, kMaxShown));
}

} // namespace mlir::guard
