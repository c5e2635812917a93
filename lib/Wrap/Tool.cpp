// A program that is built on MlirOptMain, and the user's command for it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tool.h"

#include "Process/Launcher.h"
#include "Process/MemoryFile.h"
#include "Process/MutedErrors.h"
#include "Process/Output.h"
#include "Process/Program.h"
#include "Support/Lexing.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

namespace mlir::guard::wrap {

Words inGenericForm(Words arguments) {
  arguments.insert(arguments.end(),
                   {"--mlir-print-op-generic", "--mlir-print-debuginfo"});
  return arguments;
}

static StringRef nameOfOption(StringRef argument) {
  return argument.ltrim('-').split('=').first;
}

/// Options are indented by 2, passes by 6, and their own options by more.
void Tool::readHelp(StringRef help) {
  for (StringRef line : llvm::split(help, '\n')) {
    StringRef rest = line.ltrim(' ');
    size_t indent = line.size() - rest.size();
    if (!rest.starts_with("-") || (indent != 2 && indent != 6))
      continue;
    StringRef option = rest.ltrim('-').take_until(
        [](char character) { return StringRef("=[ ").contains(character); });
    rest = rest.ltrim('-').drop_front(option.size());
    Kind &kind = options.try_emplace(option, Kind::Pass).first->second;
    // One whose value is optional may be listed both ways, and is a flag.
    if (indent == 2 && kind != Kind::Flag)
      kind = rest.starts_with("=<") || rest.starts_with(" <") ? Kind::TakesValue
                                                              : Kind::Flag;
    if (StringRef other = rest.split("- Alias for --").second; !other.empty())
      aliases[option] = other.trim();
  }
}

void Tool::sortOption(StringRef option, StringRef value, std::string whole) {
  auto isAbout = [&](std::initializer_list<StringRef> prefixes) {
    return llvm::any_of(
        prefixes, [&](StringRef start) { return option.starts_with(start); });
  };
  if (option == "split-input-file")
    splitMarker = value.empty() ? StringRef(kDefaultMarker) : value;
  else if (option == "output-split-marker")
    outputMarker = value;
  else if (option == "pass-pipeline" || option == "run-reproducer" ||
           options.lookup(option) == Kind::Pass)
    passes.push_back(std::move(whole));
  else if (isAbout({"emit-bytecode", "elide-resource", "mlir-elide-",
                    "mlir-pretty-debuginfo", "mlir-print-",
                    "mlir-use-nameloc"}))
    printing.push_back(std::move(whole));
  // These would report on each of Guard's own runs, or write a file again.
  else if (!isAbout({"dump-pass-pipeline", "log-actions", "mlir-generate-repro",
                     "mlir-pass-pipeline-", "mlir-pass-statistics",
                     "mlir-timing", "profile-actions", "remarks-output-file",
                     "verify-diagnostics"}))
    setup.push_back(std::move(whole));
}

void Tool::sort(ArrayRef<std::string> arguments) {
  bool hasOnlyFiles = false, hasInput = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    if (argument == "--" && !std::exchange(hasOnlyFiles, true))
      continue;
    if (hasOnlyFiles || argument == "-" || !argument.starts_with("-")) {
      // The tool says what it thinks of a second file.
      if (std::exchange(hasInput, true))
        given.push_back(argument.str());
      else
        inputPath = argument;
      continue;
    }
    StringRef option = nameOfOption(argument);
    if (auto alias = aliases.find(option); alias != aliases.end())
      option = alias->second;
    StringRef value = argument.split('=').second;
    bool isApart = !argument.contains('=') && i + 1 < arguments.size() &&
                   options.lookup(option) == Kind::TakesValue;
    if (isApart)
      value = arguments[++i];
    if (option == "o" && !value.empty()) {
      outputPath = value;
      continue;
    }
    given.push_back(argument.str());
    if (isApart)
      given.push_back(value.str());
    sortOption(option, value,
               ("--" + option + (value.empty() ? "" : "=") + value).str());
  }
}

Ending Tool::askForHelp(const std::string &program, std::string &help) const {
  constexpr double kSecondsForHelp = 20;
  llvm::raw_string_ostream os(help);
  return runProgram({program, "--help-hidden"}, MemoryFile().descriptor,
                    maxRepeats, {kSecondsForHelp, limits.megabytes}, Echo::No,
                    os);
}

void Tool::prepareForManyRuns() {
  if (std::exchange(isPrepared, true))
    return;
  if (std::string help; isCommand && askForHelp(path, help).returned())
    readHelp(help);
  // Only such a program is known to wait for its input.
  if (has("mlir-print-op-generic"))
    directPath = findLaunchedProgram(path);
}

