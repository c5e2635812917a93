// Run-time integers as formulas, so that equal ones are seen to be equal.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Quantity.h"

#include "Guard/Check/Operands.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

/// Tensors lie in memory, so arithmetic on their extents overflows only by way
/// of a huge constant. This decides where to check for that, and proves
/// nothing.
constexpr unsigned kExtentBits = 32;
/// An extent that takes more steps to compute is read off its tensor instead.
constexpr unsigned kMaxDerivedDepth = 6;

static unsigned bitsOf(int64_t value) {
  return APInt(64, value, /*isSigned=*/true).getSignificantBits() - 1;
}

Interval Quantity::range() const {
  Interval scaled =
      node ? compute(Term::Kind::Mul, node->range, Interval::of(factor))
           : Interval::of(0);
  // A product that saturates may come back into range with the offset.
  Interval sum = compute(Term::Kind::Add, scaled, Interval::of(offset));
  return {scaled.lowest == INT64_MIN ? INT64_MIN : sum.lowest,
          scaled.highest == INT64_MAX ? INT64_MAX : sum.highest};
}

unsigned Quantity::bits() const {
  if (!node)
    return bitsOf(offset);
  unsigned scaled = node->bits + (factor == 1 ? 0 : bitsOf(factor) + 1);
  return offset == 0 ? scaled : std::max(scaled, bitsOf(offset)) + 1;
}

bool Quantity::lastStepMayOverflow() const {
  return node && !isBareNode() && bits() > Node::kMaxBits;
}

bool Quantity::mayOverflow() const {
  return node && (node->mayOverflow || lastStepMayOverflow());
}

bool Quantity::readsValues() const { return node && node->readsValues; }

bool Quantity::covers(const Quantity &other) const {
  return *this == other ||
         (isBareNode() && node->kind == Term::Kind::Broadcast &&
          (node->lhs.covers(other) || node->rhs.covers(other)));
}

Quantity Quantities::unique(const Key &key, const Node &node) {
  const Node *&found = byKey[key];
  if (!found) {
    nodes.push_back(node);
    nodes.back().id = nodes.size();
    found = &nodes.back();
  }
  return {found, 1, 0};
}

Quantity Quantities::leaf(const Measure &measure) {
  Node node{Term::Kind::Named, measure};
  node.readsValues = measure.readsElements();
  if (!node.readsValues) {
    node.range = Interval::ofExtents();
    node.bits = kExtentBits;
  } else if (measure.kind == Measure::Kind::Element) {
    auto [lowest, highest] = integerRange(getElementTypeOrSelf(measure.value));
    node.range = {*lowest, *highest};
    node.bits = bitsOf(*highest);
  } else {
    node.bits = Node::kMaxBits;
  }
  return unique({static_cast<unsigned>(node.kind),
                 measure.value.getAsOpaquePointer(),
                 static_cast<int64_t>(measure.kind), measure.index,
                 measure.partner.getAsOpaquePointer(), 0, 0},
                node);
}

Quantity Quantities::operation(Term::Kind kind, Quantity lhs, Quantity rhs) {
  Node node{kind, {}, lhs, rhs};
  node.range = compute(kind, lhs.range(), rhs.range());
  node.readsValues = lhs.readsValues() || rhs.readsValues();
  node.depth = 1 + std::max(lhs.node ? lhs.node->depth : 0,
                            rhs.node ? rhs.node->depth : 0);
  bool isOfExtents = !node.readsValues && lhs.node && rhs.node;
  node.bits = std::min(std::max(lhs.bits(), rhs.bits()), Node::kMaxBits);
  if (kind == Term::Kind::Mul && !isOfExtents)
    node.bits = lhs.bits() + rhs.bits() + 1;
  else if ((kind == Term::Kind::Add || kind == Term::Kind::Sub) &&
           (!isOfExtents || node.bits > kExtentBits))
    ++node.bits;
  node.bits = std::min(node.bits, Node::kMaxBits + 1);
  node.mayOverflow =
      node.stepMayOverflow() || lhs.mayOverflow() || rhs.mayOverflow();
  return unique({static_cast<unsigned>(kind), lhs.node, lhs.factor, lhs.offset,
                 rhs.node, rhs.factor, rhs.offset},
                node);
}

/// Nothing if a coefficient has overflowed.
static std::optional<Quantity> linear(const Node *node, Int factor,
                                      Int offset) {
  if (!factor.isKnown() || !offset.isKnown())
    return std::nullopt;
  return Quantity{factor.is(0) ? nullptr : node, *factor, *offset};
}

static bool shareNode(Quantity lhs, Quantity rhs) {
  return lhs.node == rhs.node || !lhs.node || !rhs.node;
}

Quantity Quantities::add(Quantity lhs, Quantity rhs) {
  if (shareNode(lhs, rhs))
    if (auto sum =
            linear(lhs.node ? lhs.node : rhs.node, Int(lhs.factor) + rhs.factor,
                   Int(lhs.offset) + rhs.offset))
      return *sum;
  return operation(Term::Kind::Add, lhs, rhs);
}

Quantity Quantities::subtract(Quantity lhs, Quantity rhs) {
  if (shareNode(lhs, rhs))
    if (auto difference =
            linear(lhs.node ? lhs.node : rhs.node, Int(lhs.factor) - rhs.factor,
                   Int(lhs.offset) - rhs.offset))
      return *difference;
  return operation(Term::Kind::Sub, lhs, rhs);
}

