// Sets what two runs show side by side.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Observations.h"

#include "Semantics/Effects.h"

namespace mlir::guard::eval {

static const Effect *findEffect(ArrayRef<Effect> effects, StringRef label) {
  const auto *found = llvm::find_if(
      effects, [&](const Effect &effect) { return effect.label == label; });
  return found == effects.end() ? nullptr : found;
}

std::vector<Observation> pairUp(const Runs &reference, const Outcome &expected,
                                const Outcome &found) {
  std::vector<Observation> all;
  for (auto [number, old, now] :
       llvm::enumerate(expected.results, found.results))
    all.push_back({"result #" + std::to_string(number), &old, &now, number});
  for (const Effect &old : expected.state)
    if (const Effect *now = findEffect(found.state, old.label);
        now || old.initial)
      all.push_back({old.label, &old.value, now ? &now->value : &*old.initial});
  for (const auto &declaration : reference.declarations)
    if (const Effect *now =
            findEffect(found.state, labelGlobal(declaration.first()));
        now && now->initial && !findEffect(expected.state, now->label))
      all.push_back({now->label, &*now->initial, &now->value});
  for (auto [old, now] : llvm::zip(expected.events, found.events)) {
    if (old.label != now.label)
      break;
    all.push_back(
        {old.label, &old.value, &now.value, std::nullopt, old.op, now.op});
  }
  return all;
}

const Array *Variants::find(Variant variant, size_t position) {
  using Noise = EvaluationOptions::Noise;
  std::optional<Run> &run = runs[static_cast<size_t>(variant)];
  if (!run) {
    run.emplace().outcome =
        before.evaluateAgain(sample, [&](EvaluationOptions &options) {
          if (variant == Variant::OtherChoices)
            options.takesOtherChoices = true;
          else
            options.noise = variant == Variant::RandomNoise
                                ? Noise::RandomSigns
                                : Noise::AwayFromZero;
        });
    if (run->outcome.returned())
      run->observations = pairUp(reference, run->outcome, found);
  }
  if (position >= run->observations.size())
    return nullptr;
  const Observation &observation = run->observations[position];
  const Array &array = *observation.expected;
  return array.shape == observation.found->shape &&
                 array.format.storesLike(observation.found->format)
             ? &array
             : nullptr;
}

} // namespace mlir::guard::eval
