// Takes the checks in the IR as facts, for the ops that they dominate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Check/Contracts.h"

#include "Guard/Compat/GuardViews.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/RegionKindInterface.h"

namespace mlir::guard {

bool anyDominatingBlock(Block *block, function_ref<bool(Block *)> visit) {
  while (block && block->getParentOp() &&
         !mayBeGraphRegion(*block->getParent())) {
    if (visit(block) ||
        (!block->isEntryBlock() && visit(&block->getParent()->front())))
      return true;
    Operation *parent = block->getParentOp();
    if (parent->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
    block = parent->getBlock();
  }
  return false;
}

static bool dominates(Operation *check, Operation *op) {
  return op && anyDominatingBlock(op->getBlock(), [&](Block *block) {
           return block == check->getBlock();
         });
}

Value Contracts::sourceOf(Value value) const {
  // In a graph region an op may be its own operand.
  constexpr unsigned kMaxSteps = 8;
  for (unsigned i = 0; i < kMaxSteps; ++i)
    if (facts.kindOf(value.getDefiningOp()) == OpKind::GuardAfter)
      value = value.getDefiningOp()->getOperand(0);
    else
      break;
  return value;
}

Contracts::Subject Contracts::subjectOf(Value scalar) const {
  scalar = sourceOf(scalar);
  Operation *op = scalar.getDefiningOp();
  if (facts.kindOf(op) == OpKind::TensorDim)
    if (Int index = facts.elementsOf(op->getOperand(1)).splatInt();
        (index >= 0).holds() && (index <= INT32_MAX).holds())
      return {sourceOf(op->getOperand(0)), *index};
  return {scalar, kScalar};
}

Contracts::Bound Contracts::lookup(Subject subject) const {
  if (auto found = bounds.find(subject.first); found != bounds.end())
    if (Bound bound = found->second.lookup(subject.second); bound.check)
      return bound;
  return {subject.second == kScalar ? Interval() : Interval::ofExtents()};
}

Contracts::Bound Contracts::lookup(const Measure &measure) const {
  if (measure.kind == Measure::Kind::Extent)
    return lookup(Subject(sourceOf(measure.value), measure.index));
  if (measure.kind == Measure::Kind::Element)
    return lookup(subjectOf(measure.value));
  return {};
}

Interval Contracts::boundsOfScalar(Value scalar) const {
  Int known = facts.elementsOf(scalar).splatInt();
  return known.isKnown() ? Interval::of(*known)
                         : lookup(subjectOf(scalar)).range;
}

bool Contracts::anyIsBounded(ValueRange values) const {
  return llvm::any_of(values, [&](Value value) {
    return bounds.contains(subjectOf(value).first);
  });
}

Interval Contracts::boundsOf(Int value, unsigned depth) const {
  constexpr unsigned kMaxDepth = 16;
  const Term *term = value.getTerm();
  if (value.isKnown())
    return Interval::of(*value);
  if (!term || depth > kMaxDepth)
    return {};
  if (term->kind == Term::Kind::Named)
    return lookup(term->measure).range;
  return compute(term->kind, boundsOf(term->lhs, depth + 1),
                 boundsOf(term->rhs, depth + 1));
}

Operation *Contracts::findBehind(Int value) const {
  Operation *check = nullptr;
  if (!changes.empty())
    forEachTerm(value, [&](const Term &term) {
      if (!check)
        check = lookup(term.measure).check;
    });
  return check;
}

bool Contracts::refute(const Constraint &constraint) const {
  return (findBehind(constraint.actual) || findBehind(constraint.bound)) &&
         evaluate(constraint.relation, boundsOf(constraint.actual),
                  boundsOf(constraint.bound)) == Verdict::Violated;
}

void Contracts::narrow(Operation *check, Value scalar, Interval range) {
  Interval before = boundsOfScalar(scalar);
  range = range.intersect(before);
  if (range.isEmpty() ||
      (range.lowest == before.lowest && range.highest == before.highest))
    return;
  Subject subject = subjectOf(scalar);
  Change &change =
      changes.emplace_back(Change{check, subject, lookup(subject), {}});
  auto [source, dim] = subject;
  bounds[source][dim] = {range, check};
  if (!range.isPoint())
    return;

  auto edit = [&](Value value) -> ValueFacts & {
    change.facts.emplace_back(value, facts.edit(value));
    return facts.edit(value);
  };
  edit(scalar).elements = facts.keepSplat(range.lowest);
  if (Shape shape = facts.shapeOf(source);
      shape && static_cast<size_t>(dim) < shape->size()) {
    SmallVector<int64_t, 6> refined(*shape);
    refined[dim] = range.lowest;
    edit(source).shape = facts.keep<int64_t>(refined);
  }
}

void Contracts::assume(Operation *check, OpKind kind) {
  if (!dominates(check, check))
    return;
  for (auto [relation, actual, bound] : viewCheck(check, kind).conditions) {
    if (!bound)
      continue;
    narrow(check, actual, solve(relation, boundsOfScalar(bound)));
    narrow(check, bound, solve(*mirror(relation), boundsOfScalar(actual)));
  }
}

void Contracts::retract(Operation *op) {
  while (!changes.empty() && !dominates(changes.back().check, op)) {
    const Change &change = changes.back();
    for (const auto &[value, before] : change.facts)
      facts.edit(value) = before;
    bounds[change.subject.first][change.subject.second] = change.bound;
    changes.pop_back();
  }
}

} // namespace mlir::guard
