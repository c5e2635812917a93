// Runs a function on its samples: evaluated where possible, else compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runner.h"

#include "Comparison.h"
#include "Executor.h"
#include "Guard/Compat/OpKind.h"
#include "Npy.h"
#include "Semantics/Effects.h"
#include "Support/Text.h"

namespace mlir::guard::eval {

Runner::Runner(const ValueOptions &options, const Comparand &program,
               StringRef label)
    : options(options), program(program), label(label), summary(program) {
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
    return std::vector<Outcome>(runs.samples.size(), failure);

  report("compiling and running");
  isCompiled = true;
  ExecutionRequest request{
      program.function, program.symbols, signature,   {},
      options.seed,     options.limits,  isReference, options.maxWork / 2,
      runs.declarations};
  for (const auto &[name, type] : summary.declarations)
    request.declarations[name] = type;
  for (const Sample &sample : runs.samples) {
    request.runs.emplace_back(sample.inputs);
    request.expectedWork = std::max(request.expectedWork, sample.outcome.work);
    request.observesArguments = isReference || !sample.outcome.state.empty();
  }
  return options.executor->execute(request);
}

bool Runner::readInputFiles(Runs &runs, Sample &sample) const {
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
    sample.inputs.push_back(*input);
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
  runs.declarations = summary.declarations;
  runs.signature = signature;
  runs.comesFromTosa = summary.holdsTosa;
  SamplePlan plan{signature.getInputs(),
                  summary.extents,
                  options.seed,
                  options.trials,
                  evaluation.maxCells,
                  evaluation.maxWork,
                  options.witness,
                  summary.restrictsIntegers,
                  summary.sumsHalvesInSingle};
  std::vector<Sample> &samples = runs.samples;
  if (options.inputFiles.empty())
    samples = searchSamples(
        plan, [&](ArrayRef<Array> inputs) { return evaluateOn(inputs); });
  else if (Sample sample; readInputFiles(runs, sample))
    samples.push_back({sample.inputs, evaluateOn(sample.inputs)});
  else
    return runs;

  if (Outcome first = samples.front().outcome;
      first.kind == Outcome::Kind::Unsupported) {
    if (options.inputFiles.empty())
      samples = guessSamples(plan);
    if (samples.empty()) {
      explainFailure(first, runs);
      return runs;
    }
    std::vector<Outcome> outcomes =
        compileAndRun(runs, signature, /*isReference=*/true, first);
    for (auto [sample, outcome] : llvm::zip(samples, outcomes)) {
      sample.outcome = std::move(outcome);
      forEachObserved(sample.outcome, [&](const Array &array) {
        assumeErrors(array, std::max(summary.epsilon, array.format.epsilon()));
      });
    }
    runs.isCompiled = true;
    runs.hasTrueErrors = false;
  }

  Outcome first = samples.front().outcome;
  llvm::erase_if(
      samples, [](const Sample &sample) { return !sample.outcome.returned(); });
  if (samples.empty())
    explainFailure(first, runs);
  return runs;
}

std::vector<Outcome> Runner::runOn(const Runs &reference,
                                   FunctionType signature) {
  // What counts of the new code is what it would really compute.
  evaluation.wrapsOverflow = evaluation.roundsEachTerm = true;
  // Compiling costs about as much as this many steps.
  constexpr uint64_t kWorthCompiling = 200'000;
  ArrayRef<Sample> samples = reference.samples;
  std::vector<Outcome> outcomes;
  bool mayCompile = options.executor && summary.doubtfulOps == 0;
  for (const Sample &sample : samples) {
    evaluation.showsHalfOverflow = sample.seeksOverflow;
    const Outcome &last = outcomes.emplace_back(evaluateOn(sample.inputs));
    if (last.kind == Outcome::Kind::Unsupported)
      return compileAndRun(reference, signature, /*isReference=*/false, last);
    if (last.steps * (samples.size() - outcomes.size()) <= kWorthCompiling ||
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
