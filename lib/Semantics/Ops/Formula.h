// Affine expressions, in a form that is quick to evaluate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPS_FORMULA_H
#define GUARD_LIB_SEMANTICS_OPS_FORMULA_H

#include "Semantics/Array.h"

#include "mlir/IR/AffineExpr.h"

namespace mlir::guard::eval {

class Formula {
public:
  /// The inputs will be that many dimensions, and then the symbols.
  Formula(AffineExpr expr, unsigned numDims);

  /// `Wrapped` after an overflow, and `BadOperand` for a divisor below 1.
  Cell evaluate(ArrayRef<int64_t> inputs) const;
  /// Whether it is a sum of multiples of its inputs, and a constant.
  bool isLinear() const { return linear; }

private:
  struct Node {
    AffineExprKind kind;
    /// A constant, or the position of an input.
    int64_t value;
  };

  /// In postfix order.
  SmallVector<Node, 3> nodes;
  bool linear;
};

SmallVector<Formula, 2> formulasOf(ArrayRef<AffineExpr> exprs,
                                   unsigned numDims);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPS_FORMULA_H
