// The part of `Tool` that is for any command. All that Guard knows of one is
// which of its words name the input.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Process/MemoryFile.h"
#include "Process/Output.h"
#include "Process/Program.h"
#include "Process/ScratchFolder.h"
#include "Support/Text.h"
#include "Tool.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlir::guard::wrap {

/// Where the name of `file` starts in `word`, which may be `--option=FILE`.
static size_t findFile(StringRef word, StringRef file) {
  for (size_t start : {size_t{0}, word.find('=') + 1})
    if (StringRef rest = word.substr(start);
        rest == file || llvm::sys::fs::equivalent(rest, file))
      return start;
  return StringRef::npos;
}

static bool isOutputOption(StringRef word) {
  return word == "-o" || word == "--o" || word == "--output";
}

/// Where the name of an output starts in the word of this number.
static size_t findOutput(ArrayRef<std::string> words, size_t number) {
  StringRef word = words[number];
  if (number > 0 && isOutputOption(words[number - 1]))
    return 0;
  return word.contains('=') && isOutputOption(word.split('=').first)
             ? word.find('=') + 1
             : StringRef::npos;
}

llvm::Expected<Tool> Tool::openCommand(ArrayRef<std::string> command,
                                       StringRef input, Limits limits) {
  llvm::Expected<Tool> tool = find(command, limits);
  if (!tool)
    return tool;
  tool->isCommand = true;
  tool->inputPath = input;
  tool->given = command.drop_front();
  // It would go wrong on whatever Guard tried in the file's place.
  if (tool->commandOn("") == tool->commandOn("-"))
    return makeError("--input: no argument of the command names '" +
                     printable(input, 4096) +
                     "', so Guard cannot give it another file");
  return tool;
}

Words Tool::commandOn(StringRef file) const {
  Words words{name};
  for (auto [number, word] : llvm::enumerate(given)) {
    size_t start = findFile(word, inputPath);
    bool isInput = start != StringRef::npos && file != inputPath &&
                   findOutput(given, number) == StringRef::npos;
    words.push_back(isInput ? word.substr(0, start) + file.str() : word);
  }
  return words;
}

Tool::Run Tool::runCommand(StringRef text, const Words &more, Limits limits,
                           raw_ostream &errors) const {
  Run run{{}, llvm::MemoryBuffer::getMemBuffer("")};
  auto runIn = [&](const std::string &folder) -> llvm::Error {
    // The command may go by the end of the name.
    run.inputName =
        folder + "/input" + llvm::sys::path::extension(inputPath).str();
    if (llvm::Error error = writeOutput(run.inputName, text))
      return error;
    Words words = commandOn(run.inputName);
    words.front() = directPath;
    // What the user's own run has written must stay.
    for (auto [number, word] : llvm::enumerate(words))
      if (size_t start = findOutput(words, number); start != StringRef::npos)
        word = (StringRef(word).take_front(start) + folder + "/output" +
                llvm::sys::path::extension(word))
                   .str();
    for (StringRef argument : more)
      if (has(argument.ltrim('-').split('=').first))
        words.insert(words.begin() + 1, argument.str());
    // What it makes must not pass for what it says.
    MemoryFile output;
    run.ending =
        runProgram(words, /*input=*/-1, maxRepeats + text.size(), limits,
                   Echo::No, errors, folder, output.descriptor);
    return llvm::Error::success();
  };
  if (llvm::Error error = withScratchFolder(runIn)) {
    errors << "error: " << llvm::toString(std::move(error)) << '\n';
    run.ending.code = 1;
  }
  return run;
}

} // namespace mlir::guard::wrap
