// Run-time integers as formulas, so that equal ones are seen to be equal.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DIALECT_INSERTION_QUANTITY_H
#define GUARD_LIB_DIALECT_INSERTION_QUANTITY_H

#include "Check/Plan.h"
#include "Guard/Support/Interval.h"

#include <deque>

namespace mlir::guard {

struct Node;

/// `factor * node + offset`, or just `offset` where there is no node. This form
/// is what lets a dynamic batch size pass through reshapes as itself.
struct Quantity {
  static Quantity of(int64_t value) { return {nullptr, 0, value}; }

  bool isConstant() const { return !node; }
  bool isBareNode() const { return factor == 1 && offset == 0; }
  bool operator==(const Quantity &other) const {
    return node == other.node && factor == other.factor &&
           offset == other.offset;
  }

  Interval range() const;
  /// The bits that its magnitude is expected to need.
  unsigned bits() const;
  /// Whether computing it, or the last step of that, needs an overflow check.
  bool mayOverflow() const;
  bool lastStepMayOverflow() const;
  /// Whether it depends on more than shapes.
  bool readsValues() const;
  /// Whether it is `other`, or was broadcast from it.
  bool covers(const Quantity &other) const;

  const Node *node = nullptr;
  int64_t factor = 0, offset = 0;
};

/// A measure where `kind` is `Named`, and otherwise `lhs kind rhs`. Equal nodes
/// are one object.
struct Node {
  bool stepMayOverflow() const { return bits > kMaxBits; }
  static constexpr unsigned kMaxBits = 63;

  Term::Kind kind;
  Measure measure = {};
  Quantity lhs = {}, rhs = {};
  /// Higher than that of any node that it is made of.
  size_t id = 0;
  Interval range = {};
  unsigned bits = 0, depth = 0;
  bool readsValues = false, mayOverflow = false;
};

/// The quantities of one walk over the IR.
class Quantities {
public:
  /// Notes what the result of `op` is, if it is a rank or an extent.
  void observe(Operation *op, OpKind kind);
  /// From now on `copy` is measured by way of `original`.
  void alias(Value copy, Value original) {
    Value source = sourceOf(original);
    sources[copy] = source;
  }
  /// Translates the terms of `plan`, and notes the extents of its results.
  void adopt(const Plan &plan);

  /// `value` is available, and belongs to the plan that was adopted last.
  Quantity ofInt(Int value) const;
  Quantity ofScalar(Value scalar);
  Quantity ofExtent(Value tensor, int64_t dim);
  Quantity broadcast(Quantity lhs, Quantity rhs);

private:
  Value sourceOf(Value value) const;
  Quantity ofMeasure(Measure measure);
  Quantity ofTerm(const Term &term);
  Quantity add(Quantity lhs, Quantity rhs);
  Quantity subtract(Quantity lhs, Quantity rhs);
  Quantity multiply(Quantity lhs, Quantity rhs);
  Quantity divide(Quantity lhs, int64_t divisor);
  Quantity leaf(const Measure &measure);
  Quantity operation(Term::Kind kind, Quantity lhs, Quantity rhs);

  using Key = std::tuple<unsigned, const void *, int64_t, int64_t, const void *,
                         int64_t, int64_t>;
  Quantity unique(const Key &key, const Node &node);

  std::deque<Node> nodes;
  llvm::DenseMap<Key, const Node *> byKey;
  llvm::DenseMap<const Term *, Quantity> terms;
  llvm::DenseMap<Value, Value> sources;
  llvm::DenseMap<Value, Quantity> scalars;
  llvm::DenseMap<std::pair<Value, int64_t>, Quantity> extents;
};

} // namespace mlir::guard

#endif // GUARD_LIB_DIALECT_INSERTION_QUANTITY_H
