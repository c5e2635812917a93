// The fuzzer's source of choices.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_DICE_H
#define GUARD_LIB_FUZZ_DICE_H

#include "Semantics/Seeded.h"

namespace mlir::guard::fuzz {

/// The order in which arguments are evaluated differs between compilers. So
/// that a seed gives one program everywhere, no call may roll in two of its
/// arguments.
class Dice : public eval::Random {
public:
  using Random::Random;

  bool chance(int percent) { return between(0, 99) < percent; }
  /// From 0 to `count - 1`.
  int64_t below(size_t count) {
    return between(0, static_cast<int64_t>(count) - 1);
  }
  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return pick(ArrayRef<T>(choices));
  }
  template <typename Range>
  auto among(const Range &choices) {
    return *std::next(std::begin(choices), below(llvm::size(choices)));
  }
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_DICE_H
