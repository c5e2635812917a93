// Runs a foreign tool on one chunk of its input, and keeps what is found.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_HARNESS_H
#define GUARD_LIB_WRAP_HARNESS_H

#include "ToolRunner.h"

namespace mlir::guard::wrap {

/// A fault, and what is known of the passes behind it.
struct PipelineFault {
  Fault fault;
  /// The first of them, and one past the last.
  std::optional<std::pair<size_t, size_t>> passes = std::nullopt;
};

/// Its findings have the locations that the tool gave, in `Tool::kInputName`.
struct Harness {
  /// `context` has no dialects, and allows ops that are not registered.
  Harness(Tool &tool, const PassChecks &checks, const DialectRegistry &registry,
          MLIRContext &context)
      : tool(tool), checks(checks), reader(tool, registry, checks, context) {}

  /// Applies the rules to the input. `known` is its generic form, or empty.
  void checkRules(StringRef text, StringRef known);
  /// Runs `passes`, and prints as the user asked.
  Detector::Detection finish(StringRef text, ArrayRef<PassCall> passes) const;
  /// Runs `passes`, and prints in generic form.
  std::optional<std::string> stateAfter(StringRef text,
                                        ArrayRef<PassCall> passes) const;
  /// For a program that cannot be told to print `text`. Gives `take` what may
  /// be its generic form, the likeliest first, until that returns true.
  void guessGenericForm(StringRef text,
                        function_ref<bool(std::string)> take) const;
  /// What the tool says of `text`, with a line where a location has only a
  /// name.
  std::string askWhyRefused(StringRef text, ArrayRef<PassCall> passes) const;
  /// `text` with its lines in its locations, if the tool takes that.
  std::string markLines(StringRef text) const;
  Detector detectorFor(const Fault &fault) const {
    return {tool, reader, fault.finding.ruleClass, readsBack};
  }
  Location wholeFile() const;
  /// Gives the locations of `finding` the name that the user has for the input.
  void nameTheInput(Finding &finding, StringRef name) const;

  Tool &tool;
  const PassChecks &checks;
  Reader reader;
  bool readsBack = true;
  std::vector<Finding> findings;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_HARNESS_H
