// What one walk over a function tells the value check.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EVAL_SURVEY_H
#define GUARD_LIB_EVAL_SURVEY_H

#include "Guard/Eval/Array.h"

#include "mlir/IR/Operation.h"

namespace mlir::guard::eval {

struct Survey {
  explicit Survey(Operation *function);

  /// Equal for functions of one context that differ only in their locations.
  size_t fingerprint = 0;
  /// Whether its results also depend on callees or variables.
  bool usesOtherCode = false;
  bool holdsTosa = false;
  /// A TOSA op whose lowering is known to go wrong, or involved enough to.
  Operation *doubtfulOp = nullptr;
  /// Equal for functions that have the same such ops.
  size_t doubtfulOps = 0;
  /// Of its coarsest float type; 0 if it has none.
  double epsilon = 0;
  /// Each static extent in its types, once.
  Extents extents;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EVAL_SURVEY_H
