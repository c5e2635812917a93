// What a repair builds with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_REPAIRS_RESTATEMENT_H
#define GUARD_LIB_RULES_REPAIRS_RESTATEMENT_H

#include "Compat/TosaBuilder.h"
#include "Guard/Compat/TosaViews.h"

namespace mlir::guard {

/// Adds ops beside one op, and gives them its location.
class Restatement : OpBuilder::Listener {
public:
  explicit Restatement(Operation *op)
      : op(op), kind(kindOf(op->getName())), builder(op, this),
        location(op->getLoc()) {}

  Value add(OpKind other, ValueRange operands, Type result) {
    return TosaOp(builder, other, operands).create(result)->getResult(0);
  }
  /// A constant of one element, with the rank of `like`, which must have one.
  Value splat(Attribute value, Value like);
  Value splat(int64_t value, Type element, Value like);

  /// These give `value` itself if it has the type. They add a tosa.cast, a
  /// tensor.cast, and a cast that keeps the bits.
  Value convert(Value value, Type element);
  Value castShape(Value value, Type type);
  Value reinterpret(Value value, Type element);

  /// A tensor of one element, at another rank.
  Value reshapeToOnes(Value value, int64_t rank);

  /// Gives `value` another type. Its users get what `restore` makes of it.
  void retype(Value value, Type type, function_ref<Value(Value)> restore);
  void replaceWith(Value value);

  Operation *op;
  const OpKind kind;
  OpBuilder builder;

private:
  void notifyOperationInserted(Operation *added,
                               OpBuilder::InsertPoint) override {
    added->setLoc(location);
  }

  Location location;
};

/// `type`, a tensor, with other elements.
Type withElement(Type type, Type element);
/// Null unless `value` is a tosa.const or tosa.const_shape.
Attribute payloadOf(Value value);
/// Nothing unless it is constant, and short.
std::optional<SmallVector<int64_t>> valuesOf(const Param &param);

} // namespace mlir::guard

#endif // GUARD_LIB_RULES_REPAIRS_RESTATEMENT_H