llvm::Error Tool::askForOptions(ArrayRef<std::string> arguments,
                                StringRef cacheFolder) {
  std::string cache;
  if (llvm::sys::fs::file_status status;
      !cacheFolder.empty() && !llvm::sys::fs::status(path, status))
    cache = llvm::formatv(
        "{0}/{1:x-16}.help", cacheFolder,
        llvm::xxh3_64bits(
            llvm::formatv("{0} {1}", path, status.getLastModificationTime())
                .str()));
  if (auto kept = llvm::MemoryBuffer::getFile(cache)) {
    readHelp((*kept)->getBuffer());
    // A library of the program may have been built anew.
    if (llvm::all_of(arguments, [&](StringRef argument) {
          return !argument.starts_with("-") || nameOfOption(argument).empty() ||
                 has(nameOfOption(argument));
        }))
      return llvm::Error::success();
    options.clear();
  }

  std::string help;
  Ending ending = askForHelp(path, help);
  readHelp(help);
  if (!has("pass-pipeline") || !has("mlir-print-op-generic"))
    return makeError(
        "'" + printable(name, 4096) + "' is not a tool like mlir-opt: " +
        (ending.returned()
             ? "its --help-hidden lists no --pass-pipeline"
             : "asked for --help-hidden, it " + ending.description + " " +
                   printable(ending.lastWords)));
  if (!cache.empty())
    llvm::consumeError(writeOutput(cache, StringRef(help)));
  return llvm::Error::success();
}

llvm::Expected<Tool> Tool::find(ArrayRef<std::string> command, Limits limits) {
  if (command.empty())
    return makeError("name the tool and its arguments after --");
  Tool tool;
  tool.name = command.front();
  tool.limits = limits;
  std::string shown = "'" + printable(tool.name, 4096) + "'";
  if (!tool.name.empty())
    if (auto found = llvm::sys::findProgramByName(tool.name))
      tool.path = tool.directPath = *found;
  if (!llvm::sys::fs::can_execute(tool.path))
    return makeError("cannot find the program " + shown +
                     "; give its path, or put it on PATH");
  return tool;
}

llvm::Expected<Tool> Tool::open(ArrayRef<std::string> command, Limits limits,
                                StringRef cacheFolder) {
  llvm::Expected<Tool> tool = find(command, limits);
  if (!tool)
    return tool;
  llvm::BumpPtrAllocator allocator;
  SmallVector<const char *> words;
  for (const std::string &word : command.drop_front())
    words.push_back(word.c_str());
  if (llvm::Error error = llvm::cl::ExpansionContext(
                              allocator, llvm::cl::TokenizeGNUCommandLine)
                              .expandResponseFiles(words))
    return error;
  Words arguments(words.begin(), words.end());
  if (llvm::Error error = tool->askForOptions(arguments, cacheFolder))
    return error;
  tool->sort(arguments);
  return tool;
}

Tool Tool::with(ArrayRef<std::string> arguments) const {
  Tool longer = *this;
  longer.sort(arguments);
  return longer;
}

bool Tool::isGiven(StringRef option) const {
  return llvm::any_of(given, [&](StringRef argument) {
    return argument.starts_with("-") && nameOfOption(argument) == option;
  });
}

bool Tool::readsNoInput() const {
  return llvm::any_of(
      std::initializer_list<StringRef>{"h", "help", "help-hidden", "help-list",
                                       "help-list-hidden", "list-passes",
                                       "show-dialects", "version"},
      [&](StringRef option) { return isGiven(option); });
}

bool Tool::readsMlir() const {
  return run("\"builtin.module\"() ({\n^bb0:\n}) : () -> ()", {}, limits)
      .works();
}

Words Tool::listPasses() const {
  Words names;
  for (const auto &option : options)
    if (option.second == Kind::Pass)
      names.push_back(option.first().str());
  llvm::sort(names);
  return names;
}

Tool::Run Tool::launch(const std::string &program, Words arguments,
                       std::optional<StringRef> input, Limits limits, Echo echo,
                       raw_ostream &errors) const {
  MemoryFile copy(input.value_or("")), output;
  uint64_t size = input.value_or("").size();
  if (!input && llvm::sys::fs::file_size(inputPath, size))
    size = 0;
  // First, where no option that lacks its value can take them for that.
  if (!input)
    arguments.insert(arguments.begin(),
                     (StringRef(inputPath).starts_with("-") ? "./" : "") +
                         inputPath);
  bool isOneStream = echo == Echo::Yes && outputPath == "-";
  arguments.insert(arguments.begin(),
                   {program, "-o", isOneStream ? "-" : output.path()});
  Ending ending =
      runProgram(arguments, copy.descriptor, maxRepeats + size, limits, echo,
                 errors, {}, isOneStream ? output.descriptor : -1);
  return {ending, output.read()};
}

Tool::Run Tool::runAsGiven(std::optional<StringRef> input,
                           raw_ostream &errors) const {
  if (!isCommand)
    return launch(path, given, input, limits, Echo::Yes, errors);
  Words words = commandOn(inputPath);
  words.front() = path;
  uint64_t size = 0;
  if (llvm::sys::fs::file_size(inputPath, size))
    size = 0;
  // Its group of processes may not read from the terminal.
  return {runProgram(words, isatty(STDIN_FILENO) ? -1 : STDIN_FILENO,
                     maxRepeats + size, limits, Echo::Yes, errors),
          llvm::MemoryBuffer::getMemBuffer("")};
}

