// The wording of a violated constraint.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Support/Constraint.h"

#include "llvm/Support/raw_ostream.h"

namespace mlir::guard {

static StringRef demandOf(Constraint::Relation relation) {
  switch (relation) {
  case Constraint::Relation::Equal:
    return "must be ";
  case Constraint::Relation::NotEqual:
    break;
  case Constraint::Relation::AtLeast:
    return "must be at least ";
  case Constraint::Relation::AtMost:
    return "must be at most ";
  case Constraint::Relation::Above:
    return "must be above ";
  case Constraint::Relation::Below:
    return "must be below ";
  case Constraint::Relation::EqualOrOne:
  case Constraint::Relation::Broadcastable:
    return "must be 1 or ";
  case Constraint::Relation::MultipleOf:
    return "must be a multiple of ";
  }
  return "";
}

static bool isComputed(Int value) {
  return value.getTerm() && value.getTerm()->kind != Term::Kind::Named;
}

std::string Constraint::describe(StringRef openActual,
                                 StringRef openBound) const {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (actual.overflowed() || bound.overflowed()) {
    Int culprit = actual.overflowed() ? actual : bound;
    os << formulaOf(culprit);
    if (isComputed(culprit))
      os << " = " << arithmeticOf(culprit);
    os << " overflows 64 bits";
    return text;
  }

  os << (actual.getTerm() ? formulaOf(actual) : "it") << " is ";
  auto show = [&](Int side, StringRef open) {
    if (!side.isKnown())
      os << open;
    else if (isComputed(side))
      os << arithmeticOf(side) << " = " << side;
    else
      os << side;
  };
  show(actual, openActual);
  if (relation == Relation::NotEqual)
    return text;
  os << ", but " << demandOf(relation);
  show(bound, openBound);
  if (bound.getTerm() && (!isComputed(bound) || !bound.isKnown()))
    os << " (" << formulaOf(bound) << ')';
  return text;
}

} // namespace mlir::guard
