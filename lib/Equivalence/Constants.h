// What an op gives for constant operands: the right result of a fold.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_CONSTANTS_H
#define GUARD_LIB_EQUIVALENCE_CONSTANTS_H

#include "Semantics/Evaluator.h"

namespace mlir::guard::eval {

struct Constant {
  /// Of a splat, a single element at the same rank.
  Array array;
  Extents shape;
};

/// Constants of more elements are not evaluated, unless they are splats.
constexpr int64_t kMaxConstantCells = int64_t{1} << 24;

/// Each answer is empty if it cannot be had.
class ConstantEvaluator {
public:
  /// `type` is that of the value that `payload` stands for.
  std::optional<Constant> read(Attribute payload, Type type);
  SmallVector<Constant, 1> apply(Operation *op, ArrayRef<Constant> operands);
  /// `it is folded to 64 instead of 14400`; empty if the two agree.
  std::string findDifference(const Constant &right, const Constant &folded);

  /// Whether an answer was empty for its size alone.
  bool metTooLarge = false;

private:
  std::optional<Array> expand(const Constant &constant);

  /// Many ops may each take an element of one table.
  std::pair<Attribute, Type> lastLarge;
  std::optional<Constant> lastLargeValue;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_CONSTANTS_H
