// Blames an op for a foreign tool's fault, and writes a reproducer.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_TRIAGE_H
#define GUARD_LIB_WRAP_TRIAGE_H

#include "Bisection.h"
#include "Robust/Triage/Blame.h"
#include "Validator.h"

namespace mlir::guard::wrap {

class Triage {
public:
  explicit Triage(Harness &harness) : harness(harness) {}

  /// `text` is one chunk of the input, on which `passes` show the fault.
  void explain(StringRef text, ArrayRef<PassCall> passes,
               const PipelineFault &known);
  /// The same, but gives the output that can be had without what causes it.
  /// `optionalPasses` may be left out unchecked.
  std::optional<std::string> recover(StringRef given, ArrayRef<PassCall> passes,
                                     PipelineFault known, Validator &validator,
                                     ArrayRef<std::string> optionalPasses);

private:
  void report(StringRef text, ArrayRef<PassCall> passes,
              const FailingRun &failing, const Fault &fault);
  Finding describe(const ToolRunner &runner, const FailingRun &failing,
                   const ProbeResult &result, const Blame &blame);
  /// Says whether the input or the pass is at fault.
  void attribute(Finding &finding, const FailingRun &failing,
                 const Blame &blame) const;
  Finding describeUnblamed(StringRef text, ArrayRef<PassCall> passes,
                           const FailingRun &failing, const Fault &fault);

  /// Whether a reproducer is asked for, and no finding has yet told of one.
  bool claimReproducer() const;

  Harness &harness;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_TRIAGE_H
