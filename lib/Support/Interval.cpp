// Ranges of 64-bit integers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Support/Interval.h"

#include "llvm/ADT/APInt.h"

namespace mlir::guard {

using Relation = Constraint::Relation;

std::string Interval::str() const {
  if (isPoint())
    return std::to_string(lowest);
  if (highest == INT64_MAX)
    return "at least " + std::to_string(lowest);
  if (lowest == INT64_MIN)
    return "at most " + std::to_string(highest);
  return "from " + std::to_string(lowest) + " to " + std::to_string(highest);
}

static int64_t saturate(Term::Kind kind, int64_t lhs, int64_t rhs) {
  APInt a(64, lhs, /*isSigned=*/true);
  APInt b(64, rhs, /*isSigned=*/true);
  switch (kind) {
  case Term::Kind::Add:
    return a.sadd_sat(b).getSExtValue();
  case Term::Kind::Sub:
    return a.ssub_sat(b).getSExtValue();
  case Term::Kind::Mul:
    return a.smul_sat(b).getSExtValue();
  default:
    return *floorDiv(lhs, rhs);
  }
}

Interval compute(Term::Kind kind, Interval lhs, Interval rhs) {
  if (kind == Term::Kind::Broadcast)
    return {std::min(lhs.lowest, rhs.lowest),
            std::max(lhs.highest, rhs.highest)};
  if (kind == Term::Kind::FloorDiv && rhs.lowest <= 0)
    return {};
  // Each of these is at its extremes where its operands are.
  auto [lowest, highest] =
      std::minmax({saturate(kind, lhs.lowest, rhs.lowest),
                   saturate(kind, lhs.lowest, rhs.highest),
                   saturate(kind, lhs.highest, rhs.lowest),
                   saturate(kind, lhs.highest, rhs.highest)});
  return {lowest, highest};
}

static Verdict decide(bool holds, bool isViolated) {
  if (holds)
    return Verdict::Holds;
  return isViolated ? Verdict::Violated : Verdict::Unknown;
}

Verdict evaluate(Relation relation, Interval actual, Interval bound) {
  if (actual.isPoint() && bound.isPoint())
    return Constraint{relation, actual.lowest, bound.lowest}.evaluate();
  bool areApart = actual.intersect(bound).isEmpty();
  auto isOne = [](Interval side) { return side.isPoint() && side.lowest == 1; };
  switch (relation) {
  case Relation::Equal:
    return decide(false, areApart);
  case Relation::NotEqual:
    return decide(areApart, false);
  case Relation::AtLeast:
    return decide(actual.lowest >= bound.highest,
                  actual.highest < bound.lowest);
  case Relation::Above:
    return decide(actual.lowest > bound.highest,
                  actual.highest <= bound.lowest);
  case Relation::AtMost:
  case Relation::Below:
    return evaluate(*mirror(relation), /*actual=*/bound, /*bound=*/actual);
  case Relation::EqualOrOne:
    return decide(isOne(actual), areApart && !actual.contains(1));
  case Relation::Broadcastable:
    return decide(isOne(actual) || isOne(bound),
                  areApart && !actual.contains(1) && !bound.contains(1));
  case Relation::MultipleOf:
    return decide(isOne(bound) || (actual.isPoint() && actual.lowest == 0),
                  false);
  }
  return Verdict::Unknown;
}

Interval solve(Relation relation, Interval bound) {
  switch (relation) {
  case Relation::Equal:
    return bound;
  case Relation::AtLeast:
    return {bound.lowest, INT64_MAX};
  case Relation::AtMost:
    return {INT64_MIN, bound.highest};
  case Relation::Above:
    return {saturate(Term::Kind::Add, bound.lowest, 1), INT64_MAX};
  case Relation::Below:
    return {INT64_MIN, saturate(Term::Kind::Sub, bound.highest, 1)};
  default:
    return {};
  }
}

std::optional<Relation> mirror(Relation relation) {
  switch (relation) {
  case Relation::AtLeast:
    return Relation::AtMost;
  case Relation::AtMost:
    return Relation::AtLeast;
  case Relation::Above:
    return Relation::Below;
  case Relation::Below:
    return Relation::Above;
  case Relation::EqualOrOne:
  case Relation::MultipleOf:
    return std::nullopt;
  default:
    return relation;
  }
}

} // namespace mlir::guard
