// Affine expressions, in a form that is quick to evaluate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Formula.h"

namespace mlir::guard::eval {

Formula::Formula(AffineExpr expr, unsigned numDims)
    : linear(expr.isPureAffine()) {
  expr.walk([&](AffineExpr node) {
    AffineExprKind kind = node.getKind();
    if (auto dim = dyn_cast<AffineDimExpr>(node))
      nodes.push_back({kind, dim.getPosition()});
    else if (auto symbol = dyn_cast<AffineSymbolExpr>(node))
      nodes.push_back({AffineExprKind::DimId, numDims + symbol.getPosition()});
    else if (auto constant = dyn_cast<AffineConstantExpr>(node))
      nodes.push_back({kind, constant.getValue()});
    else
      nodes.push_back({kind, 0});
    linear &= kind != AffineExprKind::Mod && kind != AffineExprKind::FloorDiv &&
              kind != AffineExprKind::CeilDiv;
  });
}

/// `divisor` is positive.
static int64_t divide(AffineExprKind kind, int64_t dividend, int64_t divisor) {
  int64_t rest = dividend % divisor;
  if (kind == AffineExprKind::Mod)
    return rest < 0 ? rest + divisor : rest;
  return (dividend / divisor) +
         (kind == AffineExprKind::CeilDiv ? int(rest > 0) : -int(rest < 0));
}

Cell Formula::evaluate(ArrayRef<int64_t> inputs) const {
  SmallVector<int64_t, 16> stack;
  bool overflows = false;
  for (auto [kind, value] : nodes) {
    if (kind == AffineExprKind::Constant) {
      stack.push_back(value);
    } else if (kind == AffineExprKind::DimId) {
      if (static_cast<size_t>(value) >= inputs.size())
        return Cell::lacking(Status::BadOperand);
      stack.push_back(inputs[value]);
    } else {
      int64_t right = stack.pop_back_val(), &left = stack.back();
      if (kind == AffineExprKind::Add)
        overflows |= __builtin_add_overflow(left, right, &left);
      else if (kind == AffineExprKind::Mul)
        overflows |= __builtin_mul_overflow(left, right, &left);
      else if (right >= 1)
        left = divide(kind, left, right);
      else
        return Cell::lacking(overflows ? Status::Wrapped : Status::BadOperand);
    }
  }
  Cell result = Cell::ofInteger(stack.back());
  result.status = overflows ? Status::Wrapped : Status::Known;
  return result;
}

SmallVector<Formula, 2> formulasOf(ArrayRef<AffineExpr> exprs,
                                   unsigned numDims) {
  SmallVector<Formula, 2> formulas;
  for (AffineExpr expr : exprs)
    formulas.emplace_back(expr, numDims);
  return formulas;
}

} // namespace mlir::guard::eval
