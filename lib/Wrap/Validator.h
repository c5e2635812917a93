// Checks that a foreign tool's passes keep the results of a program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_VALIDATOR_H
#define GUARD_LIB_WRAP_VALIDATOR_H

#include "Harness.h"
#include "TraceCheck.h"

namespace mlir::guard::wrap {

/// What has become of one chunk.
struct Course {
  /// In generic form. Both are empty if the tool does not get through.
  std::string first, last;
  /// How the tool died. Empty if it did not.
  std::string death;
  TraceVerdict verdict;
};

class Validator {
public:
  explicit Validator(Harness &harness) : harness(harness) {}

  /// Compares the IR of each chunk across each pass. Counts nothing.
  std::vector<Course> follow(ArrayRef<InputChunk> given,
                             ArrayRef<PassCall> passes) const;
  /// Counts the `course` of `text`, and gives its first wrong result. `output`
  /// is what the user's own command made of `text`; if the passes do not
  /// account for it, the two ends are compared instead.
  std::optional<PipelineFault>
  judge(StringRef text, ArrayRef<PassCall> passes, const Course &course,
        std::optional<StringRef> output = std::nullopt);
  /// Whether `passes` make `outputs` of `chunks`, printed as the user asked.
  bool reproduces(ArrayRef<InputChunk> chunks, ArrayRef<PassCall> passes,
                  ArrayRef<StringRef> outputs) const;
  Reader::Comparison compareEnds(StringRef input, StringRef output) const;
  /// Counts `ends`, and reports a difference as the doing of `what`.
  void record(const Reader::Comparison &ends, StringRef what);
  /// Reports the tally.
  void summarize();

  ValueTally tally;
  /// The answer of `reproduces` for the whole input, which spares asking it of
  /// each chunk.
  bool isReproduced = false;

private:
  bool accountsFor(StringRef text, const Course &course,
                   ArrayRef<PassCall> passes, StringRef output) const;
  bool altersWhatItPrints(StringRef text, const Course &course) const;

  Harness &harness;
  const Tool &tool = harness.tool;
  const Reader &reader = harness.reader;
  bool sawOps = false;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_VALIDATOR_H
