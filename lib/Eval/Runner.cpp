// Runs a function on its trials: evaluated where possible, else compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runner.h"

#include "Comparison.h"

#include "Guard/Eval/Executor.h"
#include "Guard/Eval/Npy.h"
#include "Guard/Support/Text.h"

#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::guard::eval {

Runner::Runner(const ValueOptions &options, Operation *function,
               Operation *symbols, StringRef label)
    : options(options), function(function), symbols(symbols), label(label),
      survey(function) {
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
  Outcome outcome = evaluate(function, symbols, inputs, evaluation);
  evaluation.maxWork -= outcome.work;
  return outcome;
}

std::vector<Outcome> Runner::compileAndRun(ArrayRef<Trial> trials,
                                           FunctionType signature,
                                           bool isReference,
                                           const Outcome &whyNotEvaluated) {
  // No lowering gives tosa.custom a meaning, and trying takes time.
  if (StringRef(whyNotEvaluated.reason).starts_with("'tosa."))
    return std::vector<Outcome>(trials.size(), whyNotEvaluated);
  if (!options.executor)
    return std::vector<Outcome>(
        trials.size(),
        Outcome::stopped(Outcome::Kind::Unsupported,
                         "lowered IR needs the execution engine, which only "
                         "guard-opt has"));
  report("compiling and running");
  isCompiled = true;
  ExecutionRequest request{
      function,     symbols,        signature,   {},
      options.seed, options.limits, isReference, options.maxWork / 2};
  for (const Trial &trial : trials)
    request.runs.emplace_back(trial.inputs);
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
  if (outcome.kind != Outcome::Kind::Undefined) {
    runs.failure = outcome.reason;
    return;
  }
  runs.failure = "it is undefined for every input that was tried";
  runs.failureNotes.push_back(outcome.reason);
}

/// Finding such a call first saves making inputs, which may be large.
static bool callsExternal(Operation *function, Operation *symbols) {
  if (!symbols || !symbols->hasTrait<OpTrait::SymbolTable>())
    return false;
  auto visit = [&](CallOpInterface call) {
    auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
    auto callee = dyn_cast_or_null<CallableOpInterface>(
        name ? SymbolTable::lookupSymbolIn(symbols, name) : nullptr);
    bool isLowered = call->getName().getDialectNamespace() == "llvm";
    return callee && !callee.getCallableRegion() && !isLowered
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return function->walk(visit).wasInterrupted();
}

Runs Runner::runAsReference(FunctionType signature) {
  Runs runs;
  if (callsExternal(function, symbols)) {
    runs.failure = "it calls an external function";
    return runs;
  }
  runs.signature = signature;
  runs.comesFromTosa = survey.holdsTosa;
  TrialPlan plan{signature.getInputs(), survey.extents,      options.seed,
                 options.trials,        evaluation.maxCells, evaluation.maxWork,
                 options.witness};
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
      runs.failure = first.reason;
      return runs;
    }
    std::vector<Outcome> outcomes =
        compileAndRun(trials, signature, /*isReference=*/true, first);
    for (auto [trial, outcome] : llvm::zip(trials, outcomes)) {
      trial.outcome = std::move(outcome);
      for (const Array &result : trial.outcome.results)
        assumeErrors(result, std::max(survey.epsilon, result.format.epsilon()));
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

std::vector<Outcome> Runner::runOn(ArrayRef<Trial> trials,
                                   FunctionType signature) {
  std::vector<Outcome> outcomes;
  for (const Trial &trial : trials) {
    outcomes.push_back(evaluateOn(trial.inputs));
    if (outcomes.back().kind == Outcome::Kind::Unsupported)
      return compileAndRun(trials, signature, /*isReference=*/false,
                           outcomes.back());
  }
  return outcomes;
}

} // namespace mlir::guard::eval
