// Runs a function on its samples: evaluated where possible, else compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runner.h"

#include "Executor.h"
#include "Guard/Compat/OpKind.h"
#include "Npy.h"
#include "Support/Text.h"

namespace mlir::guard::eval {

/// The share of the work that loops may take. Scalar code is for a compiler.
constexpr uint64_t kLoopShare = 32;

Runner::Runner(const ValueOptions &options, const Comparand &program,
               StringRef label)
    : options(options), program(program), label(label), summary(program),
      // A comparison runs two functions.
      workLeft(options.maxWork / 2) {
  evaluation.findSymbol = [program](StringAttr name) {
    return findSymbol(program, name);
  };
  evaluation.seed = options.seed;
  evaluation.mayBeOpaque = [](StringRef) { return true; };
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

Outcome Runner::evaluateOn(Evaluator &evaluator, const Sample &sample,
                           uint64_t maxWork) {
  evaluation.maxWork = std::min(workLeft, maxWork);
  evaluation.maxLoopWork = std::min(options.maxWork / 2 / kLoopShare, maxWork);
  Outcome outcome = evaluator.run(sample.inputs, sample.surroundings);
  workLeft -= outcome.work;
  work += outcome.work;
  return outcome;
}

Outcome
Runner::evaluateAgain(const Sample &sample,
                      function_ref<void(EvaluationOptions &)> change) const {
  EvaluationOptions changed = evaluation;
  changed.maxWork = changed.maxLoopWork = options.maxWork / 2;
  change(changed);
  return Evaluator(program.function, program.symbols, changed)
      .run(sample.inputs, sample.surroundings);
}

std::vector<Outcome> Runner::compileAndRun(const Runs &runs,
                                           FunctionType signature,
                                           const Outcome &whyNotEvaluated) {
  // No lowering gives a meaning to a TOSA op that has none here.
  Outcome failure = whyNotEvaluated;
  Operation *op = failure.stoppedAt;
  bool isHopeless =
      (op && (!op->isRegistered() ||
              (isTosa(kindOf(op->getName())) && op->getNumRegions() == 0))) ||
      indexWidthIn(program.symbols) != 64 ||
      !llvm::all_of(llvm::concat<const Type>(signature.getInputs(),
                                             signature.getResults()),
                    [](Type type) {
                      return elementFormatOf(type) && !isa<VectorType>(type);
                    });
  if (!isHopeless && !options.executor)
    failure.reason += ", and only guard-opt can compile it";
  if (isHopeless || !options.executor)
    return std::vector<Outcome>(runs.samples.size(), failure);

  report("compiling and running");
  ExecutionRequest request{
      program.function, program.symbols,     signature,        {}, options.seed,
      options.limits,   options.maxWork / 2, runs.declarations};
  for (const auto &[name, type] : summary.declarations)
    request.declarations[name] = type;
  for (const Sample &sample : runs.samples) {
    request.runs.push_back({sample.inputs, sample.surroundings});
    request.expectedWork = std::max(request.expectedWork, sample.outcome.work);
    request.observesArguments = !sample.outcome.state.empty();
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

Runs Runner::runAsReference(FunctionType signature, bool isPiece) {
  Runs runs;
  runs.declarations = summary.declarations;
  runs.signature = signature;
  runs.comesFromTosa = summary.holdsTosa;
  runs.allowsReordering = summary.allowsReordering;
  // Only TOSA's ops can get through large tensors in the time.
  if (!summary.holdsTosa)
    workLeft /= kLoopShare / 2;
  Evaluator evaluator(program.function, program.symbols, evaluation);
  auto run = [&](const Sample &sample, uint64_t maxWork) {
    return evaluateOn(evaluator, sample, maxWork);
  };
  if (options.inputFiles.empty()) {
    runs.samples = searchSamples({signature.getInputs(), summary, options.seed,
                                  options.trials, evaluation.maxCells, workLeft,
                                  options.witness, isPiece},
                                 run);
  } else if (Sample sample; readInputFiles(runs, sample)) {
    sample.surroundings.ignoresOrder = summary.hasUnorderedCalls;
    sample.outcome = run(sample, UINT64_MAX);
    runs.samples.push_back(sample);
  } else {
    return runs;
  }
  runs.opaqueOps = evaluator.getOpaqueOps();
  if (!runs.samples.front().outcome.returned()) {
    explainFailure(runs.samples.front().outcome, runs);
    runs.samples.clear();
  }
  return runs;
}

/// No lowering takes more.
static uint64_t mostWorkFor(const Sample &sample) {
  constexpr uint64_t kGreatestGrowth = 1024, kLeastWork = 1 << 24;
  return llvm::SaturatingMultiplyAdd(kGreatestGrowth, sample.outcome.work,
                                     kLeastWork);
}

std::vector<Outcome> Runner::evaluateOn(const Runs &more) {
  // Loops cost far more than the ops that they are lowered from.
  constexpr uint64_t kShare = 256;
  compiled = Compiled::No;
  workLeft = options.maxWork / kShare;
  Evaluator evaluator(program.function, program.symbols, evaluation);
  std::vector<Outcome> outcomes;
  outcomes.reserve(more.samples.size());
  for (const Sample &sample : more.samples)
    outcomes.push_back(evaluateOn(evaluator, sample, mostWorkFor(sample)));
  return outcomes;
}

std::vector<Outcome> Runner::runOn(const Runs &reference,
                                   FunctionType signature) {
  using Overflow = EvaluationOptions::Overflow;
  // What counts of the new code is what it would really compute.
  evaluation.isLenient = evaluation.roundsEachTerm = true;
  evaluation.overflow =
      reference.allowsReordering ? Overflow::Unstable : Overflow::Shown;
  // An op that the pass has made stands for something.
  evaluation.mayBeOpaque = [opaque = reference.opaqueOps](StringRef name) {
    return opaque.count(name.str()) != 0;
  };
  // Compiling costs about that much.
  constexpr uint64_t kWorthCompiling = 400'000'000;
  Evaluator evaluator(program.function, program.symbols, evaluation);
  ArrayRef<Sample> samples = reference.samples;
  std::vector<Outcome> outcomes;
  bool mayCompile = options.executor != nullptr;
  for (const Sample &sample : samples) {
    uint64_t needed = mostWorkFor(sample);
    const Outcome &last = outcomes.emplace_back(
        sample.seeksOverflow
            ? evaluateAgain(sample,
                            [&](EvaluationOptions &changed) {
                              changed.overflow = Overflow::ShownInHalves;
                              changed.maxLoopWork /= kLoopShare;
                            })
            : evaluateOn(evaluator, sample, needed));
    if (last.kind == Outcome::Kind::Unsupported) {
      compiled = Compiled::OfNeed;
      return compileAndRun(reference, signature, last);
    }
    bool isSlow = last.kind == Outcome::Kind::TooLong
                      ? needed > evaluation.maxLoopWork
                      : summary.doubtfulOps == 0 &&
                            last.work * (samples.size() - outcomes.size()) >
                                kWorthCompiling;
    if (!isSlow || !std::exchange(mayCompile, false))
      continue;
    std::vector<Outcome> fast =
        compileAndRun(reference, signature,
                      Outcome::stopped(Outcome::Kind::TooLong, last.reason));
    if (!fast.front().returned() &&
        fast.front().kind != Outcome::Kind::Undefined)
      continue;
    // The evaluator sees more, such as poison.
    std::move(outcomes.begin(), outcomes.end() - (last.returned() ? 0 : 1),
              fast.begin());
    compiled = Compiled::ForSpeed;
    return fast;
  }
  return outcomes;
}

} // namespace mlir::guard::eval
