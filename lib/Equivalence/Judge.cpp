// Decides whether a function gave what its reference gave.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Judge.h"

#include "Comparison.h"
#include "Divergence.h"
#include "EventOrder.h"
#include "Observations.h"
#include "Semantics/Effects.h"
#include "Support/Text.h"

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

ValueVerdict different(const Sample &sample, std::string message) {
  ValueVerdict verdict{ValueVerdict::Kind::Different, std::move(message), {}};
  for (auto [number, input] : llvm::enumerate(sample.inputs))
    if (number < kMaxInputsShown || input.size() == 0)
      verdict.notes.push_back(describeInput(number, input));
  if (sample.surroundings.padsLayouts)
    verdict.notes.emplace_back("the dynamic offsets and strides of the "
                               "arguments are not those of a dense buffer");
  return verdict;
}

ValueVerdict doubt(ValueVerdict difference, const Twine &reason) {
  difference.notes.insert(difference.notes.begin(), difference.message);
  return notChecked(reason, std::move(difference.notes));
}

/// Takes a difference back if the pass may know an op that was run as opaque.
ValueVerdict allowForOpaqueOps(const ValueVerdict &verdict,
                               const Runs &reference, CompareOptions how) {
  for (const auto &[name, isRegistered] : reference.opaqueOps)
    if (verdict.kind == ValueVerdict::Kind::Different &&
        (isRegistered || !how.sharesDialects))
      return doubt(
          verdict,
          "'" + printable(name) +
              "' cannot be evaluated, and the pass may know what it means");
  return verdict;
}

/// TOSA has no empty tensors. The values computed from them have only one
/// sensible answer, but whether an op accepts them at all is open.
bool excusesShapes(const Runs &reference, const Sample &sample) {
  return reference.comesFromTosa && sample.hasEmptyInput();
}

bool hasDynamicInput(FunctionType signature) {
  return llvm::any_of(signature.getInputs(), [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return shaped && !shaped.hasStaticShape();
  });
}

/// Whether an element that was not compared is one that nothing has written.
bool holdsOnlyBlanks(const Outcome &outcome) {
  bool isBlank = true;
  forEachObserved(outcome, [&](const Array &array) {
    isBlank &= llvm::all_of(array.cells(), [](const Cell &cell) {
      return cell.status == Status::Uninitialised;
    });
  });
  return isBlank;
}

bool flipsZero(const Array &expected, const Array &found) {
  return expected.format.isFloat() &&
         !llvm::all_of_zip(
             expected.cells(), found.cells(), [](const Cell &a, const Cell &b) {
               return !a.isKnown() || !b.isKnown() || a.error > 0 ||
                      a.real != b.real || a.integer == b.integer;
             });
}

/// How much of an output the samples have shown.
struct Coverage {
  void add(const Comparison &comparison) {
    int64_t total = comparison.compared + comparison.skipped;
    if (total == 0)
      return;
    // Nothing but zeros and NaN is what a wrong rewrite gives too.
    double &best =
        comparison.sawNumber || comparison.skipped > 0 ? ofNumbers : ofZeros;
    best = std::max(best, static_cast<double>(comparison.compared) /
                              static_cast<double>(total));
  }
  bool isTooLittle() const {
    constexpr double kEnough = 0.25;
    double share = ofNumbers >= 0 ? ofNumbers : ofZeros;
    return share >= 0 && share < kEnough;
  }

  /// The greatest share in one sample; negative for no such sample.
  double ofNumbers = -1, ofZeros = -1;
};

class Judge {
public:
  Judge(const Runs &reference, const Runner &before, const Runner &after,
        CompareOptions how)
      : reference(reference), before(before), after(after), how(how) {}

  /// Gives a verdict if this sample settles it.
  std::optional<ValueVerdict> weigh(const Sample &sample, Outcome &actual) {
    if (actual.overflowsIndex)
      return std::nullopt;
    alignEvents(sample.outcome.events, actual.events);
    std::optional<ValueVerdict> verdict = findDifference(sample, actual);
    if (!verdict || verdict->kind != ValueVerdict::Kind::Different)
      return verdict;
    // Compiled code goes through upstream's lowering, whose faults are not the
    // pass's.
    if (after.getCompiled() == Runner::Compiled::ForSpeed) {
      actual = after.evaluateAgain(sample, [](EvaluationOptions &) {});
      if (actual.kind == Outcome::Kind::TooLong ||
          actual.kind == Outcome::Kind::OverBudget)
        return doubt(*verdict,
                     "its compiled code differs, but is too long to evaluate");
      alignEvents(sample.outcome.events, actual.events);
      verdict =
          actual.overflowsIndex ? std::nullopt : findDifference(sample, actual);
    } else if (after.getCompiled() == Runner::Compiled::OfNeed &&
               after.getSummary().doubtfulOps != 0) {
      return doubt(*verdict, "the results differ, but lowering the remaining "
                             "TOSA may be the cause");
    }
    if (verdict)
      return allowForOpaqueOps(*verdict, reference, how);
    return std::nullopt;
  }

