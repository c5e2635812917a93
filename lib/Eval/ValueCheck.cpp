// Compares a function across a pass, and remembers the results for the next.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Eval/ValueCheck.h"

#include "Comparison.h"
#include "Judge.h"

#include "Guard/Eval/Npy.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

#include <map>

namespace mlir::guard {

using namespace eval;

/// Beyond this, only the latest function's results are remembered.
constexpr int64_t kMaxRememberedCells = 1 << 22;

/// Null for an llvm.func, whose type no longer shows its tensors.
static FunctionType signatureOf(Operation *function) {
  return dyn_cast<FunctionType>(
      cast<FunctionOpInterface>(function).getFunctionType());
}

static bool hasBody(Operation *op) {
  auto function = dyn_cast_or_null<FunctionOpInterface>(op);
  return function && !function.isExternal();
}

static bool storeAlike(ArrayRef<Type> these, ArrayRef<Type> those) {
  return std::equal(these.begin(), these.end(), those.begin(), those.end(),
                    [](Type a, Type b) {
                      std::optional<Format> first = elementFormatOf(a);
                      std::optional<Format> second = elementFormatOf(b);
                      return first && second && first->storesLike(*second);
                    });
}

static int64_t countCells(const Runs &runs) {
  int64_t count = 0;
  for (const Trial &trial : runs.trials)
    for (const Array &array :
         llvm::concat<const Array>(trial.inputs, trial.outcome.results))
      count += array.size() + 16;
  return count;
}

/// Makes the reference for the next pass. What was undefined or inexact stays
/// so, even once the function is compiled code that cannot tell.
static void adopt(Runs &runs, ArrayRef<Outcome> outcomes) {
  std::vector<Trial> kept;
  for (auto [trial, outcome] : llvm::zip(runs.trials, outcomes)) {
    std::vector<Array> &results = trial.outcome.results;
    if (!std::equal(results.begin(), results.end(), outcome.results.begin(),
                    outcome.results.end(), [](const Array &a, const Array &b) {
                      return a.shape == b.shape;
                    }))
      continue;
    for (auto [expected, actual] : llvm::zip(results, outcome.results))
      expected = inheritUncertainty(expected, actual);
    trial.outcome.mayFault |= outcome.mayFault;
    kept.push_back(std::move(trial));
  }
  runs.trials = std::move(kept);
}

struct ValueChecker::State {
  ValueOptions options;
  /// By the fingerprint of the function.
  std::map<size_t, Runs> remembered;
  int64_t rememberedCells = 0;

  void remember(const Survey &survey, Runs runs) {
    if (survey.usesOtherCode || runs.trials.empty())
      return;
    recall(survey);
    int64_t cells = countCells(runs);
    if (rememberedCells + cells > kMaxRememberedCells) {
      remembered.clear();
      rememberedCells = 0;
    }
    rememberedCells += cells;
    remembered[survey.fingerprint] = std::move(runs);
  }

  std::optional<Runs> recall(const Survey &survey) {
    auto entry = remembered.extract(survey.fingerprint);
    if (entry.empty())
      return std::nullopt;
    rememberedCells -= countCells(entry.mapped());
    return std::move(entry.mapped());
  }

  ValueVerdict check(Runs reference, const Survey &before, Operation *after,
                     Operation *symbols) {
    FunctionType signature = signatureOf(after);
    if (!signature)
      signature = reference.signature;
    if (!storeAlike(reference.signature.getInputs(), signature.getInputs()) ||
        !storeAlike(reference.signature.getResults(), signature.getResults()))
      return notChecked("the pass changed its signature");
    llvm::erase_if(reference.trials, [&](const Trial &trial) {
      return !llvm::all_of_zip(trial.inputs, signature.getInputs(),
                               [](const Array &input, Type type) {
                                 return fitsType(input.shape, type);
                               });
    });
    if (reference.trials.empty())
      return notChecked("the pass changed its signature");
    if (auto verdict = findMisfitResult(reference, signature))
      return *verdict;

    Runner runner(options, after, symbols, "after the pass");
    std::vector<Outcome> outcomes = runner.runOn(reference.trials, signature);
    ValueVerdict verdict = judge(reference, before, runner, outcomes);
    if (verdict.kind != ValueVerdict::Kind::Same) {
      // The caller may try another way from the same function.
      remember(before, std::move(reference));
      return verdict;
    }
    adopt(reference, outcomes);
    reference.signature = signature;
    // Values that agreed with the evaluator's are as good as those.
    reference.isCompiled = !reference.hasTrueErrors && runner.hasCompiled();
    remember(runner.getSurvey(), std::move(reference));
    return verdict;
  }
};

ValueChecker::ValueChecker(ValueOptions options)
    : state(std::make_unique<State>()) {
  state->options = std::move(options);
}
ValueChecker::ValueChecker(ValueChecker &&) noexcept = default;
ValueChecker &ValueChecker::operator=(ValueChecker &&) noexcept = default;
ValueChecker::~ValueChecker() = default;

ValueVerdict ValueChecker::compare(Operation *before, Operation *after,
                                   Operation *symbols) {
  if (!hasBody(before) || !hasBody(after))
    return notChecked("it has no body");
  Runner runner(state->options, before, symbols, "before the pass");
  std::optional<Runs> reference = state->recall(runner.getSurvey());
  if (!reference) {
    FunctionType signature = signatureOf(before);
    if (!signature)
      return notChecked("its tensor types were lost in lowering to LLVM");
    if (signature.getNumResults() == 0)
      return notChecked("it returns nothing");
    if (!llvm::all_of(llvm::concat<const Type>(signature.getInputs(),
                                               signature.getResults()),
                      elementFormatOf))
      return notChecked("it has a type that cannot be evaluated");
    reference = runner.runAsReference(signature);
  }
  if (reference->trials.empty())
    return notChecked(reference->failure, reference->failureNotes);
  return state->check(std::move(*reference), runner.getSurvey(), after,
                      symbols);
}

llvm::Error checkInputFiles(ArrayRef<std::string> paths) {
  for (const std::string &path : paths)
    if (llvm::Error error = readNpyFile(path).takeError())
      return error;
  return llvm::Error::success();
}

} // namespace mlir::guard
