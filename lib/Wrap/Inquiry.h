// Finds the pass and the op behind a foreign tool's fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_INQUIRY_H
#define GUARD_LIB_WRAP_INQUIRY_H

#include "ToolRunner.h"

#include "Robust/Triage/Blame.h"

namespace mlir::guard::wrap {

/// Its findings have the locations that the tool gave, in `Tool::kInputName`.
class Inquiry {
public:
  /// `context` has no dialects, and allows ops that are not registered.
  Inquiry(Tool &tool, PassChecks &checks, const DialectRegistry &registry,
          MLIRContext &context)
      : reader{registry, checks, context}, tool(tool), checks(checks) {}

  /// `text` is one chunk of the input, on which `passes` show `fault`. Blames
  /// and reduces as the options say. With recovery, gives the output.
  std::optional<std::string> explain(StringRef text, ArrayRef<PassCall> passes,
                                     Fault fault);

  /// Applies the rules to the input.
  void checkRules(StringRef text);
  /// Compares the IR across each pass. Gives the first wrong result. `output`
  /// is what the user's own command made of `text`; if the passes do not
  /// account for it, it is compared as well.
  std::optional<Fault>
  compareValues(StringRef text, ArrayRef<PassCall> passes,
                std::optional<StringRef> output = std::nullopt);

  /// Runs `passes`, and prints as the user asked.
  Observer::Observation finish(StringRef text, ArrayRef<PassCall> passes) const;

  /// What the tool says of `text`, with a line where a location has only a
  /// name.
  std::string askWhyRefused(StringRef text, ArrayRef<PassCall> passes) const;

  std::vector<Finding> findings;
  ValueTally tally;
  bool readsBack = true;
  /// Whether `compareValues` has met any op.
  bool sawOps = false;
  /// Those that recovery may leave out unchecked.
  std::vector<std::string> optionalPasses;
  Reader reader;

private:
  /// The shortest run of passes that shows a fault, and the IR ahead of it.
  struct FailingRun {
    std::vector<PassCall> passes;
    /// How many passes of the whole pipeline lie behind it.
    size_t end = 0;
    std::string text;
    std::unique_ptr<ForeignModule> module;
    ProbeResult result;
  };

  std::string markLines(StringRef text) const;
  std::optional<std::string>
  stateAfter(StringRef text, ArrayRef<PassCall> passes, bool hasAliases) const;
  size_t countPassesToFault(StringRef text, ArrayRef<PassCall> passes,
                            const Observer &observer,
                            std::string &before) const;
  FailingRun findFailingRun(StringRef text, ArrayRef<PassCall> passes,
                            const Observer &observer);
  Finding describe(const ToolRunner &runner, const FailingRun &failing,
                   const ProbeResult &result, const Blame &blame);
  Finding describeUnblamed(StringRef text, ArrayRef<PassCall> passes,
                           const FailingRun &failing, const Fault &fault);
  std::string redact(StringRef text, const Observer &observer,
                     ArrayRef<PassCall> passes) const;
  Location wholeFile() const;
  bool accountsFor(StringRef text, StringRef first, StringRef last,
                   ArrayRef<PassCall> passes, StringRef output) const;
  Reader::Comparison compareEnds(StringRef input, StringRef output) const;
  void record(const Reader::Comparison &ends, StringRef what);
  bool checkRecovery(StringRef input, StringRef output, StringRef skipped);

  Tool &tool;
  PassChecks &checks;
  bool mayWriteReproducer = true;
  /// Set by `compareValues`: the passes across which the results differ.
  std::optional<std::pair<size_t, size_t>> differingPasses;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_INQUIRY_H
