// One way through a pair of functions whose inputs are terms.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Path.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::guard::eval {

/// In the place of an error. Code that knows nothing of terms passes on only
/// the status, and so cannot make one by accident.
constexpr float kHoldsTerm = -1;

Cell Path::cellOf(Term value) {
  isLost |= !value;
  Cell cell = Cell::ofInteger(static_cast<int64_t>(value.key()));
  cell.error = kHoldsTerm;
  cell.status = Status::Symbolic;
  return cell;
}

Cell Path::cellOf(Term value, Term poison) {
  return cellOf(poison == terms.truth(false)
                    ? value
                    : terms.make({Operator::Poisoned}, value, poison));
}

Guarded Path::read(Cell cell) {
  Term term = cell.isSymbolic() && cell.error == kHoldsTerm
                  ? Term::ofKey(cell.integer)
                  : Term();
  isLost |= !term;
  if (terms.is(Operator::Poisoned, term))
    return {terms.operand(term, 0), terms.operand(term, 1)};
  return {term, terms.truth(false)};
}

Cell Path::lift(Cell cell, const Format &format) {
  if (cell.isSymbolic())
    return cell;
  isLost |= cell.status == Status::Unstable;
  Cell number = cell.isKnown() ? cell : Cell();
  return cellOf(format.isFloat() ? terms.real(number.real)
                                 : terms.integer(format.width, number.integer),
                terms.truth(!cell.isKnown()));
}

void Path::fill(const Array &array, uint64_t source, bool mayBePoison) {
  Cell first = cellOf(
      terms.input(source, array.format.isFloat() ? 0 : array.format.width),
      mayBePoison ? terms.input(~source, 1) : terms.truth(false));
  auto term = Term::ofKey(first.integer);
  for (Cell &cell : array.cells()) {
    cell = cellOf(term);
    ++term.shift;
  }
}

void Path::trapIf(Term condition) {
  isLost |= !condition;
  if (condition != terms.truth(false))
    traps.push_back(condition);
}

Cell Path::decide(Cell cell, const Format &format, ArrayRef<int64_t> cases) {
  constexpr size_t kMaxDecisions = 24;
  auto [value, poison] = read(cell);
  trapIf(poison);
  for (int64_t number : cases) {
    Term condition = format.width == 1 && number == 1
                         ? value
                         : terms.make({Operator::Equal, 1}, value,
                                      terms.integer(format.width, number));
    auto taken = llvm::find_if(decisions, [&](const Decision &decision) {
      return decision.condition == condition;
    });
    if (condition == terms.truth(false) ||
        (taken != decisions.end() && !taken->holds))
      continue;
    if (taken == decisions.end() && condition != terms.truth(true)) {
      if (decisions.size() == kMaxDecisions)
        return cell;
      decisions.push_back({condition, true});
    }
    return format.wrap(number);
  }
  for (size_t other = 0; other <= cases.size(); ++other)
    if (llvm::none_of(cases, [&](int64_t number) {
          return format.asUnsigned(number) == format.asUnsigned(other);
        }))
      return format.wrap(other);
  // The cases cover all values, so no input takes this path.
  return format.wrap(cases.front());
}

bool Path::backtrack() {
  while (!decisions.empty() && !decisions.back().holds)
    decisions.pop_back();
  if (decisions.empty())
    return false;
  decisions.back().holds = false;
  return true;
}

} // namespace mlir::guard::eval
