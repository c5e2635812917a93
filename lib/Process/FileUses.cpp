// Keeps a command from writing over a file that it reads or has written.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FileUses.h"

#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

#include <climits>
#include <unistd.h>

namespace mlir::guard {
namespace {

namespace fs = llvm::sys::fs;

/// A file, or a folder and the name that a new file will have in it.
using Identity = std::pair<fs::UniqueID, std::string>;

std::optional<Identity> identify(StringRef path, int stream) {
  fs::file_status status;
  std::error_code error =
      path == "-" ? fs::status(stream, status) : fs::status(path, status);
  if (!error && fs::is_regular_file(status))
    return Identity(status.getUniqueID(), "");
  // A loop of links has another error.
  if (path.empty() || error != std::errc::no_such_file_or_directory)
    return std::nullopt;
  std::string folder = llvm::sys::path::parent_path(path).str();
  folder = folder.empty() ? "./" : folder + "/";
  std::string target(PATH_MAX, '\0');
  if (ssize_t size = readlink(path.str().c_str(), target.data(), target.size());
      size > 0)
    return identify((target[0] == '/' ? "" : folder) + target.substr(0, size),
                    stream);
  if (fs::status(folder, status))
    return std::nullopt;
  return Identity(status.getUniqueID(), llvm::sys::path::filename(path));
}

/// The options of Guard and of mlir-opt's driver that name a file to write.
bool isOutputOption(StringRef option) {
  return llvm::is_contained<StringRef>(
      {"o", "diagnostics-file", "reproducer", "log-actions-to",
       "mlir-generate-reproducer", "mlir-pass-pipeline-crash-reproducer",
       "profile-actions-to", "remarks-output-file"},
      option);
}

std::string describeOutput(StringRef option, StringRef path) {
  if (path == "-")
    return "standard output";
  return (option == "o" ? "the output" : "the " + option.str()) + " '" +
         printable(path, 4096) + "'";
}

} // namespace

FileUses FileUses::ofCommandLine() {
  FileUses uses;
  auto line = llvm::MemoryBuffer::getFileAsStream("/proc/self/cmdline");
  if (!line)
    return uses;
  llvm::BumpPtrAllocator allocator;
  SmallVector<const char *> words;
  for (StringRef word : llvm::split((*line)->getBuffer(), '\0')) {
    words.push_back(llvm::StringSaver(allocator).save(word).begin());
    if (word.consume_front("@"))
      uses.addInput(word);
  }
  // Whoever parses the command line reports a response file that is wrong.
  llvm::consumeError(
      llvm::cl::ExpansionContext(allocator, llvm::cl::TokenizeGNUCommandLine)
          .expandResponseFiles(words));
  uses.addWords(words);
  return uses;
}

void FileUses::addWords(ArrayRef<const char *> words) {
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    auto [option, value] = word.ltrim('-').split('=');
    if (!word.starts_with("-")) {
      addInput(word);
      addPassOptions(word);
    } else if (word.contains('=')) {
      addOption(option, value);
    } else if (isOutputOption(option) && i + 1 < words.size()) {
      addOutput(option, words[++i]);
    }
  }
}

void FileUses::addOption(StringRef option, StringRef value) {
  if (isOutputOption(option))
    return addOutput(option, value);
  SmallVector<StringRef> paths{value};
  value.split(paths, ',');
  // A plain word, such as the name of a format, may name a report by chance.
  for (StringRef path : paths)
    if (path.find_first_of("./") != StringRef::npos)
      addInput(path);
  addPassOptions(value);
}

void FileUses::addPassOptions(StringRef text) {
  static const llvm::Regex pattern(
      R"(([a-z-]+)=("[^"]*"|'[^']*'|\{[^{}=]*\}|[^[:space:]{}]*))");
  for (SmallVector<StringRef, 3> parts; pattern.match(text, &parts);) {
    addOption(parts[1], parts[2].trim("\"'{}"));
    text = text.drop_front(parts[0].end() - text.begin());
  }
}

void FileUses::addOutput(StringRef option, StringRef path) {
  outputs.push_back({option.str(), path.str()});
}

llvm::Error FileUses::check(StringRef option) const {
  for (const Output &output : outputs) {
    std::optional<Identity> file = identify(output.path, STDOUT_FILENO);
    if (!file || (!option.empty() && output.option != option))
      continue;
    auto refuse = [&](const Twine &victim) {
      return makeError(describeOutput(output.option, output.path) +
                       " would overwrite " + victim + "; name another file");
    };
    bool exists = file->second.empty();
    bool isRewrite =
        output.option == "o" && file == identify(rewritable, STDIN_FILENO);
    for (const std::string &input : inputs)
      if (exists && !isRewrite && file == identify(input, STDIN_FILENO))
        return refuse(input == "-"
                          ? "the file on standard input"
                          : "the input '" + printable(input, 4096) + "'");
    // What goes to standard output comes one after the other.
    for (const Output &other : outputs)
      if (other.option != output.option &&
          (other.path != "-" || output.path != "-") &&
          file == identify(other.path, STDOUT_FILENO))
        return refuse(describeOutput(other.option, other.path));
  }
  return llvm::Error::success();
}

} // namespace mlir::guard
