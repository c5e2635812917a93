// What a proof covers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_PROOF_PROOF_H
#define GUARD_LIB_EQUIVALENCE_PROOF_PROOF_H

#include <cstdint>
#include <string>

namespace mlir::guard {

struct Proof {
  /// Each narrows it from "for all inputs".
  enum Limit : uint8_t {
    SampledShapes = 1,
    SampledIntegers = 2,
    OverTheReals = 4,
    NoOverlap = 8,
    OneVectorScale = 16,
  };

  /// `for all values, at sampled shapes, over the reals`
  static std::string describe(unsigned limits);

  unsigned limits = 0;
  /// The shapes and integers that were sampled; empty if there are none.
  std::string cases;
};

} // namespace mlir::guard

#endif // GUARD_LIB_EQUIVALENCE_PROOF_PROOF_H