  ValueVerdict conclude() const;

private:
  std::optional<ValueVerdict> findDifference(const Sample &sample,
                                             const Outcome &actual) {
    if (actual.kind == Outcome::Kind::Undefined && !sample.outcome.mayFault &&
        !excusesShapes(reference, sample)) {
      ValueVerdict verdict = different(
          sample, "the function no longer gives a result: " + actual.reason);
      verdict.op = actual.stoppedAt;
      return verdict;
    }
    if (!actual.returned()) {
      obstacle = &actual;
      if (actual.kind == Outcome::Kind::OverBudget ||
          actual.kind == Outcome::Kind::TooLong ||
          actual.kind == Outcome::Kind::Unsupported)
        unfinished = &actual;
      return std::nullopt;
    }
    variants.emplace(reference, before, sample, actual);
    llvm::StringMap<Comparison> totals;
    std::vector<Observation> observations =
        pairUp(reference, sample.outcome, actual);
    for (auto [position, observation] : llvm::enumerate(observations))
      if (auto verdict = weighOne(sample, position, observation,
                                  totals[observation.label]))
        return verdict;
    for (const auto &[label, total] : totals) {
      coverage[label].add(total);
      compared += total.compared;
      skipped += total.skipped;
    }
    hasOutputs |= !totals.empty();
    sawNothing =
        sawNothing ||
        ((!sample.hasEmptyInput() || !hasDynamicInput(reference.signature)) &&
         holdsOnlyBlanks(sample.outcome));
    return weighEvents(sample, actual.events);
  }

  std::optional<ValueVerdict> weighEvents(const Sample &sample,
                                          ArrayRef<Effect> events) const {
    ArrayRef<Effect> expected = sample.outcome.events;
    auto [old, now] = std::mismatch(
        expected.begin(), expected.end(), events.begin(), events.end(),
        [](const Effect &a, const Effect &b) { return a.label == b.label; });
    bool hasOld = old != expected.end(), hasNew = now != events.end();
    if (!hasOld && !hasNew)
      return std::nullopt;
    ValueVerdict verdict = different(
        sample,
        llvm::formatv("after {0} printed or passed value(s), expected "
                      "{1}, got {2}",
                      old - expected.begin(), hasOld ? old->label : "no more",
                      hasNew ? now->label : "no more"));
    verdict.lostOp = hasOld ? old->op : nullptr;
    verdict.op = hasNew ? now->op : nullptr;
    return verdict;
  }

  /// Compares again where the first answer may be too strict, or too lax.
  Comparison compare(size_t position, const Array &expected,
                     const Array &found) {
    // Honest roundings are seldom so far apart, even after many layers.
    constexpr double kSuspicious = 64;
    Comparison comparison = compareArrays(expected, found);
    Array tight = expected;
    if (comparison.mismatches == 0 && expected.format.isFloat() &&
        !reference.isNarrowed &&
        (comparison.greatestDeviation > kSuspicious ||
         (comparison.skipped > comparison.compared && coverage.empty()))) {
      const Array *shaken = variants->find(Variant::RandomNoise, position);
      const Array *pushed =
          shaken ? variants->find(Variant::BiasedNoise, position) : nullptr;
      if (pushed) {
        tight = tightenErrors(expected, {*shaken, *pushed});
        comparison = compareArrays(tight, found);
      }
    }
    const Array *other = comparison.mismatches > 0
                             ? variants->find(Variant::OtherChoices, position)
                             : nullptr;
    return other ? compareArrays(tight, found, other) : comparison;
  }