Quantity Quantities::multiply(Quantity lhs, Quantity rhs) {
  // One order for both, so that a count does not depend on that of its extents.
  if (!lhs.node || (rhs.node && rhs.node->id < lhs.node->id))
    std::swap(lhs, rhs);
  std::optional<Quantity> product;
  if (rhs.isConstant()) {
    product = linear(lhs.node, Int(lhs.factor) * rhs.offset,
                     Int(lhs.offset) * rhs.offset);
  } else if (lhs.offset == 0 && rhs.offset == 0) {
    Quantity nodes =
        operation(Term::Kind::Mul, {lhs.node, 1, 0}, {rhs.node, 1, 0});
    product = linear(nodes.node, Int(lhs.factor) * rhs.factor, 0);
  }
  return product ? *product : operation(Term::Kind::Mul, lhs, rhs);
}

Quantity Quantities::divide(Quantity lhs, int64_t divisor) {
  if (lhs.factor % divisor == 0)
    return {lhs.node, lhs.factor / divisor, *floorDiv(lhs.offset, divisor)};
  return operation(Term::Kind::FloorDiv, lhs, Quantity::of(divisor));
}

Quantity Quantities::broadcast(Quantity lhs, Quantity rhs) {
  if (lhs == Quantity::of(1) || rhs.covers(lhs))
    return rhs;
  if (rhs == Quantity::of(1) || lhs.covers(rhs) || lhs.isConstant())
    return lhs;
  return rhs.isConstant() ? rhs : operation(Term::Kind::Broadcast, lhs, rhs);
}

Value Quantities::sourceOf(Value value) const {
  Value source = value ? sources.lookup(value) : Value();
  return source ? source : value;
}

Quantity Quantities::ofExtent(Value tensor, int64_t dim) {
  tensor = sourceOf(tensor);
  if (Int extent =
          Tensor{{}, {}, declaredShapeOf(tensor.getType()), {}}.dim(dim);
      extent.isKnown())
    return Quantity::of(*extent);
  auto derived = extents.find({tensor, dim});
  return derived != extents.end() ? derived->second
                                  : leaf({Measure::Kind::Extent, tensor, dim});
}

Quantity Quantities::ofScalar(Value scalar) {
  scalar = sourceOf(scalar);
  if (std::optional<int64_t> constant = getConstantIntValue(scalar))
    return Quantity::of(*constant);
  auto derived = scalars.find(scalar);
  return derived != scalars.end() ? derived->second
                                  : leaf({Measure::Kind::Element, scalar});
}

Quantity Quantities::ofMeasure(Measure measure) {
  measure.value = sourceOf(measure.value);
  measure.partner = sourceOf(measure.partner);
  if (measure.kind == Measure::Kind::Extent)
    return ofExtent(measure.value, measure.index);
  if (measure.kind != Measure::Kind::Element)
    return leaf(measure);
  if (!isa<TensorType>(measure.value.getType()))
    return ofScalar(measure.value);
  Operation *source = measure.value.getDefiningOp();
  if (source && kindOf(source->getName()) == OpKind::TensorFromElements)
    return ofScalar(source->getOperand(measure.index));
  return leaf(measure);
}

Quantity Quantities::ofInt(Int value) const {
  return value.isKnown() ? Quantity::of(*value) : terms.at(value.getTerm());
}

Quantity Quantities::ofTerm(const Term &term) {
  switch (term.kind) {
  case Term::Kind::Named:
    return term.lhs.isAvailable() ? ofInt(term.lhs) : ofMeasure(term.measure);
  case Term::Kind::Add:
    return add(ofInt(term.lhs), ofInt(term.rhs));
  case Term::Kind::Sub:
    return subtract(ofInt(term.lhs), ofInt(term.rhs));
  case Term::Kind::Mul:
    return multiply(ofInt(term.lhs), ofInt(term.rhs));
  case Term::Kind::FloorDiv:
    return divide(ofInt(term.lhs), *term.rhs);
  case Term::Kind::Broadcast:
    return broadcast(ofInt(term.lhs), ofInt(term.rhs));
  }
  llvm_unreachable("every kind of term has a quantity");
}

void Quantities::adopt(const Plan &plan) {
  terms.clear();
  for (const Term *term : plan.trace.getMeasurableTerms()) {
    Quantity quantity = ofTerm(*term);
    terms[term] = quantity;
  }
  for (const Plan::ResultShape &shape : plan.results) {
    Shape declared = declaredShapeOf(shape.result.getType());
    for (auto [dim, extent] : llvm::enumerate(shape.extents)) {
      if (!extent.isAvailable() || (declared && dim < declared->size() &&
                                    !ShapedType::isDynamic((*declared)[dim])))
        continue;
      Quantity quantity = ofInt(extent);
      if (!quantity.readsValues() && !quantity.mayOverflow() &&
          (!quantity.node || quantity.node->depth <= kMaxDerivedDepth))
        extents[{shape.result, dim}] = quantity;
    }
  }
}

void Quantities::observe(Operation *op, OpKind kind) {
  std::optional<Quantity> result;
  if (kind == OpKind::TensorRank) {
    result = leaf({Measure::Kind::Rank, sourceOf(op->getOperand(0))});
  } else if (kind == OpKind::TensorDim) {
    Shape shape = declaredShapeOf(op->getOperand(0).getType());
    int64_t dim = getConstantIntValue(op->getOperand(1)).value_or(-1);
    if (dim >= 0 && (!shape || static_cast<size_t>(dim) < shape->size()))
      result = ofExtent(op->getOperand(0), dim);
  }
  if (result)
    scalars[op->getResult(0)] = *result;
}

} // namespace mlir::guard
