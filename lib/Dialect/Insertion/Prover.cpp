// Decides which claims need no check of their own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Prover.h"

#include "Guard/Check/Contracts.h"

namespace mlir::guard {

using Relation = Constraint::Relation;

/// The range of `quantity` where none of `exemptions` holds. A size that is
/// exempt at 0 is at least 1.
static Interval rangeOutside(Quantity quantity, ArrayRef<Claim> exemptions) {
  if (quantity.isConstant())
    return quantity.range();
  Node node = *quantity.node;
  for (const auto &[relation, actual, bound] : exemptions)
    if (relation == Relation::Equal && actual.node == quantity.node &&
        actual.isBareNode() && bound == Quantity::of(node.range.lowest) &&
        !node.range.isPoint())
      ++node.range.lowest;
  quantity.node = &node;
  return quantity.range();
}

Verdict decide(const Claim &claim, ArrayRef<Claim> exemptions) {
  auto [relation, actual, bound] = claim;
  if (actual == bound)
    return Constraint{relation, 2, 2}.evaluate();
  switch (relation) {
  case Relation::Broadcastable:
    if (actual.covers(bound) || bound.covers(actual))
      return Verdict::Holds;
    break;
  case Relation::EqualOrOne:
    break;
  case Relation::MultipleOf:
    if (bound.isConstant() && multipleOf(actual.factor, bound.offset).holds() &&
        multipleOf(actual.offset, bound.offset).holds())
      return Verdict::Holds;
    break;
  default:
    if (actual.node == bound.node && actual.factor == bound.factor)
      return Constraint{relation, actual.offset, bound.offset}.evaluate();
  }
  return evaluate(relation, rangeOutside(actual, exemptions),
                  rangeOutside(bound, exemptions));
}

/// The claim with its constant on the right; nothing unless it has just one.
static std::optional<Claim> againstConstant(const Claim &claim) {
  if (claim.actual.isConstant() == claim.bound.isConstant())
    return std::nullopt;
  if (claim.bound.isConstant())
    return claim;
  if (std::optional<Relation> mirrored = mirror(claim.relation))
    return Claim{*mirrored, claim.bound, claim.actual};
  return std::nullopt;
}

/// What `factor * node` is compared with.
static Int scaledBound(const Claim &claim) {
  return Int(claim.bound.offset) - claim.actual.offset;
}

void EarlierChecks::add(const Claim &original, Value passed) {
  std::optional<Claim> claim = againstConstant(original);
  if (!claim || claim->actual.mayOverflow() || !scaledBound(*claim).isKnown())
    return;
  SmallVector<Bound, 2> &known = bounds[{
      passed.getParentBlock(), claim->actual.node, claim->actual.factor}];
  Interval range = solve(claim->relation, Interval::of(*scaledBound(*claim)));
  // The latest is asked first, so a looser one would never answer.
  llvm::erase_if(known, [&](const Bound &bound) {
    return bound.range.lowest <= range.lowest &&
           bound.range.highest >= range.highest;
  });
  known.push_back({range, passed});
}

Value EarlierChecks::findImplying(const Claim &original, Block *block) const {
  std::optional<Claim> claim = againstConstant(original);
  if (!claim || claim->actual.mayOverflow())
    return {};
  Value found;
  anyDominatingBlock(block, [&](Block *home) {
    auto entry = bounds.find({home, claim->actual.node, claim->actual.factor});
    if (entry == bounds.end())
      return false;
    for (const Bound &bound : llvm::reverse(entry->second)) {
      Interval range = compute(Term::Kind::Add, bound.range,
                               Interval::of(claim->actual.offset));
      if (evaluate(claim->relation, range, claim->bound.range()) ==
          Verdict::Holds) {
        found = bound.passed;
        return true;
      }
    }
    return false;
  });
  return found;
}

void EarlierChecks::add(const Condition &condition, Value passed) {
  auto [relation, actual, bound] = condition;
  Block *block = passed.getParentBlock();
  conditions.try_emplace({block, relation, actual, bound}, passed);
  if (std::optional<Relation> mirrored = mirror(relation))
    conditions.try_emplace({block, *mirrored, bound, actual}, passed);
  if (relation == Relation::Equal)
    add(Condition{Relation::Broadcastable, actual, bound}, passed);
}

Value EarlierChecks::findSame(const Condition &condition, Block *block) const {
  Value found;
  anyDominatingBlock(block, [&](Block *home) {
    found = conditions.lookup(
        {home, condition.relation, condition.actual, condition.bound});
    return found != nullptr;
  });
  return found;
}

} // namespace mlir::guard
