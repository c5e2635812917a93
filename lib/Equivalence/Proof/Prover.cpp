// Runs two functions on terms, to prove that they are the same.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Prover.h"

#include "Equivalence/Arguments.h"
#include "Equivalence/Observations.h"
#include "Refinement.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace mlir::guard {

std::string Proof::describe(unsigned limits) {
  std::string text = limits & (SampledShapes | SampledIntegers)
                         ? "for all values"
                         : "for all inputs";
  for (auto [limit, words] :
       {std::pair(SampledShapes, ", at sampled shapes"),
        std::pair(SampledIntegers, ", at sampled indices and trip counts"),
        std::pair(OverTheReals, ", over the reals"),
        std::pair(NoOverlap, ", if memrefs do not overlap"),
        std::pair(OneVectorScale, ", at a vscale of 2")})
    text += limits & limit ? words : "";
  return text;
}

namespace eval {
namespace {

/// Shares of the work of one comparison: for one run on terms, for all those
/// after the first, for the steps of the solver, and for terms.
constexpr uint64_t kRunShare = 512, kLaterShare = 8192, kSolverShare = 8192,
                   kTermShare = 8192;
/// One step of the solver, in the evaluator's units.
constexpr uint64_t kWorkPerSolverStep = 200;
constexpr size_t kMaxPaths = 64;
constexpr StringLiteral kTooMuchWork =
    "it needs more work than a proof is allowed";

class Prover {
public:
  explicit Prover(const ProofPlan &plan)
      : plan(plan), path(std::min<size_t>(plan.maxWork / kTermShare,
                                          plan.before.getOptions().maxCells)),
        oldOptions(onTerms(plan.before)), newOptions(onTerms(plan.after)),
        before(plan.before.getFunction(), plan.before.getSymbols(), oldOptions),
        after(plan.after.getFunction(), plan.after.getSymbols(), newOptions),
        solverSteps(plan.maxWork / kSolverShare) {
    // A lowering adds loads, stores and indices, which make no terms.
    newOptions.maxLoopWork = newOptions.maxWork *= 4;
  }

  ProofAttempt run(ArrayRef<const Sample *> samples) && {
    std::set<std::string> done;
    llvm::SetVector<std::string, std::vector<std::string>,
                    std::set<std::string>>
        cases;
    for (const Sample *sample : samples) {
      if (!done.empty() && result.work + (2 * sample->outcome.work) >
                               plan.maxWork / kLaterShare + firstWork)
        break;
      std::string layout = sample->surroundings.padsLayouts ? " with gaps" : "";
      if (done.count(describeCase(*sample) + layout))
        continue;
      if (!proveCase(*sample))
        return finish();
      firstWork = done.empty() ? result.work : firstWork;
      done.insert(describeCase(*sample) + layout);
      cases.insert(describeCase(*sample));
    }
    Proof proof{findLimits(), {}};
    if ((proof.limits & (Proof::SampledShapes | Proof::SampledIntegers)) &&
        !hasMetInput) {
      fail("all that it shows hangs on shapes and indices, which are sampled");
      return finish();
    }
    constexpr size_t kMaxCasesShown = 6;
    if (!cases.front().empty())
      proof.cases =
          "the " + std::to_string(cases.size()) + " sampled case(s): " +
          llvm::join(cases.getArrayRef().take_front(kMaxCasesShown), "; ") +
          (cases.size() > kMaxCasesShown ? "; ...; " + cases.back() : "");
    result.proof = proof;
    return finish();
  }

private:
  EvaluationOptions onTerms(const Runner &runner) {
    EvaluationOptions options = runner.getOptions();
    options.path = &path;
    options.progress = nullptr;
    options.maxWork = options.maxLoopWork = plan.maxWork / kRunShare;
    return options;
  }

  ProofAttempt finish() {
    result.work +=
        ((plan.maxWork / kSolverShare) - solverSteps) * kWorkPerSolverStep;
    return std::move(result);
  }
  bool fail(const Twine &reason) {
    result.obstacle = path.terms.isFull() ? kTooMuchWork.str() : reason.str();
    return false;
  }