Tool::Run Tool::runForOutput(std::optional<StringRef> input) const {
  return launch(path, given, input, limits, Echo::No, llvm::nulls());
}

Words Tool::argumentsAsGiven() const {
  Words arguments = passes;
  if (!splitMarker.empty())
    arguments.push_back(splitMarker == kDefaultMarker
                            ? "--split-input-file"
                            : "--split-input-file=" + splitMarker);
  return arguments;
}

Tool::Run Tool::run(StringRef text, const Words &more, Limits limits,
                    raw_ostream &errors) const {
  if (isCommand)
    return runCommand(text, more, limits, errors);
  Words arguments = setup;
  for (const std::string &argument : more)
    if (!llvm::is_contained(setup, argument))
      arguments.push_back(argument);
  return launch(directPath, arguments, text, limits, Echo::No, errors);
}

Tool::Runs Tool::runOnEach(ArrayRef<InputChunk> chunks, Words more,
                           raw_ostream &errors) const {
  if (chunks.size() == 1) {
    Run one = run(chunks.front().padded(), more, limits, errors);
    return {one.ending,
            Words(one.ending.returned(), one.works() ? one.text().str() : "")};
  }
  // Nothing else goes between them, so a file's chunks keep their lines.
  std::string marker = splitMarker.empty() ? kDefaultMarker.str() : splitMarker;
  std::string text = chunks.front().padded();
  if (text.empty())
    text = " ";
  for (const InputChunk &chunk : chunks.drop_front())
    text += marker + chunk.text.str();
  more.push_back(marker == kDefaultMarker ? "--split-input-file"
                                          : "--split-input-file=" + marker);
  Run all = run(text, more, limits, errors);
  Words outputs;
  for (StringRef output : llvm::split(all.text(), kDefaultMarker))
    outputs.emplace_back(output.trim().empty() ? "" : output);
  if (!all.ending.returned() || outputs.size() != chunks.size())
    outputs.clear();
  return {all.ending, outputs};
}

std::vector<InputChunk> Tool::split(llvm::MemoryBufferRef input) const {
  if (splitMarker.empty() || input.getBufferSize() == 0)
    return {{input.getBuffer()}};
  // The splitter's warnings are the tool's to give.
  MutedErrors muted(/*isMuted=*/true);
  return splitIntoChunks(input, splitMarker);
}

std::vector<PassCall> Tool::dumpPipeline(StringRef text,
                                         Words arguments) const {
  std::string said;
  llvm::raw_string_ostream os(said);
  arguments.emplace_back("--dump-pass-pipeline");
  if (has("dump-pass-pipeline"))
    run(text, arguments, limits, os);
  StringRef rest = StringRef(said).split("Pass Manager with").second;
  rest = rest.split(':').second;
  size_t open = rest.find('(');
  return splitPipeline(
      rest.take_front(open == StringRef::npos ? 0 : endOfBrackets(rest, open)));
}

bool Tool::hasPassesOfItsOwn() const {
  if (!runsOwnPasses)
    runsOwnPasses = !dumpPipeline("", {}).empty();
  return *runsOwnPasses;
}

std::vector<PassCall> Tool::adoptRoot(std::vector<PassCall> calls) {
  for (PassCall &call : calls)
    if (!call.anchors.empty()) {
      root = call.anchors.front();
      call.anchors.erase(call.anchors.begin());
    }
  return calls;
}

std::vector<PassCall> Tool::findNamedPasses() {
  std::vector<PassCall> named;
  for (StringRef argument : passes) {
    StringRef value = argument.split('=').second;
    if (StringRef option = nameOfOption(argument); option == "pass-pipeline") {
      named = adoptRoot(splitPipeline(value));
    } else if (option != "run-reproducer") {
      named.push_back({option.str(), value.str(), {}});
      root.clear();
    }
  }
  return named;
}

std::vector<PassCall> Tool::findPasses(StringRef text) {
  // What the user wrote is shorter, and sure to parse. But it may name a whole
  // pipeline, and options do not always print as they parse.
  std::vector<PassCall> named = findNamedPasses();
  bool areFlags = root.empty();
  std::vector<PassCall> dumped =
      adoptRoot(dumpPipeline(isGiven("run-reproducer") ? text : "", passes));
  if ((areFlags || named.size() != dumped.size()) && !dumped.empty() &&
      run("", argumentsFor(dumped), limits).works())
    return dumped;
  return findNamedPasses();
}

std::string Tool::pipelineOf(ArrayRef<PassCall> calls) const {
  if (root.empty())
    return {};
  return root + "(" +
         llvm::join(llvm::map_range(calls, std::mem_fn(&PassCall::nested)),
                    ",") +
         ")";
}

Words Tool::argumentsFor(ArrayRef<PassCall> calls) const {
  if (!root.empty() && !calls.empty())
    return {"--pass-pipeline=" + pipelineOf(calls)};
  Words flags;
  for (const PassCall &call : calls)
    flags.push_back("--" + call.name + (call.options.empty() ? "" : "=") +
                    call.options);
  return flags;
}

} // namespace mlir::guard::wrap
