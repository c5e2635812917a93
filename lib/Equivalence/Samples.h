// Chooses the inputs that a function is tried on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_SAMPLES_H
#define GUARD_LIB_EQUIVALENCE_SAMPLES_H

#include "FunctionSummary.h"
#include "Semantics/Evaluator.h"

namespace mlir::guard::eval {

/// An input, and what the function gave for it.
struct Sample {
  std::vector<Array> inputs;
  Outcome outcome;
  Surroundings surroundings = {};
  /// It is made to overflow an accumulator that is too narrow.
  bool seeksOverflow = false;

  bool hasEmptyInput() const {
    return llvm::any_of(inputs, [](const Array &a) { return a.size() == 0; });
  }
};

struct SamplePlan {
  TypeRange arguments;
  const FunctionSummary &function;
  uint64_t seed = 0;
  /// How many sets of values are tried at the first shapes that work.
  unsigned count = 0;
  /// For the inputs of one sample.
  int64_t maxCells = 0;
  /// Making an input is work too.
  uint64_t maxWork = 0;
  std::optional<double> witness;
  /// Each of a function's many pieces gets less than the whole would.
  bool isPiece = false;
};

/// Runs the function on a sample's input, with at most that much work.
using RunSample = function_ref<Outcome(const Sample &, uint64_t)>;

/// Searches for shapes and indices that `run` accepts, and tries values of
/// every style with them; then tries other indices, and dynamic extents from 0
/// to more than a tile. Gives the samples that returned, or else one that says
/// why none did.
std::vector<Sample> searchSamples(const SamplePlan &plan, RunSample run);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_SAMPLES_H
