// Inputs that are derived from the two programs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DerivedSamples.h"

#include "Arguments.h"
#include "Literals.h"

#include <set>

namespace mlir::guard::eval {

constexpr uint64_t kWorkPerInputCell = 64, kWorkPerAttempt = 4000;

DerivedSamples::DerivedSamples(const Runs &reference, const Runner &before,
                               const Runner &after, uint64_t seed,
                               uint64_t maxWork)
    : reference(reference), before(before), after(after),
      first(reference.samples.front()), random(seed, /*stream=*/1),
      maxWork(maxWork), options(before.getOptions()),
      evaluator(before.getFunction(), before.getSymbols(), options) {}

bool DerivedSamples::attempt(std::vector<Array> inputs, uint64_t limit) {
  options.maxWork = options.maxLoopWork = limit;
  Sample sample{std::move(inputs), {}, first.surroundings};
  sample.outcome = evaluator.run(sample.inputs, sample.surroundings);
  spent += sample.outcome.work + kWorkPerAttempt;
  for (const Array &input : sample.inputs)
    spent += kWorkPerInputCell * input.size();
  if (!sample.outcome.returned())
    return false;
  samples.push_back(std::move(sample));
  return true;
}

std::vector<Sample> DerivedSamples::take() {
  work += std::exchange(spent, 0);
  return std::exchange(samples, {});
}

std::vector<Sample> DerivedSamples::replay(std::vector<Sample> inputs) {
  for (Sample &sample : inputs)
    attempt(std::move(sample.inputs), (4 * first.outcome.work) + maxWork);
  return take();
}

static std::set<int64_t> findCounts(const Runner &before, const Runner &after) {
  constexpr int64_t kMaxSmall = 17;
  std::set<int64_t> counts;
  for (int64_t count = 0; count <= kMaxSmall; ++count)
    counts.insert(count);
  // A count may be kept in a byte, or in a word.
  Extents bounds{128, 256, 1024, 32768, 65536};
  for (const Runner *runner : {&before, &after})
    llvm::append_range(bounds, runner->getSummary().numbers);
  for (int64_t bound : bounds)
    counts.insert({bound - 1, bound, bound + 1, (2 * bound) + 1});
  return counts;
}

std::vector<Sample> DerivedSamples::varyExtents() {
  constexpr unsigned kMaxFailures = 3, kChoicesPerCount = 3;
  ArrayRef<Type> types = reference.signature.getInputs();
  if (llvm::any_of(types,
                   llvm::IsaPred<UnrankedTensorType, UnrankedMemRefType>))
    return {};
  Arguments arguments(types, /*rankIfUnranked=*/0);
  const Choice valid{arguments.readSizes(first.inputs),
                     arguments.readIntegers(first.inputs)};

  // Each sets some extents to the count, or one integer.
  struct Knob {
    Group group;
    std::optional<size_t> integer;
    unsigned failures = 0;
  };
  std::vector<Knob> knobs;
  for (const Group &group : arguments.groups())
    knobs.push_back({group, std::nullopt});
  for (size_t i = 0; i < valid.integers.size(); ++i)
    knobs.push_back({{}, i});

  size_t turn = 0;
  for (int64_t count : findCounts(before, after))
    for (size_t i = 0, tried = 0;
         i < knobs.size() && tried < kChoicesPerCount && spent < maxWork; ++i) {
      Knob &knob = knobs[turn++ % knobs.size()];
      if (knob.failures == kMaxFailures)
        continue;
      Choice choice = resized(valid, knob.group, count);
      if (knob.integer)
        choice.integers[*knob.integer] = count;
      auto shapes = arguments.shapesFor(
          choice.sizes, static_cast<int64_t>(maxWork / kWorkPerInputCell / 8));
      bool works =
          shapes && attempt(arguments.fill(*shapes, choice.integers, random,
                                           [](const Format &, size_t) {
                                             return Style::Tame;
                                           }),
                            maxWork / 8);
      // A function may well refuse the least counts, and take others.
      knob.failures = works || count < 4 ? 0 : knob.failures + 1;
      tried += works;
    }
  return take();
}

std::vector<Sample> DerivedSamples::varyValues() {
  Literals literals({before.getFunction(), after.getFunction()}, random);
  ArrayRef<Type> types = reference.signature.getInputs();
  uint64_t cost = first.outcome.work;
  for (const Array &input : first.inputs)
    cost += kWorkPerInputCell * input.size();
  while (!types.empty() && spent + cost < maxWork) {
    // The integers that steer must mostly be valid.
    const Sample &model =
        reference.samples[random.next() % reference.samples.size()];
    bool keepsSteering =
        samples.size() * 4 * (cost + kWorkPerAttempt) < spent ||
        random.next() % 4 == 0;
    const Sample &like =
        model.outcome.work <= 2 * first.outcome.work ? model : first;
    std::vector<Array> inputs;
    for (auto [type, input] : llvm::zip(types, like.inputs))
      inputs.push_back(keepsSteering && maySteer(type) && random.next() % 4 != 0
                           ? input
                           : literals.draw(input.format, input.shape, inputs));
    attempt(std::move(inputs), (2 * first.outcome.work) + (maxWork / 64));
  }
  return take();
}

std::vector<Sample> DerivedSamples::isolateTerms() {
  constexpr size_t kMaxOperands = 2;
  constexpr uint64_t kTosaWorth = 16;
  if (!reference.allowsReordering ||
      first.outcome.work >
          maxWork * (before.getSummary().holdsTosa ? kTosaWorth : 1) / 4)
    return {};
  size_t operands = 0;
  for (auto [number, input] : llvm::enumerate(first.inputs)) {
    if (!input.format.isFloat() || input.rank() == 0 || input.size() < 64 ||
        ++operands > kMaxOperands)
      continue;
    // The ends are where a loop goes wrong.
    int64_t length = input.shape.back();
    for (int64_t column : {length - 1, int64_t{0}, int64_t{-1}}) {
      std::vector<Array> inputs = first.inputs;
      const Array &oneHot = inputs[number] =
          Array::make(input.format, input.shape);
      for (int64_t row = 0; row < input.size(); row += length)
        oneHot[row + (column < 0 ? random.between(0, length - 1) : column)] =
            Cell::ofReal(1);
      attempt(std::move(inputs), (2 * first.outcome.work) + kWorkPerAttempt);
    }
  }
  return take();
}

} // namespace mlir::guard::eval
