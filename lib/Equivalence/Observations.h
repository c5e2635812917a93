// Sets what two runs show side by side.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_OBSERVATIONS_H
#define GUARD_LIB_EQUIVALENCE_OBSERVATIONS_H

#include "Runner.h"

namespace mlir::guard::eval {

/// One thing that both runs show.
struct Observation {
  std::string label;
  const Array *expected, *found;
  /// Of a result.
  std::optional<size_t> number = std::nullopt;
  /// Of an event.
  Operation *oldOp = nullptr, *newOp = nullptr;
};

/// A global that only one side has met holds on the other what it did at first.
/// Events are paired as far as they go.
std::vector<Observation> pairUp(const Runs &reference, const Outcome &expected,
                                const Outcome &found);

/// Another way in which the old function may rightly be run.
enum class Variant : uint8_t { OtherChoices, RandomNoise, BiasedNoise };

/// What the old function shows in each variant of one sample, run when asked
/// for.
class Variants {
public:
  Variants(const Runs &reference, const Runner &before, const Sample &sample,
           const Outcome &found)
      : reference(reference), before(before), sample(sample), found(found) {}

  /// By its position among the sample's observations. Null if the variant
  /// cannot be run, or takes another course.
  const Array *find(Variant variant, size_t position);

private:
  struct Run {
    Outcome outcome;
    std::vector<Observation> observations;
  };

  const Runs &reference;
  const Runner &before;
  const Sample &sample;
  const Outcome &found;
  std::array<std::optional<Run>, 3> runs;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_OBSERVATIONS_H
