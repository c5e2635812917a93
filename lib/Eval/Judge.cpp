// Decides whether a function gave what its reference gave.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Judge.h"

#include "Comparison.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard::eval {

namespace {

constexpr size_t kMaxInputsShown = 8;
constexpr int64_t kMaxValuesShown = 16;

std::string describeInput(size_t number, const Array &input) {
  std::string text =
      llvm::formatv("input #{0} has shape {1}", number, printList(input.shape));
  if (const auto *empty = llvm::find(input.shape, 0);
      empty != input.shape.end())
    return llvm::formatv("{0}: extent 0 in dimension {1}", text,
                         empty - input.shape.begin());
  return input.size() <= kMaxValuesShown
             ? text + " and values " + printCells(input)
             : text;
}

ValueVerdict different(const Trial &trial, std::string message) {
  ValueVerdict verdict{ValueVerdict::Kind::Different, std::move(message), {}};
  for (auto [number, input] : llvm::enumerate(trial.inputs))
    if (number < kMaxInputsShown || input.size() == 0)
      verdict.notes.push_back(describeInput(number, input));
  return verdict;
}

/// TOSA has no empty tensors. The values computed from them have only one
/// sensible answer, but whether an op accepts them at all is open.
bool excusesShapes(const Runs &reference, const Trial &trial) {
  return reference.comesFromTosa && trial.hasEmptyInput();
}

class Judge {
public:
  Judge(const Runs &reference, const Survey &before, const Runner &after)
      : reference(reference), before(before), after(after) {}

  /// Gives a verdict if this trial settles it.
  std::optional<ValueVerdict> weigh(const Trial &trial, const Outcome &actual) {
    if (actual.kind == Outcome::Kind::Undefined && !trial.outcome.mayFault &&
        !excusesShapes(reference, trial))
      return blame(different(trial, "the function no longer gives a result: " +
                                        actual.reason));
    if (!actual.returned()) {
      obstacle = actual.kind == Outcome::Kind::Undefined
                     ? "it is undefined for every input that was tried"
                     : actual.reason;
      return std::nullopt;
    }
    for (auto [number, expected, found] :
         llvm::enumerate(trial.outcome.results, actual.results))
      if (auto verdict = weighResult(trial, number, expected, found))
        return verdict;
    return std::nullopt;
  }

  ValueVerdict conclude() const {
    if (compared > 0 || (obstacle.empty() && skipped == 0))
      return {ValueVerdict::Kind::Same,
              "",
              {llvm::formatv("compared {0} of {1} elements over {2} input(s)",
                             compared, compared + skipped,
                             reference.trials.size())}};
    return notChecked(skipped == 0 ? obstacle
                                   : "every result is undefined or lost in "
                                     "rounding errors");
  }

private:
  std::optional<ValueVerdict> weighResult(const Trial &trial, size_t number,
                                          const Array &expected,
                                          const Array &found) {
    if (expected.shape != found.shape) {
      if (excusesShapes(reference, trial))
        return std::nullopt;
      return blame(different(
          trial, llvm::formatv("result #{0} differs in shape: expected {1}, "
                               "got {2}",
                               number, printList(expected.shape),
                               printList(found.shape))));
    }
    Comparison comparison = compareArrays(expected, found);
    compared += comparison.compared;
    skipped += comparison.skipped;
    if (comparison.mismatches == 0)
      return std::nullopt;

    // A value next to a threshold may fall either way, and nothing marks it.
    if (!reference.hasTrueErrors && before.epsilon > 0 &&
        !comparison.metUndefined &&
        comparison.mismatches * 100 < expected.size())
      return notChecked("a few elements differ, which rounding may explain");
    ValueVerdict verdict =
        different(trial, llvm::formatv("result #{0} differs {1}", number,
                                       comparison.difference));
    verdict.notes.push_back(llvm::formatv(
        "{0} of {1} elements differ", comparison.mismatches, expected.size()));
    if (!comparison.tolerance.empty())
      verdict.notes.push_back("the tolerance for this element is " +
                              comparison.tolerance);
    return blame(std::move(verdict));
  }

  /// Compiling TOSA uses upstream's lowering, whose faults are not the pass's.
  /// They cancel out only if both sides had the same ops lowered.
  ValueVerdict blame(ValueVerdict verdict) const {
    const Survey &now = after.getSurvey();
    size_t loweredBefore = reference.isCompiled ? before.doubtfulOps : 0;
    size_t loweredAfter = after.hasCompiled() ? now.doubtfulOps : 0;
    if (loweredBefore == loweredAfter)
      return verdict;
    verdict.notes.insert(verdict.notes.begin(), verdict.message);
    return notChecked(
        "the results differ, but lowering the remaining TOSA may be the cause",
        std::move(verdict.notes));
  }

  const Runs &reference;
  const Survey &before;
  const Runner &after;
  int64_t compared = 0, skipped = 0;
  std::string obstacle;
};

} // namespace

ValueVerdict judge(const Runs &reference, const Survey &before,
                   const Runner &after, ArrayRef<Outcome> outcomes) {
  Judge judge(reference, before, after);
  for (auto [trial, outcome] : llvm::zip(reference.trials, outcomes))
    if (std::optional<ValueVerdict> verdict = judge.weigh(trial, outcome))
      return *verdict;
  return judge.conclude();
}

std::optional<ValueVerdict> findMisfitResult(const Runs &reference,
                                             FunctionType signature) {
  // Compiled code does not notice every input that it has no meaning for.
  if (!reference.hasTrueErrors)
    return std::nullopt;
  for (const Trial &trial : reference.trials)
    for (auto [number, result, type] :
         llvm::enumerate(trial.outcome.results, signature.getResults()))
      if (!fitsType(result.shape, type) && !excusesShapes(reference, trial))
        return different(trial,
                         llvm::formatv("result #{0} has shape {1}, which does "
                                       "not fit its new type {2}",
                                       number, printList(result.shape), type));
  return std::nullopt;
}

} // namespace mlir::guard::eval
