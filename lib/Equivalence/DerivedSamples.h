// Inputs that are derived from the two programs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_DERIVEDSAMPLES_H
#define GUARD_LIB_EQUIVALENCE_DERIVEDSAMPLES_H

#include "Runner.h"

namespace mlir::guard::eval {

/// Makes samples like those of `reference`, and keeps the ones that the old
/// function returns on.
class DerivedSamples {
public:
  /// The numbers of both functions count. `maxWork` is for each kind of sample.
  DerivedSamples(const Runs &reference, const Runner &before,
                 const Runner &after, uint64_t seed, uint64_t maxWork);

  /// Extents and trip counts: all small ones, and those around the bounds.
  std::vector<Sample> varyExtents();
  /// Constants and their neighbours, related arguments, and rounding ties.
  std::vector<Sample> varyValues();
  /// Operands of which a dot product takes a single term.
  std::vector<Sample> isolateTerms();
  std::vector<Sample> replay(std::vector<Sample> inputs);

  uint64_t work = 0;

private:
  bool attempt(std::vector<Array> inputs, uint64_t limit);
  std::vector<Sample> take();

  const Runs &reference;
  const Runner &before, &after;
  const Sample &first;
  Random random;
  uint64_t maxWork, spent = 0;
  EvaluationOptions options;
  Evaluator evaluator;
  std::vector<Sample> samples;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_DERIVEDSAMPLES_H
