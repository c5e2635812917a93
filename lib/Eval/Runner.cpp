// Runs a function on its trials: evaluated where possible, else compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runner.h"

#include "Comparison.h"
#include "Effects.h"

#include "Guard/Compat/OpKind.h"
#include "Guard/Eval/Executor.h"
#include "Guard/Eval/Npy.h"
#include "Guard/Support/Text.h"

namespace mlir::guard::eval {

Runner::Runner(const ValueOptions &options, const Comparand &program,
               StringRef label)
    : options(options), program(program), label(label), survey(program) {
  evaluation.findSymbol = [program](StringAttr name) {
    return findSymbol(program, name);
  };
  evaluation.seed = options.seed;
  // A comparison runs two functions.
  evaluation.maxWork = options.maxWork / 2;
  // Inputs, intermediate tensors, packed filters and results each get a share.
  if (uint64_t megabytes =
          std::min<uint64_t>(options.limits.megabytes, 1 << 14))
    evaluation.maxCells =
        static_cast<int64_t>((megabytes << 20) / sizeof(Cell) / 4);
  else
    evaluation.maxCells = int64_t{1} << 27;
  if (options.progress)
    evaluation.progress = [this](uint64_t work) {
      report(Twine(work / 1'000'000) + " million operations");
    };
}

void Runner::report(const Twine &activity) const {
  if (options.progress)
    options.progress((label + ": " + activity).str());
}

Outcome Runner::evaluateOn(ArrayRef<Array> inputs) {
  Outcome outcome =
      evaluate(program.function, program.symbols, inputs, evaluation);
  evaluation.maxWork -= outcome.work;
  return outcome;
}

Outcome
Runner::evaluateAgain(ArrayRef<Array> inputs,
                      function_ref<void(EvaluationOptions &)> change) const {
  EvaluationOptions changed = evaluation;
  changed.maxWork = options.maxWork / 2;
  change(changed);
  return evaluate(program.function, program.symbols, inputs, changed);
}

std::vector<Outcome> Runner::compileAndRun(const Runs &runs,
                                           FunctionType signature,
                                           bool isReference,
                                           const Outcome &whyNotEvaluated) {
  // No lowering gives a meaning to a TOSA op that has none here.
  Outcome failure = whyNotEvaluated;
  Operation *op = failure.stoppedAt;
  bool isHopeless =
      op && isTosa(kindOf(op->getName())) && op->getNumRegions() == 0;
  if (!isHopeless && !options.executor)
    failure.reason += ", and only guard-opt can compile it";
  if (isHopeless || !options.executor)
    return std::vector<Outcome>(runs.trials.size(), failure);

  report("compiling and running");
  isCompiled = true;
  ExecutionRequest request{
      program.function, program.symbols, signature,   {},
      options.seed,     options.limits,  isReference, options.maxWork / 2,
      runs.declarations};
  for (const auto &[name, type] : survey.declarations)
    request.declarations[name] = type;
  for (const Trial &trial : runs.trials) {
    request.runs.emplace_back(trial.inputs);
    request.expectedWork = std::max(request.expectedWork, trial.outcome.work);
    request.observesArguments = isReference || !trial.outcome.state.empty();
  }
  return options.executor->execute(request);
}

bool Runner::readInputFiles(Runs &runs, Trial &trial) const {
  auto fail = [&](const Twine &why) {
    runs.failure = "the input files do not fit its arguments";
    runs.failureNotes.push_back(why.str());
    return false;
  };
  ArrayRef<Type> types = runs.signature.getInputs();
  if (types.size() != options.inputFiles.size())
    return fail("it has " + Twine(types.size()) + " argument(s), but " +
                Twine(options.inputFiles.size()) + " file(s) were given");
  for (auto [number, path, type] : llvm::enumerate(options.inputFiles, types)) {
    llvm::Expected<Array> stored = readNpyFile(path);
    if (!stored)
      return fail(llvm::toString(stored.takeError()));
    llvm::Expected<Array> input = convertInput(*stored, type);
    if (!input) {
      std::string why;
      llvm::raw_string_ostream(why)
          << "'" << printable(path) << "' " << llvm::toString(input.takeError())
          << ", but argument #" << number << " is " << type;
      return fail(why);
    }
    trial.inputs.push_back(*input);
  }
  return true;
}

static void explainFailure(const Outcome &outcome, Runs &runs) {
  runs.obstacle = outcome.stoppedAt;
  if (outcome.kind != Outcome::Kind::Undefined) {
    runs.failure = outcome.reason;
    return;
  }
  runs.failure = "it is undefined for every input that was tried";
  runs.failureNotes.push_back(outcome.reason);
}

Runs Runner::runAsReference(FunctionType signature) {
  Runs runs;
  runs.declarations = survey.declarations;
  runs.signature = signature;
  runs.comesFromTosa = survey.holdsTosa;
  TrialPlan plan{signature.getInputs(),
                 survey.extents,
                 options.seed,
                 options.trials,
                 evaluation.maxCells,
                 evaluation.maxWork,
                 options.witness,
                 survey.restrictsIntegers,
                 survey.sumsHalvesInSingle};
  std::vector<Trial> &trials = runs.trials;
  if (options.inputFiles.empty())
    trials = searchTrials(
        plan, [&](ArrayRef<Array> inputs) { return evaluateOn(inputs); });
  else if (Trial trial; readInputFiles(runs, trial))
    trials.push_back({trial.inputs, evaluateOn(trial.inputs)});
  else
    return runs;

  if (Outcome first = trials.front().outcome;
      first.kind == Outcome::Kind::Unsupported) {
    if (options.inputFiles.empty())
      trials = guessTrials(plan);
    if (trials.empty()) {
      explainFailure(first, runs);
      return runs;
    }
    std::vector<Outcome> outcomes =
        compileAndRun(runs, signature, /*isReference=*/true, first);
    for (auto [trial, outcome] : llvm::zip(trials, outcomes)) {
      trial.outcome = std::move(outcome);
      forEachObserved(trial.outcome, [&](const Array &array) {
        assumeErrors(array, std::max(survey.epsilon, array.format.epsilon()));
      });
    }
    runs.isCompiled = true;
    runs.hasTrueErrors = false;
  }

  Outcome first = trials.front().outcome;
  llvm::erase_if(trials,
                 [](const Trial &trial) { return !trial.outcome.returned(); });
  if (trials.empty())
    explainFailure(first, runs);
  return runs;
}

std::vector<Outcome> Runner::runOn(const Runs &reference,
                                   FunctionType signature) {
  // What counts of the new code is what it would really compute.
  evaluation.wrapsOverflow = evaluation.roundsEachTerm = true;
  // Compiling costs about as much as this many steps.
  constexpr uint64_t kWorthCompiling = 200'000;
  ArrayRef<Trial> trials = reference.trials;
  std::vector<Outcome> outcomes;
  bool mayCompile = options.executor && survey.doubtfulOps == 0;
  for (const Trial &trial : trials) {
    evaluation.showsHalfOverflow = trial.seeksOverflow;
    const Outcome &last = outcomes.emplace_back(evaluateOn(trial.inputs));
    if (last.kind == Outcome::Kind::Unsupported)
      return compileAndRun(reference, signature, /*isReference=*/false, last);
    if (last.steps * (trials.size() - outcomes.size()) <= kWorthCompiling ||
        !std::exchange(mayCompile, false))
      continue;
    std::vector<Outcome> compiled =
        compileAndRun(reference, signature, /*isReference=*/false, Outcome());
    if (compiled.front().kind == Outcome::Kind::Unsupported)
      continue;
    // The evaluator sees more, such as poison.
    llvm::move(outcomes, compiled.begin());
    return compiled;
  }
  return outcomes;
}

} // namespace mlir::guard::eval
