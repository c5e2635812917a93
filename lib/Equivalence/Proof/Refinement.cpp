// Decides, element by element, that the new function refines the old on one
// path.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Refinement.h"

#include "Semantics/Reals.h"

#include "llvm/ADT/SetOperations.h"

namespace mlir::guard::eval {

using O = Operator;

Refinement::Refinement(Path &path, std::vector<Term> oldTraps, Solver &solver,
                       uint64_t &solverSteps, Leeway leeway)
    : path(path), oldTraps(std::move(oldTraps)), solver(solver),
      solverSteps(solverSteps), leeway(leeway) {
  llvm::erase_if(this->oldTraps, [&](Term trap) {
    return !trapKeys.insert(trap.key()).second;
  });
}

/// The decisions of the path, and those traps that share an input with it.
std::vector<Term> Refinement::findAssumptions(Term condition) {
  constexpr size_t kMaxTraps = 32, kMaxIndexed = 1 << 12;
  std::vector<Term> assumptions;
  assumptions.reserve(path.decisions.size() + kMaxTraps + 1);
  for (auto [decided, holds] : path.decisions)
    assumptions.push_back(holds ? decided : terms.isFalse(decided));
  std::vector<Term> traps;
  if (oldTraps.size() <= kMaxTraps) {
    traps = oldTraps;
  } else {
    if (trapsByInput.empty())
      for (Term trap : ArrayRef(oldTraps).take_front(kMaxIndexed))
        for (Term input : findInputs(terms, trap))
          trapsByInput[input.key()].push_back(trap);
    for (Term input : findInputs(terms, condition))
      llvm::append_range(traps, trapsByInput.lookup(input.key()));
  }
  for (Term trap : ArrayRef(traps).take_front(kMaxTraps))
    assumptions.push_back(terms.isFalse(trap));
  return assumptions;
}

bool Refinement::excludes(Term condition) {
  if (condition == terms.truth(false))
    return true;
  hasAssumed = trapKeys.contains(condition.key());
  if (hasAssumed)
    return true;
  std::vector<Term> conditions = findAssumptions(condition);
  hasAssumed = !conditions.empty();
  conditions.push_back(condition);
  Solver::Answer answer = Solver::Answer::Unknown;
  if (!path.isLost &&
      llvm::all_of(conditions, [](Term term) { return bool(term); }))
    answer = solver.solve(terms, conditions, solverSteps, obstacle.model);
  obstacle.reason = answer == Solver::Answer::Possible
                        ? "its terms differ, though no input has shown it"
                        : "its terms differ, and the solver has given up";
  return answer == Solver::Answer::Impossible;
}

/// Whether each alternative of the first is one of the second.
bool Refinement::impliesPlainly(Term premise, Term conclusion) {
  // Each element of a running sum has a longer one than the last.
  constexpr size_t kMaxVisited = 1 << 22;
  auto alternatives = [&](Term root) {
    llvm::DenseSet<uint64_t> seen, found;
    for (SmallVector<Term> pending{root}; !pending.empty();) {
      Term term = pending.pop_back_val();
      ++visited;
      if (!terms.is(O::Or, term))
        found.insert(term.key());
      else if (seen.insert(term.key()).second)
        pending.append({terms.operand(term, 0), terms.operand(term, 1)});
    }
    return found;
  };
  return premise == terms.truth(false) || premise == conclusion ||
         (visited < kMaxVisited &&
          llvm::set_is_subset(alternatives(premise), alternatives(conclusion)));
}

bool Refinement::haveOneResidue(Term old, Term now) {
  if (!hasUsedReals && exact.areEqual(old, now))
    return true;
  bool areEqual = leeway.overTheReals && real.areEqual(old, now);
  hasUsedReals |= areEqual;
  return areEqual;
}

/// Any NaN is like any other.
Term Refinement::differ(Term a, Term b) {
  Term inBits = terms.isFalse(terms.make({O::Equal, 1}, a, b));
  if (terms.head(a).width != 0)
    return inBits;
  auto compare = [&](unsigned relations, Term x, Term y) {
    return terms.make({O::RealCompare, 1, 0, Sign::Signed, relations}, x, y);
  };
  Term inOrder = leeway.zerosAreEqual
                     ? compare(kLess | kGreater, a, b)
                     : terms.combine(O::And, inBits,
                                     compare(kLess | kEqual | kGreater, a, b));
  return terms.combine(O::Or, inOrder,
                       terms.combine(O::Xor, compare(kUnordered, a, a),
                                     compare(kUnordered, b, b)));
}

/// Whether the solver would see more in it than functions of floats.
static bool hasLogic(const Terms &terms, Term root) {
  llvm::DenseSet<uint32_t> seen;
  return !terms.walk(
      root, [&](Term term) { return seen.contains(term.node); },
      [&](Term term) {
        seen.insert(term.node);
        Head head = terms.head(term);
        return head.width == 0 &&
               (head.op < O::RealNeg || head.op > O::RealLeast);
      });
}

bool Refinement::refines(Guarded old, Guarded now) {
  if (old.poison == terms.truth(true))
    return true;
  bool isSame = old.value == now.value || haveOneResidue(old.value, now.value);
  Term isWorse = terms.combine(
      O::Or,
      impliesPlainly(now.poison, old.poison) ? terms.truth(false) : now.poison,
      isSame ? terms.truth(false) : differ(old.value, now.value));
  obstacle.reason = "its floats are computed in another way";
  if ((isSame || !path.decisions.empty() || hasLogic(terms, old.value) ||
       hasLogic(terms, now.value)) &&
      excludes(terms.combine(O::And, isWorse, terms.isFalse(old.poison))))
    return true;
  if (!isSame && !path.isLost)
    obstacle.support = findSupport(terms, old.value, now.value);
  return false;
}

bool Refinement::refines(const Format &format, Cell old, Cell now) {
  if (old.isUndefined())
    return true;
  if (old.isKnown() && now.isKnown() &&
      (format.isFloat()
           ? (old.real == now.real &&
              (leeway.zerosAreEqual || old.integer == now.integer)) ||
                 (std::isnan(old.real) && std::isnan(now.real))
           : format.toBits(old) == format.toBits(now)))
    return true;
  old = path.lift(old, format);
  now = path.lift(now, format);
  Guarded before = path.read(old), after = path.read(now);
  obstacle.reason = "an element cannot be put in terms";
  if (path.isLost)
    return false;
  hasMetInput |= terms.hasInputs(before.value);
  Term a = Term::ofKey(old.integer), b = Term::ofKey(now.integer);
  std::tuple pair(a.node, b.node,
                  terms.hasInputs(a) && terms.hasInputs(b) ? a.shift - b.shift
                                                           : 0);
  if (a == b || settled.contains(pair))
    return true;
  hasAssumed = false;
  if (!refines(before, after))
    return false;
  if (!hasAssumed)
    settled.insert(pair);
  return true;
}

bool Refinement::refines(const Array &old, const Array &now) {
  if (old.shape != now.shape || !old.format.storesLike(now.format))
    return excludes(terms.truth(true));
  return llvm::all_of_zip(old.cells(), now.cells(), [&](Cell a, Cell b) {
    return refines(old.format, a, b);
  });
}

} // namespace mlir::guard::eval
