// Has another program print a file as generic text.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Conversion.h"

#include "Input.h"
#include "Process/MemoryFile.h"
#include "Process/Program.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace mlir::guard {

/// The first of what a program has said, which is the cause.
static std::string firstWordsOf(StringRef said) {
  SmallVector<StringRef> lines;
  said.split(lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  const auto *error = llvm::find_if(
      lines, [](StringRef line) { return line.contains_insensitive("error"); });
  if (lines.empty())
    return "";
  return ": " + printable(error == lines.end() ? lines.front() : *error, 400);
}

static Converted convert(llvm::MemoryBufferRef file,
                         std::vector<std::string> command, Limits limits,
                         StringRef ifMissing, StringRef ifFailing) {
  StringRef path = file.getBufferIdentifier();
  std::string cannot = "cannot read " +
                       describeInput(path == "<stdin>" ? "-" : path) + ": '" +
                       printable(command.front(), 4096) + "' ";
  llvm::ErrorOr<std::string> program =
      command.front().empty()
          ? std::make_error_code(std::errc::invalid_argument)
          : llvm::sys::findProgramByName(command.front());
  if (!program || !llvm::sys::fs::can_execute(*program))
    return makeError(cannot + "is missing; " + ifMissing);
  command.front() = *program;

  // A stream is drained by now, and the program has other descriptors.
  bool isShared = llvm::sys::fs::is_regular_file(path) && path != "<stdin>" &&
                  !path.starts_with("/dev/") &&
                  !path.starts_with("/proc/self/");
  MemoryFile input(isShared ? "" : file.getBuffer()), output, chatter;
  lseek(input.descriptor, 0, SEEK_SET);
  bool looksLikeOption = path.starts_with("-") || path.starts_with("@");
  command.insert(command.end(),
                 {isShared ? ((looksLikeOption ? "./" : "") + path).str() : "-",
                  "--mlir-print-op-generic", "--mlir-print-debuginfo", "-o",
                  output.path()});
  std::string said;
  llvm::raw_string_ostream errors(said);
  Ending ending = runProgram(command, input.descriptor, /*maxRepeats=*/SIZE_MAX,
                             limits, Echo::No, errors, {}, chatter.descriptor);
  std::unique_ptr<llvm::MemoryBuffer> text = output.read();
  if (ending.returned() && ending.code == 0 && text->getBufferSize() != 0)
    return llvm::MemoryBuffer::getMemBufferCopy(text->getBuffer(),
                                                path + kConvertedSuffix);
  std::string how = !ending.returned() ? ending.description
                    : ending.code == 0 ? "wrote nothing"
                                       : "failed";
  said += "\n" + ending.lastWords + "\n" +
          chatter.read()->getBuffer().take_front(4096).str();
  return makeError(cannot + how + firstWordsOf(said) + "; " + ifFailing);
}

Converted printWithTool(llvm::MemoryBufferRef file,
                        std::vector<std::string> command, Limits limits) {
  return convert(file, std::move(command), limits,
                 "give --tool the path of a program like mlir-opt",
                 "give --tool the program of the project that wrote the file");
}

Converted translateTosa(llvm::MemoryBufferRef file, StringRef program,
                        Limits limits) {
  return convert(file, {program.str(), "--deserialize"}, limits,
                 "a .tosa file needs it, so run: pip install tosa-tools",
                 "export the model again, or install the tosa-tools of its "
                 "version of TOSA");
}

} // namespace mlir::guard
