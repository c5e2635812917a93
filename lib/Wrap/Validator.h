// Checks that a foreign tool's passes keep the results of a program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_VALIDATOR_H
#define GUARD_LIB_WRAP_VALIDATOR_H

#include "Harness.h"

namespace mlir::guard::wrap {

class Validator {
public:
  explicit Validator(Harness &harness) : harness(harness) {}

  /// Compares the IR across each pass. Gives the first wrong result. `output`
  /// is what the user's own command made of `text`; if the passes do not
  /// account for it, it is compared as well.
  std::optional<PipelineFault>
  compareValues(StringRef text, ArrayRef<PassCall> passes,
                std::optional<StringRef> output = std::nullopt);
  Reader::Comparison compareEnds(StringRef input, StringRef output) const;
  /// Counts `ends`, and reports a difference as the doing of `what`.
  void record(const Reader::Comparison &ends, StringRef what);
  /// Reports the tally.
  void summarize();

  ValueTally tally;

private:
  bool accountsFor(StringRef text, StringRef first, StringRef last,
                   ArrayRef<PassCall> passes, StringRef output) const;

  Harness &harness;
  const Tool &tool = harness.tool;
  const Reader &reader = harness.reader;
  bool sawOps = false;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_VALIDATOR_H
