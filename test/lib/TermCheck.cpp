// Checks the solver's meaning of a function against the evaluator's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TermCheck.h"

#include "Equivalence/Proof/Query.h"
#include "Semantics/Evaluator.h"
#include "Semantics/Reals.h"
#include "Semantics/Terms/Path.h"

namespace mlir::guard::eval {

using O = Operator;

static std::vector<std::vector<Array>> listInputs(ArrayRef<Type> types) {
  constexpr unsigned kMaxBits = 9, kSamples = 32;
  unsigned bits = 0;
  for (Type type : types)
    bits += FlatType(type).format.width;
  Random random(/*seed=*/0);
  std::vector<std::vector<Array>> all(bits <= kMaxBits ? 1 << bits : kSamples);
  for (auto [number, inputs] : llvm::enumerate(all)) {
    uint64_t rest = number;
    for (Type type : types) {
      FlatType flat(type);
      inputs.push_back(seededArray(flat.format, *flat.shape,
                                   number % 2 ? Style::Edges : Style::Wide,
                                   random));
      if (bits <= kMaxBits)
        inputs.back()[0] = flat.format.fromBits(
            std::exchange(rest, rest >> flat.format.width));
    }
  }
  return all;
}

/// In every bit, but for those of a NaN.
static Term holds(Path &path, Term term, const Array &array) {
  if (array.format.isFloat() && std::isnan(array[0].real))
    return path.terms.make({O::RealCompare, 1, 0, Sign::Signed, kUnordered},
                           term, term);
  return path.terms.make({O::Equal, 1}, term,
                         path.read(path.lift(array[0], array.format)).value);
}

/// The condition under which `symbolic` does not give what `concrete` did.
static Term disagrees(Path &path, const Outcome &symbolic,
                      const Outcome &concrete) {
  Terms &terms = path.terms;
  Term wrong = terms.truth(false);
  for (Term trap : path.traps)
    wrong = terms.combine(O::Or, wrong, trap);
  if (!concrete.returned())
    return terms.isFalse(wrong);
  for (auto [term, number] : llvm::zip(symbolic.results, concrete.results)) {
    Guarded result = path.read(path.lift(term[0], term.format));
    if (number[0].isUndefined())
      wrong = terms.combine(O::Or, wrong, terms.isFalse(result.poison));
    else if (number[0].isKnown() && number[0].error == 0)
      wrong = terms.combine(
          O::Or, wrong,
          terms.combine(O::Or, result.poison,
                        terms.isFalse(holds(path, result.value, number))));
  }
  return wrong;
}

std::string checkTerms(FunctionOpInterface function, Solver &solver) {
  constexpr size_t kInputsPerQuery = 128;
  Path path(/*capacity=*/1 << 20);
  Terms &terms = path.terms;
  EvaluationOptions onNumbers, onTerms;
  // TOSA's poison may stand for a fault, which is no trap of the kernel's.
  onNumbers.isLenient = onTerms.isLenient = function->hasAttr("lenient");
  onTerms.path = &path;
  std::vector<std::vector<Array>> all = listInputs(function.getArgumentTypes());
  std::vector<Array> unknowns;
  for (auto [number, input] : llvm::enumerate(all.front()))
    path.fill(unknowns.emplace_back(Array::make(input.format, input.shape)),
              number);
  Outcome symbolic = evaluate(function, nullptr, unknowns, onTerms);
  Evaluator evaluator(function, nullptr, onNumbers);
  if (!symbolic.returned())
    return llvm::any_of(all,
                        [&](ArrayRef<Array> inputs) {
                          return evaluator.run(inputs).returned();
                        })
               ? "stops: " + symbolic.reason
               : "agrees";

  bool isLinear = function->hasAttr("linear");
  for (ArrayRef<std::vector<Array>> rest = all; !rest.empty();
       rest = rest.drop_front(std::min(kInputsPerQuery, rest.size()))) {
    Term anyWrong = terms.truth(false);
    for (ArrayRef<Array> inputs : rest.take_front(kInputsPerQuery)) {
      Term wrong = disagrees(path, symbolic, evaluator.run(inputs));
      for (auto [unknown, input] : llvm::zip(unknowns, inputs))
        wrong = terms.combine(O::And, wrong,
                              holds(path, path.read(unknown[0]).value, input));
      anyWrong = terms.combine(O::Or, anyWrong, wrong);
    }
    using Theory = Solver::Theory;
    Query query(terms, anyWrong);
    for (Theory theory : {Theory::Bits, Theory::Numbers}) {
      if (theory == Theory::Numbers && !isLinear)
        continue;
      uint64_t steps = 100'000'000;
      Assignment model;
      Solver::Answer answer =
          solver.solveAs(theory, query, anyWrong, steps, model);
      if (path.isLost || answer == Solver::Answer::Unknown)
        return "is undecided";
      if (answer != Solver::Answer::Possible)
        continue;
      std::string text = theory == Theory::Bits ? "disagrees in bits at"
                                                : "disagrees in numbers at";
      for (auto [input, value] : model)
        text += " " + std::to_string(value.integer);
      return text;
    }
  }
  return "agrees";
}

} // namespace mlir::guard::eval
