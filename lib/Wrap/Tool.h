// A program that is built on MlirOptMain, and the user's command for it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_TOOL_H
#define GUARD_LIB_WRAP_TOOL_H

#include "Input/Chunks.h"
#include "Process/Isolation.h"
#include "Support/Pipeline.h"

#include "llvm/ADT/StringMap.h"

namespace mlir::guard::wrap {

using Words = std::vector<std::string>;

/// The arguments for IR that any release can read, with its locations.
Words inGenericForm(Words arguments = {});

class Tool {
public:
  /// Asks the program for its options, and sorts the arguments by them. The
  /// answer is kept in `cacheFolder`, if there is one, for the next time.
  static llvm::Expected<Tool> open(ArrayRef<std::string> command, Limits limits,
                                   StringRef cacheFolder = "");

  bool has(StringRef option) const { return options.contains(option); }
  bool isGiven(StringRef option) const;

  struct Run {
    bool works() const { return ending.returned() && ending.code == 0; }
    StringRef text() const { return output->getBuffer(); }

    Ending ending;
    std::unique_ptr<llvm::MemoryBuffer> output;
  };
  /// Runs the user's command, but keeps its output. `input` is what the command
  /// would have found on standard input, or in a pipe that it names.
  Run runAsGiven(std::optional<StringRef> input, raw_ostream &errors) const;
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

private:
  enum class Kind : uint8_t { Flag, TakesValue, Pass };

  /// With all their anchors.
  std::vector<PassCall> dumpPipeline(StringRef text, Words arguments) const;
  /// Takes the outermost anchor off each, as the `root`.
  std::vector<PassCall> adoptRoot(std::vector<PassCall> calls);
  llvm::Error askForOptions(ArrayRef<std::string> arguments,
                            StringRef cacheFolder);
  void readHelp(StringRef help);
  void sort(ArrayRef<std::string> arguments);
  void sortOption(StringRef option, StringRef value, std::string whole);
  Run launch(Words arguments, std::optional<StringRef> input, Limits limits,
             Echo echo, raw_ostream &errors) const;

  std::string path;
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
