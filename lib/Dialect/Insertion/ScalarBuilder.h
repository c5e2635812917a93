// Builds the arithmetic that checks need, without repeating any.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DIALECT_INSERTION_SCALARBUILDER_H
#define GUARD_LIB_DIALECT_INSERTION_SCALARBUILDER_H

#include "Compat/Create.h"
#include "Quantity.h"

namespace mlir::guard {

/// Marks the loops and slices that insertion has made. They are right by
/// construction, and a second run must not protect them in turn.
constexpr StringLiteral kHelperAttr = "guard.helper";

/// An index, and an i1 that tells whether it has overflowed; null if it cannot.
struct Computed {
  Value value, overflowed;
};

/// Gives an op that is already there rather than build an equal one. That keeps
/// the IR small, and makes a second insertion find the checks of the first.
/// It must be moved through the IR in order.
class ScalarBuilder {
public:
  explicit ScalarBuilder(MLIRContext *context)
      : builder(context), location(UnknownLoc::get(context)) {}

  void moveBefore(Operation *op, Location newLocation);
  /// Offers an op that the walk has passed for reuse.
  void remember(Operation *op);

  /// Builds an op with one result and no effects.
  template <typename Op, typename... Args>
  Value make(Args &&...args) {
    return reuse(create<Op>(builder, location, std::forward<Args>(args)...));
  }
  /// The result of `op`, which was just built, or of an equal op in its stead.
  Value reuse(Operation *op);

  Value constant(int64_t value);
  Value truth(bool value);
  Value extent(Value tensor, int64_t dim);
  /// Null stands for false.
  Value either(Value lhs, Value rhs);
  Value test(Constraint::Relation relation, Value actual, Value bound);
  Computed compute(Quantity quantity);

  OpBuilder builder;
  Location location;

private:
  Computed computeNode(const Node &node);
  Computed scale(Quantity quantity);
  Value measure(const Measure &measure);
  Value apply(Term::Kind kind, Value lhs, Value rhs);
  Value widen(Value value);
  Value unlessZero(Value overflowed, Computed factor);

  llvm::DenseMap<std::pair<Block *, uint64_t>, SmallVector<Operation *, 1>>
      reusable;
  /// At the current place.
  llvm::DenseMap<const Node *, Computed> computed;
};

/// Builds the loops that take a measure of all the elements of a tensor.
Value buildScan(ScalarBuilder &scalars, const Measure &measure);

} // namespace mlir::guard

#endif // GUARD_LIB_DIALECT_INSERTION_SCALARBUILDER_H