  ArrayRef<Type> types() const { return plan.reference.signature.getInputs(); }

  /// What is not left open in it.
  std::string describeCase(const Sample &sample) const {
    SmallVector<std::string> parts;
    for (auto [number, type, input] : llvm::enumerate(types(), sample.inputs))
      if (pinned.count(number))
        parts.push_back("#" + std::to_string(number) + " = " +
                        printCells(input));
      else if (!hasFixedShape(type))
        parts.push_back("#" + std::to_string(number) + " of " +
                        printList(input.shape));
    return llvm::join(parts, ", ");
  }

  unsigned findLimits() const {
    unsigned limits = hasUsedReals ? Proof::OverTheReals : 0;
    if (path.hasChosenShape || Arguments(types(), 0).hasOpenLayout ||
        !llvm::all_of(types(), hasFixedShape))
      limits |= Proof::SampledShapes;
    if (!pinned.empty())
      limits |= Proof::SampledIntegers;
    if (llvm::count_if(types(), llvm::IsaPred<BaseMemRefType>) > 1)
      limits |= Proof::NoOverlap;
    if (plan.before.getSummary().isScalable ||
        plan.after.getSummary().isScalable)
      limits |= Proof::OneVectorScale;
    return limits;
  }

  /// Fixes the integer arguments that `term` hangs on to those of the samples.
  /// Returns whether there was one.
  bool pin(Term term) {
    size_t count = pinned.size();
    for (Term input : findInputs(path.terms, term))
      if (uint64_t source = path.terms.payload(input);
          source < types().size() && maySteer(types()[source]))
        pinned.insert(source);
    return pinned.size() > count;
  }

  /// For all inputs of these shapes, by all paths.
  bool proveCase(const Sample &sample) {
    std::vector<Array> inputs;
    for (auto [number, input] : llvm::enumerate(sample.inputs)) {
      inputs.push_back(pinned.count(number)
                           ? input
                           : Array::make(input.format, input.shape));
      if (!pinned.count(number))
        path.fill(inputs.back(), number,
                  plan.isPiece && isa<TensorType>(types()[number]));
    }
    path.decisions.clear();
    hasReturned = false;
    for (size_t paths = 1;; ++paths) {
      path.steering = {};
      if (!provePath(sample, inputs))
        return path.steering && pin(path.steering) && proveCase(sample);
      if (!path.backtrack())
        return hasReturned || fail("it is undefined on terms");
      if (paths == kMaxPaths || result.work > newOptions.maxWork)
        return pin(path.decisions.back().condition)
                   ? proveCase(sample)
                   : fail("it has too many paths");
    }
  }

  bool fail(const Outcome &outcome) {
    return fail(outcome.kind == Outcome::Kind::OverBudget ||
                        outcome.kind == Outcome::Kind::TooLong
                    ? kTooMuchWork.str()
                    : outcome.reason);
  }

  bool provePath(const Sample &sample, ArrayRef<Array> inputs) {
    constexpr uint64_t kWorkPerPath = 20'000;
    path.traps.clear();
    path.faults.clear();
    Outcome old = before.run(inputs, sample.surroundings);
    result.work += old.work + kWorkPerPath;
    if (old.kind == Outcome::Kind::Undefined && !path.isLost)
      return true;
    if (!old.returned())
      return fail(old);
    hasReturned = true;
    Refinement::Leeway leeway{plan.reference.allowsReordering, !plan.isPiece};
    Refinement refinement(path, path.traps, plan.solver, solverSteps, leeway);
    llvm::copy_if(path.faults, std::back_inserter(path.traps),
                  [&](Term fault) { return fault != path.terms.truth(false); });
    Refinement safety(path, std::exchange(path.traps, {}), plan.solver,
                      solverSteps, leeway);
    Outcome now = after.run(inputs, sample.surroundings);
    result.work += now.work;
    if (!now.returned() && now.kind != Outcome::Kind::Undefined)
      return fail(now);
    if (path.isLost)
      return fail("an element cannot be put in terms");
    if (now.overflowsIndex || !showsAsMuch(old, now))
      path.traps.push_back(path.terms.truth(true));
    bool isSafe = llvm::all_of(std::exchange(path.traps, {}), [&](Term trap) {
      return safety.excludes(trap);
    });
    bool holds = isSafe && llvm::all_of(pairUp(plan.reference, old, now),
                                        [&](const Observation &pair) {
                                          return refinement.refines(
                                              *pair.expected, *pair.found);
                                        });
    const Obstacle &obstacle = (isSafe ? refinement : safety).obstacle;
    hasUsedReals |= refinement.hasUsedReals;
    hasMetInput |= refinement.hasMetInput;
    if (!holds)
      addCounterexamples(sample, obstacle);
    return holds || fail(obstacle.reason);
  }

