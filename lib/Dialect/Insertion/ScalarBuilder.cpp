// Builds the arithmetic that checks need, without repeating any.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ScalarBuilder.h"

#include "Guard/Check/Contracts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {

using Relation = Constraint::Relation;
using Predicate = arith::CmpIPredicate;

void ScalarBuilder::moveBefore(Operation *op, Location newLocation) {
  builder.setInsertionPoint(op);
  location = newLocation;
  computed.clear();
}

static uint64_t hashOf(Operation *op) {
  llvm::hash_code hash = OperationEquivalence::computeHash(
      op, OperationEquivalence::directHashValue,
      OperationEquivalence::ignoreHashValue,
      OperationEquivalence::IgnoreLocations);
  // Loops over tensors of one shape differ only in which they read.
  if (op->getNumRegions() != 0)
    op->walk([&](tensor::ExtractOp read) {
      hash = llvm::hash_combine(hash, read.getTensor());
    });
  return hash;
}

void ScalarBuilder::remember(Operation *op) {
  if (op->getNumResults() == 1 && op->getResult(0).getType().isIntOrIndex() &&
      (op->getNumRegions() == 0 || op->hasAttr(kHelperAttr)))
    reusable[{op->getBlock(), hashOf(op)}].push_back(op);
}

Value ScalarBuilder::reuse(Operation *op) {
  uint64_t hash = hashOf(op);
  Operation *earlier = nullptr;
  anyDominatingBlock(op->getBlock(), [&](Block *block) {
    for (Operation *candidate : reusable.lookup({block, hash}))
      if (!earlier && OperationEquivalence::isEquivalentTo(
                          candidate, op, OperationEquivalence::IgnoreLocations))
        earlier = candidate;
    return earlier != nullptr;
  });
  if (!earlier) {
    remember(op);
    return op->getResult(0);
  }
  op->erase();
  return earlier->getResult(0);
}

Value ScalarBuilder::constant(int64_t value) {
  return make<arith::ConstantOp>(builder.getIndexAttr(value));
}

Value ScalarBuilder::truth(bool value) {
  return make<arith::ConstantOp>(builder.getBoolAttr(value));
}

Value ScalarBuilder::extent(Value tensor, int64_t dim) {
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  if (type && !type.isDynamicDim(dim))
    return constant(type.getDimSize(dim));
  return make<tensor::DimOp>(tensor, constant(dim));
}

Value ScalarBuilder::either(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  return make<arith::OrIOp>(lhs, rhs);
}

Value ScalarBuilder::test(Relation relation, Value actual, Value bound) {
  auto compare = [&](Predicate predicate) {
    return make<arith::CmpIOp>(predicate, actual, bound);
  };
  auto equals = [&](Value value, int64_t number) {
    return test(Relation::Equal, value, constant(number));
  };
  switch (relation) {
  case Relation::Equal:
    return compare(Predicate::eq);
  case Relation::NotEqual:
    return compare(Predicate::ne);
  case Relation::AtLeast:
    return compare(Predicate::sge);
  case Relation::AtMost:
    return compare(Predicate::sle);
  case Relation::Above:
    return compare(Predicate::sgt);
  case Relation::Below:
    return compare(Predicate::slt);
  case Relation::EqualOrOne: {
    Value isEqual = compare(Predicate::eq);
    return either(isEqual, equals(actual, 1));
  }
  case Relation::Broadcastable: {
    Value fits = test(Relation::EqualOrOne, actual, bound);
    return either(fits, equals(bound, 1));
  }
  case Relation::MultipleOf:
    break;
  }
  if (getConstantIntValue(bound).value_or(0) > 0)
    return equals(make<arith::RemSIOp>(actual, bound), 0);
  // Neither 0 nor -1 may reach the division, which would trap.
  Value isZero = equals(bound, 0);
  Value isUnsafe = either(isZero, equals(bound, -1));
  Value divisor = make<arith::SelectOp>(isUnsafe, constant(1), bound);
  Value rest = make<arith::RemSIOp>(actual, divisor);
  return equals(make<arith::SelectOp>(isZero, actual, rest), 0);
}

