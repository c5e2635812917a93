// Builds linalg and scalar arithmetic beside one op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_LOWERING_LINALGBUILDER_H
#define GUARD_LIB_LOWERING_LINALGBUILDER_H

#include "Compat/Create.h"
#include "Rules/Repairs/Restatement.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {

class LinalgBuilder : public Restatement {
public:
  using Restatement::Restatement;
  /// From the elements of the inputs and outputs to those of the results.
  using Body = function_ref<SmallVector<Value>(ValueRange)>;

  template <typename Op, typename... Args>
  Value make(const Args &...args) {
    return builder.createOrFold<Op>(op->getLoc(), args...);
  }
  Value constant(TypedAttr value) { return make<arith::ConstantOp>(value); }
  Value integer(Type type, int64_t value);
  Value index(int64_t value) { return integer(builder.getIndexType(), value); }
  Value compare(arith::CmpIPredicate predicate, Value lhs, Value rhs) {
    return make<arith::CmpIOp>(predicate, lhs, rhs);
  }
  Value compare(arith::CmpFPredicate predicate, Value lhs, Value rhs) {
    return make<arith::CmpFOp>(predicate, lhs, rhs);
  }
  Value select(Value condition, Value ifTrue, Value ifFalse) {
    return make<arith::SelectOp>(condition, ifTrue, ifFalse);
  }
  /// Inside a body.
  Value loopIndex(int64_t loop);

  SmallVector<Value> extentsOf(Value tensor);
  Value empty(ValueRange extents, Type element);
  Value filled(ValueRange extents, Value element);

  /// A linalg.generic. The loops that the outputs lack are reductions.
  ValueRange loops(ValueRange inputs, ValueRange outputs,
                   ArrayRef<AffineMap> maps, Body body);
  /// `body` on each element of `input`.
  Value map(Value input, Type element, function_ref<Value(Value)> body);

  /// Replaces the op, casting to its declared type.
  bool finish(Value result);
};

} // namespace mlir::guard

#endif // GUARD_LIB_LOWERING_LINALGBUILDER_H
