// Chooses the inputs that a function is tried on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_SAMPLES_H
#define GUARD_LIB_EQUIVALENCE_SAMPLES_H

#include "Semantics/Evaluator.h"
#include "Semantics/Seeded.h"

namespace mlir::guard::eval {

/// An input, and what the function gave for it.
struct Sample {
  std::vector<Array> inputs;
  Outcome outcome;
  /// It is made to overflow an accumulator that is too narrow.
  bool seeksOverflow = false;

  bool hasEmptyInput() const {
    return llvm::any_of(inputs, [](const Array &a) { return a.size() == 0; });
  }
};

struct SamplePlan {
  TypeRange arguments;
  /// Sizes that a dynamic extent may have to match.
  ArrayRef<int64_t> likelyExtents;
  uint64_t seed = 0;
  /// How many sets of values are tried at the first shapes that work.
  unsigned count = 0;
  /// For the inputs of one sample.
  int64_t maxCells = 0;
  /// Making an input is work too.
  uint64_t maxWork = 0;
  std::optional<double> witness;
  /// Whether compiled code may go wrong on a large or a negative integer.
  bool restrictsIntegers = true;
  bool sumsHalvesInSingle = false;
};

/// Searches for shapes that `run` accepts, and tries values of every style on
/// them; then tries dynamic extents from 0 to more than a tile. Gives the
/// samples that returned, or else one that says why none did.
std::vector<Sample> searchSamples(const SamplePlan &plan,
                                  function_ref<Outcome(ArrayRef<Array>)> run);

/// The same inputs without a search, and with tame values only, for a function
/// in which undefined results cannot be detected. None has been run.
std::vector<Sample> guessSamples(const SamplePlan &plan);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_SAMPLES_H