  static bool showsAsMuch(const Outcome &old, const Outcome &now) {
    return now.returned() && old.results.size() == now.results.size() &&
           llvm::all_of_zip(old.events, now.events,
                            [](const Effect &a, const Effect &b) {
                              return a.label == b.label;
                            }) &&
           llvm::all_of(old.state, [&](const Effect &kept) {
             return kept.initial ||
                    llvm::any_of(now.state, [&](const Effect &other) {
                      return other.label == kept.label;
                    });
           });
  }

  void addCounterexamples(const Sample &sample, const Obstacle &obstacle) {
    auto add = [&](const Assignment &values, bool clearsOthers) {
      if (values.empty())
        return;
      std::vector<Array> inputs;
      for (auto [number, input] : llvm::enumerate(sample.inputs)) {
        inputs.push_back(Array::make(input.format, input.shape));
        if (!clearsOthers || pinned.count(number))
          llvm::copy(input.cells(), inputs.back().cells().begin());
      }
      for (auto [input, value] : values)
        if (uint64_t source = path.terms.payload(input);
            source < inputs.size()) {
          const Format &format = inputs[source].format;
          inputs[source][input.shift] = format.isFloat()
                                            ? nearestFloat(format, value.real)
                                            : format.wrap(value.integer);
        }
      result.counterexamples.push_back(
          {std::move(inputs), {}, sample.surroundings});
    };
    add(obstacle.model, /*clearsOthers=*/false);
    for (int64_t value : {1, -3}) {
      Assignment few;
      for (Term input : obstacle.support)
        few.emplace_back(input, path.terms.head(input).width == 0
                                    ? Cell::ofReal(value)
                                    : Cell::ofInteger(value));
      add(few, /*clearsOthers=*/true);
    }
  }

  const ProofPlan &plan;
  Path path;
  EvaluationOptions oldOptions, newOptions;
  Evaluator before, after;
  uint64_t solverSteps, firstWork = 0;
  /// The arguments that steer, by number.
  std::set<size_t> pinned;
  bool hasReturned = false, hasUsedReals = false, hasMetInput = false;
  ProofAttempt result;
};

} // namespace

ProofAttempt prove(const ProofPlan &plan, ArrayRef<Sample> moreSamples) {
  auto refuse = [](StringRef reason) {
    return ProofAttempt{std::nullopt, reason.str(), {}};
  };
  if (plan.reference.isNarrowed ||
      indexWidthIn(plan.before.getSymbols()) != 64 ||
      indexWidthIn(plan.after.getSymbols()) != 64)
    return refuse("its numbers are narrower than their types say");
  if ((plan.after.getSummary().freedoms & ~plan.before.getSummary().freedoms) !=
      0)
    return refuse("it has gained a fast-math flag");

  std::vector<const Sample *> samples;
  for (const Sample &sample :
       llvm::concat<const Sample>(plan.reference.samples, moreSamples))
    if (!sample.surroundings.overlaps &&
        !(plan.reference.comesFromTosa && sample.hasEmptyInput()))
      samples.push_back(&sample);
  if (samples.empty() ||
      samples.front()->outcome.work > plan.maxWork / kRunShare)
    return refuse(samples.empty() ? StringLiteral("it has only empty inputs")
                                  : kTooMuchWork);
  std::sort(samples.begin() + 1, samples.end(),
            [](const Sample *a, const Sample *b) {
              return a->outcome.work < b->outcome.work;
            });
  return Prover(plan).run(samples);
}

} // namespace eval

} // namespace mlir::guard