  std::optional<ValueVerdict> weighOne(const Sample &sample, size_t position,
                                       const Observation &observation,
                                       Comparison &total) {
    const Array &expected = *observation.expected, &found = *observation.found;
    if (!expected.format.storesLike(found.format))
      return notChecked(
          "the pass changed the type of what it writes or prints");
    if (expected.shape != found.shape) {
      if (excusesShapes(reference, sample))
        return std::nullopt;
      return locate(
          sample, observation,
          different(sample,
                    llvm::formatv("{0} differs in shape: expected {1}, got {2}",
                                  observation.label, printList(expected.shape),
                                  printList(found.shape))));
    }
    Comparison comparison = compare(position, expected, found);
    total.compared += comparison.compared;
    total.skipped += comparison.skipped;
    total.sawNumber |= comparison.sawNumber;
    if (how.isPiece && !reference.comesFromTosa && flipsZero(expected, found))
      return different(sample, "a zero has changed its sign");
    if (comparison.mismatches == 0)
      return std::nullopt;

    ValueVerdict verdict = different(sample, observation.label + " differs " +
                                                 comparison.difference);
    verdict.notes.push_back(llvm::formatv(
        "{0} of {1} elements differ", comparison.mismatches, expected.size()));
    if (!comparison.tolerance.empty())
      verdict.notes.push_back("the tolerance for this element is " +
                              comparison.tolerance);
    return locate(sample, observation, std::move(verdict));
  }

  ValueVerdict locate(const Sample &sample, const Observation &observation,
                      ValueVerdict verdict) const {
    verdict.lostOp = observation.oldOp;
    verdict.op = observation.newOp;
    if (how.findsFirstOp && observation.number)
      std::tie(verdict.lostOp, verdict.op) =
          findDivergence(before, after, sample, *observation.number);
    return verdict;
  }

  const Runs &reference;
  const Runner &before, &after;
  CompareOptions how;
  /// Of the sample that is being weighed.
  std::optional<Variants> variants;
  llvm::StringMap<Coverage> coverage;
  int64_t compared = 0, skipped = 0;
  bool hasOutputs = false;
  /// Whether a run that returned had nothing but shapes to show.
  bool sawNothing = false;
  const Outcome *obstacle = nullptr;
  /// A run that was given up, on an input that the old function finished.
  const Outcome *unfinished = nullptr;
};

ValueVerdict Judge::conclude() const {
  bool isTooLittle = llvm::any_of(
      coverage, [](const auto &entry) { return entry.second.isTooLittle(); });
  if ((compared > 0 || sawNothing) && unfinished) {
    ValueVerdict verdict = notChecked("for some inputs, " + unfinished->reason);
    verdict.op = unfinished->stoppedAt;
    return verdict;
  }
  if (compared > 0 && !isTooLittle)
    return {ValueVerdict::Kind::Same,
            "",
            {llvm::formatv("compared {0} of {1} elements over {2} input(s)",
                           compared, compared + skipped,
                           reference.samples.size())}};
  if (compared > 0)
    return notChecked("too much of a result is lost in rounding errors");
  if (sawNothing && skipped == 0)
    return {ValueVerdict::Kind::Same,
            "",
            {"it has no element to compare, and does nothing undefined"}};
  if (hasOutputs || !obstacle)
    return notChecked("every result is undefined or lost in rounding errors");
  ValueVerdict verdict =
      notChecked(obstacle->kind == Outcome::Kind::Undefined
                     ? "it is undefined for every input that was tried"
                     : obstacle->reason);
  verdict.op = obstacle->stoppedAt;
  verdict.cannotRunAfter = obstacle->kind == Outcome::Kind::Unsupported;
  return verdict;
}

} // namespace

ValueVerdict judge(const Runs &reference, const Runner &before,
                   const Runner &after, MutableArrayRef<Outcome> outcomes,
                   CompareOptions how) {
  Judge judge(reference, before, after, how);
  std::string warning;
  for (auto [sample, outcome] : llvm::zip(reference.samples, outcomes)) {
    if (!sample.surroundings.overlaps) {
      if (std::optional<ValueVerdict> verdict = judge.weigh(sample, outcome))
        return *verdict;
    } else if (auto verdict =
                   Judge(reference, before, after, how).weigh(sample, outcome);
               verdict && verdict->kind == ValueVerdict::Kind::Different) {
      warning = verdict->message;
    }
  }
  ValueVerdict verdict = judge.conclude();
  verdict.ifOverlapping = warning;
  return verdict;
}

std::optional<ValueVerdict> findMisfitResult(const Runs &reference,
                                             FunctionType signature) {
  // The pass may know more of an opaque op's result than its type says.
  if (!reference.opaqueOps.empty())
    return std::nullopt;
  for (const Sample &sample : reference.samples)
    for (auto [number, result, type] :
         llvm::enumerate(sample.outcome.results, signature.getResults()))
      if (!fitsType(result.shape, type) && !excusesShapes(reference, sample))
        return different(sample,
                         llvm::formatv("result #{0} has shape {1}, which does "
                                       "not fit its new type {2}",
                                       number, printList(result.shape), type));
  return std::nullopt;
}

} // namespace mlir::guard::eval
