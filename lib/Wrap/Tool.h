// A foreign program, and the user's command for it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_TOOL_H
#define GUARD_LIB_WRAP_TOOL_H

#include "Input/Chunks.h"
#include "Process/Isolation.h"
#include "Support/Pipeline.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

namespace mlir::guard::wrap {

using Words = std::vector<std::string>;

/// The arguments for IR that any release can read, with its locations.
Words inGenericForm(Words arguments = {});

class Tool {
public:
  /// For a program that is built on MlirOptMain. Asks it for its options, and
  /// sorts the arguments by them. The answer is kept in `cacheFolder`, if there
  /// is one, for the next time.
  static llvm::Expected<Tool> open(ArrayRef<std::string> command, Limits limits,
                                   StringRef cacheFolder = "");

  /// For any command that names the file `input`, such as a compiler's driver
  /// or a script. It takes no passes, and its output is its own affair.
  static llvm::Expected<Tool> openCommand(ArrayRef<std::string> command,
                                          StringRef input, Limits limits);
  /// The same tool with more arguments, such as passes.
  Tool with(ArrayRef<std::string> arguments) const;
  /// The user's command, on another file.
  Words commandOn(StringRef file) const;
  /// Worth it ahead of many runs. Asks a command for its options, and has all
  /// runs but the user's own go past a launcher.
  void prepareForManyRuns();

  /// Whether the command only asks about the program, as --version does.
  bool readsNoInput() const;
  /// Whether it takes MLIR for input. One may share the options, and take a
  /// source language.
  bool readsMlir() const;
  /// The passes and the pipelines that it lists, in the order of their names.
  Words listPasses() const;
  bool has(StringRef option) const { return options.contains(option); }
  bool isGiven(StringRef option) const;

  struct Run {
    bool works() const { return ending.returned() && ending.code == 0; }
    StringRef text() const { return output->getBuffer(); }

    Ending ending;
    std::unique_ptr<llvm::MemoryBuffer> output;
    /// What the program knew its input as.
    std::string inputName = kInputName.str();
  };
  /// Runs the user's command, but keeps its output. `input` is what the command
  /// would have found on standard input, or in a pipe that it names. Where the
  /// output is standard output, it has all else that went there, in its order.
  Run runAsGiven(std::optional<StringRef> input, raw_ostream &errors) const;
  /// The same in silence, and the output is only that of `-o`.
  Run runForOutput(std::optional<StringRef> input) const;
  /// The arguments that make it do what the user's command does to the IR.
  Words argumentsAsGiven() const;
  /// Runs it on `text`, with `setup` and `more` for arguments. Its locations
  /// then name `kInputName`.
  Run run(StringRef text, const Words &more, Limits limits,
          raw_ostream &errors = llvm::nulls()) const;
  static constexpr StringLiteral kInputName = "<stdin>";

  struct Runs {
    Ending ending;
    /// Empty for a chunk that the tool refuses. There are none if it died, or
    /// if they cannot be told apart.
    Words outputs;
  };
  /// The same for several texts, in one process.
  Runs runOnEach(ArrayRef<InputChunk> chunks, Words more,
                 raw_ostream &errors = llvm::nulls()) const;
  /// The parts of `input` that the user's command takes one by one.
  std::vector<InputChunk> split(llvm::MemoryBufferRef input) const;

  /// The passes as the command names them, which takes no run. One of them may
  /// be a whole pipeline.
  std::vector<PassCall> findNamedPasses();
  /// Finds the passes that the command runs on `text`.
  std::vector<PassCall> findPasses(StringRef text);
  /// Whether it runs passes even where the command names none, as a script may.
  bool hasPassesOfItsOwn() const;
  /// The arguments that run these passes.
  Words argumentsFor(ArrayRef<PassCall> calls) const;
  /// Empty if the tool cannot take these passes as a pipeline.
  std::string pipelineOf(ArrayRef<PassCall> calls) const;

  /// As the user wrote it.
  std::string name;
  std::string inputPath = "-", outputPath = "-";
  /// Plugins, and all else that any run needs.
  Words setup;
  /// How the result is written.
  Words printing;
  /// Empty unless the input is to be split.
  std::string splitMarker;
  std::string outputMarker = kDefaultMarker.str();
  static constexpr StringLiteral kDefaultMarker = "// -----";
  Limits limits;
  /// How often it may print the same lines in a row, and once more for each
  /// byte of input: a sound run may say the same of each op, but no more.
  size_t maxRepeats = 20000;
  /// Matches the message that is to count as a fault. May be null.
  std::shared_ptr<llvm::Regex> soughtError;
  /// Whether `openCommand` made it.
  bool isCommand = false;

private:
  enum class Kind : uint8_t { Flag, TakesValue, Pass };

  /// With all their anchors.
  std::vector<PassCall> dumpPipeline(StringRef text, Words arguments) const;
  /// Takes the outermost anchor off each, as the `root`.
  std::vector<PassCall> adoptRoot(std::vector<PassCall> calls);
  static llvm::Expected<Tool> find(ArrayRef<std::string> command,
                                   Limits limits);
  Ending askForHelp(const std::string &program, std::string &help) const;
  llvm::Error askForOptions(ArrayRef<std::string> arguments,
                            StringRef cacheFolder);
  void readHelp(StringRef help);
  void sort(ArrayRef<std::string> arguments);
  void sortOption(StringRef option, StringRef value, std::string whole);
  Run launch(const std::string &program, Words arguments,
             std::optional<StringRef> input, Limits limits, Echo echo,
             raw_ostream &errors) const;
  Run runCommand(StringRef text, const Words &more, Limits limits,
                 raw_ostream &errors) const;

  /// The second is for Guard's own runs.
  std::string path, directPath;
  bool isPrepared = false;
  llvm::StringMap<Kind> options;
  llvm::StringMap<std::string> aliases;
  /// All arguments but the input and the output, and those that name passes.
  Words given, passes;
  /// The op that a pipeline runs on; empty if passes are named by flags.
  std::string root = "builtin.module";
  mutable std::optional<bool> runsOwnPasses;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_TOOL_H