Value ScalarBuilder::measure(const Measure &measure) {
  if (measure.kind == Measure::Kind::Rank)
    return make<tensor::RankOp>(measure.value);
  if (measure.kind == Measure::Kind::Extent)
    return extent(measure.value, measure.index);
  if (measure.kind != Measure::Kind::Element)
    return buildScan(*this, measure);

  Value element = measure.value;
  if (auto type = dyn_cast<RankedTensorType>(element.getType())) {
    SmallVector<Value> indices(type.getRank());
    int64_t rest = measure.index;
    for (int64_t dim = type.getRank(); dim-- > 0; rest /= type.getDimSize(dim))
      indices[dim] = constant(rest % type.getDimSize(dim));
    element = make<tensor::ExtractOp>(element, indices);
  }
  if (element.getType().isIndex())
    return element;
  return make<arith::IndexCastOp>(builder.getIndexType(), element);
}

Value ScalarBuilder::apply(Term::Kind kind, Value lhs, Value rhs) {
  switch (kind) {
  case Term::Kind::Add:
    return make<arith::AddIOp>(lhs, rhs);
  case Term::Kind::Sub:
    return make<arith::SubIOp>(lhs, rhs);
  case Term::Kind::Mul:
    return make<arith::MulIOp>(lhs, rhs);
  case Term::Kind::FloorDiv: {
    // Not arith.floordivsi, which a pipeline would have to expand.
    Value quotient = make<arith::DivSIOp>(lhs, rhs);
    Value rest = make<arith::RemSIOp>(lhs, rhs);
    Value wasRoundedUp = test(Relation::Below, rest, constant(0));
    Value lower = make<arith::SubIOp>(quotient, constant(1));
    return make<arith::SelectOp>(wasRoundedUp, lower, quotient);
  }
  default:
    return make<arith::SelectOp>(test(Relation::Equal, lhs, constant(1)), rhs,
                                 lhs);
  }
}

/// No single step on 64-bit integers overflows in this type.
Value ScalarBuilder::widen(Value value) {
  return make<arith::IndexCastOp>(builder.getIntegerType(128), value);
}

Value ScalarBuilder::unlessZero(Value overflowed, Computed factor) {
  Value isNotZero = test(Relation::NotEqual, factor.value, constant(0));
  return make<arith::AndIOp>(overflowed, either(factor.overflowed, isNotZero));
}

Computed ScalarBuilder::scale(Quantity quantity) {
  if (quantity.isConstant())
    return {constant(quantity.offset), {}};
  Computed node = computed.at(quantity.node);
  auto build = [&](function_ref<Value(Value)> convert) {
    Value value = convert(node.value);
    if (quantity.factor != 1)
      value = apply(Term::Kind::Mul, value, convert(constant(quantity.factor)));
    if (quantity.offset != 0)
      value = apply(Term::Kind::Add, value, convert(constant(quantity.offset)));
    return value;
  };
  Computed result{build([](Value value) { return value; }), node.overflowed};
  if (quantity.lastStepMayOverflow()) {
    Value exact = build([&](Value value) { return widen(value); });
    result.overflowed = either(
        node.overflowed, test(Relation::NotEqual, exact, widen(result.value)));
  }
  return result;
}

Computed ScalarBuilder::computeNode(const Node &node) {
  if (node.kind == Term::Kind::Named)
    return {measure(node.measure), {}};
  Computed lhs = scale(node.lhs);
  Computed rhs = scale(node.rhs);
  Computed result{apply(node.kind, lhs.value, rhs.value),
                  either(lhs.overflowed, rhs.overflowed)};
  // As for Int, 0 times anything is 0.
  if (node.kind == Term::Kind::Mul && result.overflowed)
    result.overflowed = unlessZero(unlessZero(result.overflowed, lhs), rhs);
  if (node.stepMayOverflow()) {
    Value wideLhs = widen(lhs.value);
    Value exact = apply(node.kind, wideLhs, widen(rhs.value));
    result.overflowed =
        either(result.overflowed,
               test(Relation::NotEqual, exact, widen(result.value)));
  }
  return result;
}

Computed ScalarBuilder::compute(Quantity quantity) {
  // Without recursion: the sum of a concat is as deep as it has inputs.
  SmallVector<const Node *> pending{quantity.node};
  SmallVector<const Node *> needed;
  while (!pending.empty()) {
    const Node *node = pending.pop_back_val();
    if (!node || !computed.try_emplace(node).second)
      continue;
    needed.push_back(node);
    pending.append({node->lhs.node, node->rhs.node});
  }
  llvm::sort(needed, [](auto *a, auto *b) { return a->id < b->id; });
  for (const Node *node : needed) {
    Computed result = computeNode(*node);
    computed[node] = result;
  }
  return scale(quantity);
}

} // namespace mlir::guard
