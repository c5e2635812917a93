// Chooses the inputs that a function is tried on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Samples.h"

#include "Arguments.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

namespace {

/// The most telling first, since a large function gets few.
constexpr Style kStyles[] = {
    Style::Tame,         Style::Edges,         Style::Sparse,
    Style::Zero,         Style::Small,         Style::Wide,
    Style::Counting,     Style::Sparse,        Style::Sprinkled,
    Style::Lowest,       Style::Highest,       Style::Edges,
    Style::PlusInfinity, Style::MinusInfinity, Style::NotANumber,
    Style::Sprinkled};

constexpr int64_t kFirstExtent = 3;
constexpr int64_t kOtherExtents[] = {0, 1, 5};
/// Primes past the usual sizes of a vector and of a tile, so that each has a
/// whole part and a rest.
constexpr int64_t kLargeExtents[] = {19, 67};
constexpr int64_t kMaxLargeCells = 1 << 14;
constexpr size_t kMaxSamplesPerExtent = 8;
constexpr unsigned kMaxGuesses = 600;
constexpr int64_t kEnoughEdges = 48;
/// Past this, no more samples are added to one that has shown something. TOSA's
/// ops are large, and few.
constexpr uint64_t kEnoughWork = 4'000'000, kEnoughTosaWork = 100'000'000;

constexpr uint64_t kWorkPerInputCell = 32, kWorkPerAttempt = 4000;

bool isBoundByWork(const SamplePlan &plan) {
  return plan.maxWork / kWorkPerInputCell <
         static_cast<uint64_t>(plan.maxCells);
}

int64_t countCells(ArrayRef<Array> arrays) {
  int64_t count = 0;
  for (const Array &array : arrays)
    count += array.size();
  return count;
}

Outcome tooLarge(const SamplePlan &plan) {
  return Outcome::stopped(Outcome::Kind::OverBudget,
                          isBoundByWork(plan)
                              ? "it needs more work than allowed"
                              : "it needs more memory than allowed");
}

class Search {
public:
  Search(const SamplePlan &plan, RunSample run)
      : plan(plan), run(run), random(plan.seed),
        enough((plan.function.holdsTosa && !plan.isPiece ? kEnoughTosaWork
                                                         : kEnoughWork) *
               std::max<uint64_t>(plan.count / std::size(kStyles), 1)) {
    around.ignoresOrder = plan.function.hasUnorderedCalls;
    likely = {1, 2, 4};
    llvm::append_range(likely, plan.function.extents);
    llvm::append_range(likely, plan.function.numbers);
  }

  /// Whether it is pointless to try again with another rank.
  bool explore(int64_t rankIfUnranked) {
    arguments.emplace(plan.arguments, rankIfUnranked);
    valid = {Extents(arguments->numDynamic(), kFirstExtent)};
    if (!attempt(valid, kStyles[0]) && !isOver())
      findValid();
    if (samples.empty() && last.kind == Outcome::Kind::Undefined &&
        !valid.sizes.empty())
      tryEmpty();
    if (!samples.empty())
      valid.integers = arguments->readIntegers(samples.front().inputs);
    if (plan.witness)
      attempt({valid.sizes}, Style::Tame, plan.witness);
    if (!samples.empty() && !isOver())
      varyIntegers(/*goal=*/8);
    // Without arguments, one sample is like another.
    unsigned count = plan.arguments.empty() && !hasAsked ? 1 : plan.count;
    for (unsigned i = 1; i < count && !isOver(); ++i)
      attemptFreely(valid, kStyles[i % std::size(kStyles)]);
    if (samples.empty())
      return isOver();

    if (plan.function.sumsHalvesInSingle && !isOver())
      overflowHalves();
    // One sample of a tiny input meets few of the edge values.
    int64_t cells = countCells(samples.front().inputs);
    for (int64_t i = 1;
         cells > 0 && i * cells < kEnoughEdges && i < plan.count && !isOver();
         ++i)
      attempt({valid.sizes}, Style::Edges);
    varySizes();
    varyIntegers(/*goal=*/24);
    varyMemRefs();
    return true;
  }

  std::vector<Sample> finish() {
    if (samples.empty() || last.kind == Outcome::Kind::Unsupported)
      return {Sample{{},
                     tooLong && last.kind == Outcome::Kind::Undefined ? *tooLong
                                                                      : last}};
    return std::move(samples);
  }

private:
  bool attempt(const Choice &choice, Style style,
               std::optional<double> everyFloat = std::nullopt) {
    // The product of two sparse operands would be nothing but zeros.
    size_t sparse = style == Style::Sparse && sparseSamples++ % 2 != 0
                        ? plan.arguments.size() - 1
                        : 0;
    uint64_t room = std::min(plan.maxWork, limit()) / kWorkPerInputCell;
    std::optional<std::vector<Extents>> shapes = arguments->shapesFor(
        choice.sizes,
        static_cast<int64_t>(std::min<uint64_t>(room, plan.maxCells)));
    Random values(plan.seed, attempts);
    if (!shapes) {
      ++attempts;
      last = tooLarge(plan);
      return false;
    }
    Sample sample{arguments->fill(*shapes, choice.integers, values,
                                  [&](const Format &format, size_t number) {
                                    if (!format.isFloat() &&
                                        !choice.integers.empty() &&
                                        integerStyle)
                                      return *integerStyle;
                                    return style == Style::Sparse &&
                                                   format.isFloat() &&
                                                   number != sparse
                                               ? Style::Tame
                                               : style;
                                  }),
                  {},
                  around};
    sample.surroundings.seed = values.next();
    for (const Array &input : sample.inputs)
      if (everyFloat && input.format.isFloat())
        std::fill(input.cells().begin(), input.cells().end(),
                  Cell::ofReal(input.format.round(*everyFloat)));
    return attempt(std::move(sample));
  }

  /// With seeded integers, or if those will not do, with the chosen ones.
  bool attemptFreely(const Choice &choice, Style style) {
    return attempt({choice.sizes}, style) ||
           (!choice.integers.empty() && !isOver() && attempt(choice, style));
  }

  bool attempt(Sample sample) {
    last = run(sample, limit());
    ++attempts;
    work += last.work + kWorkPerAttempt +
            (kWorkPerInputCell * countCells(sample.inputs));
    hasAsked |= last.hasAsked;
    if (!tooLong && (last.kind == Outcome::Kind::TooLong ||
                     last.kind == Outcome::Kind::OverBudget))
      tooLong = last;
    if (!last.returned())
      return false;
    hasShownSomething |= last.results.empty();
    for (const Array &result : last.results)
      hasShownSomething |= llvm::any_of(result.cells(), [](const Cell &cell) {
        return cell.isKnown() || cell.status == Status::Uninitialised;
      });
    if (samples.empty())
      firstWork = last.work + (kWorkPerInputCell * countCells(sample.inputs));
    sample.outcome = last;
    samples.push_back(std::move(sample));
    return true;
  }

  /// An odd integer must not make a small function run for long.
  uint64_t limit() const {
    if (samples.empty())
      return attempts == 0 || plan.function.holdsTosa ? UINT64_MAX
                                                      : 32 * enough;
    return std::max(enough / 2, 2 * firstWork);
  }

  bool isOver() const {
    uint64_t patience = plan.function.holdsTosa ? 64 : 16;
    return last.kind == Outcome::Kind::Unsupported ||
           work > (hasShownSomething ? 1 : patience) * enough;
  }

  /// One product that overflows f16, and vectors that bring it back as a bias
  /// would. Only a wider accumulator gets that right.
  void overflowHalves() {
    std::vector<Array> inputs = samples.front().inputs;
    bool isFirst = true;
    for (Array &input : inputs) {
      if (input.format.semantics != &APFloat::IEEEhalf())
        continue;
      input = Array::make(input.format, input.shape);
      for (Cell &cell : input.cells().take_front(
               std::exchange(isFirst, false) ? 1 : input.size()))
        cell = Cell::ofReal(input.rank() == 1 ? -60000 : 300);
    }
    if (!isFirst && attempt({std::move(inputs), {}, around}))
      samples.back().seeksOverflow = true;
  }

  int64_t guessNumber() {
    auto number = std::min<int64_t>(random.pick<int64_t>(likely), 1 << 24);
    // A window's input is a little larger than its output, or twice as large.
    return random.next() % 4 == 0
               ? (number * random.between(1, 2)) + random.between(0, 4)
               : number;
  }

  /// Changes some sizes, or an integer, or both to one number.
  Choice mutate(Choice choice, ArrayRef<Group> groups) {
    bool changesInteger =
        !choice.integers.empty() && (groups.empty() || random.next() % 3 != 0);
    int64_t number = guessNumber();
    if (!choice.sizes.empty() && random.next() % 4 == 0)
      number = random.pick<int64_t>(choice.sizes) +
               (changesInteger ? random.between(-1, 0) : 0);
    else if (random.next() % 2 == 0 && changesInteger)
      number = random.between(-1, 9);
    if (changesInteger)
      choice.integers[random.next() % choice.integers.size()] = number;
    if (!groups.empty() && number > 0 &&
        (!changesInteger || random.next() % 4 == 0))
      choice = resized(choice, random.pick<Group>(groups), number);
    return choice;
  }

  /// Choices that suit many functions, the smallest first.
  std::vector<Choice> usualChoices() const {
    Extents sizes{kFirstExtent, 8};
    llvm::append_range(sizes, likely);
    sizes.append(
        {16, 64, 2 * std::min<int64_t>(*llvm::max_element(likely), 1 << 24)});
    std::vector<Choice> choices;
    auto add = [&](const Choice &choice) {
      if (!llvm::is_contained(choices, choice))
        choices.push_back(choice);
    };
    for (int64_t size : sizes)
      for (int64_t integer : {int64_t{1}, int64_t{0}, size, size / 2})
        add({Extents(arguments->numDynamic(), size),
             Extents(arguments->numIntegers(), integer)});
    for (const Extents &shape : plan.function.shapes)
      add(arguments->imitate(shape, kFirstExtent));
    return choices;
  }

  /// Tries the usual, and then changes a little at a time. A change is kept
  /// unless the run then stops sooner.
  void findValid() {
    std::vector<Choice> usual = usualChoices();
    std::vector<Group> groups = arguments->groups();
    bool hasKnobs = !groups.empty() || arguments->numIntegers() > 0;
    uint64_t furthest = 0;
    for (unsigned guess = 0; guess < kMaxGuesses && !isOver(); ++guess) {
      if (!hasKnobs && guess > (hasAsked ? 16 : 2))
        return;
      Surroundings earlier = around;
      if (hasAsked && guess % 2 != 0) {
        around.style =
            random.pick<Style>({Style::Zero, Style::Small, Style::Tame});
        around.dynamicExtent = guessNumber();
      }
      Choice other =
          guess < usual.size() ? usual[guess] : mutate(valid, groups);
      Style style = guess % 3 == 2 ? Style::Zero : Style::Small;
      if (attempt(other, style)) {
        valid = other;
        integerStyle = style;
        return;
      }
      if (last.kind == Outcome::Kind::Undefined && last.steps >= furthest) {
        furthest = last.steps;
        valid = other;
      } else {
        around = earlier;
      }
      if (valid.integers.empty())
        valid.integers = other.integers;
    }
  }

  /// A static extent of 0 may ask for that of the others.
  void tryEmpty() {
    Choice empty{Extents(valid.sizes.size(), 0)};
    Outcome failure = last;
    if (attempt(empty, Style::Tame))
      valid = empty;
    else
      last = failure;
  }

  /// Walks among the valid integers, toward those for which more of the
  /// function runs.
  void varyIntegers(size_t goal) {
    if (valid.integers.empty())
      return;
    std::vector<Group> groups = arguments->groups();
    goal = samples.size() + std::min<size_t>(goal, 6 * valid.integers.size());
    for (size_t guess = 0;
         guess < 4 * goal && samples.size() < goal && !isOver(); ++guess) {
      Choice other = mutate(valid, groups);
      if (random.next() % 2 == 0)
        other = mutate(other, groups);
      if (other == valid ||
          !arguments->shapesFor(
              other.sizes,
              std::max(kMaxLargeCells, countCells(samples.front().inputs))) ||
          !attempt(other, Style::Tame))
        continue;
      if (last.steps > std::max(busiest, samples.front().outcome.steps) &&
          last.work < enough / 64) {
        busiest = last.steps;
        valid = other;
      }
    }
  }

  void varySizes() {
    std::vector<Group> groups = arguments->groups();
    for (int64_t size : kOtherExtents) {
      size_t goal = samples.size() + kMaxSamplesPerExtent;
      for (const Group &group : groups)
        if (Choice other = resized(valid, group, size);
            !(other == valid) && samples.size() < goal && !isOver())
          attemptFreely(other, Style::Tame);
    }
    // With all of them first, which most functions accept.
    auto whole = llvm::find(
        groups, llvm::to_vector<4>(llvm::seq(arguments->numDynamic())));
    if (whole != groups.end())
      std::rotate(groups.begin(), whole, whole + 1);
    for (int64_t size : kLargeExtents) {
      unsigned left = 3;
      for (const Group &group : groups)
        if (Choice other = resized(valid, group, size);
            left > 0 && !isOver() &&
            arguments->shapesFor(other.sizes, kMaxLargeCells)) {
          attemptFreely(other, Style::Tame);
          --left;
        }
    }
  }

  /// Runs the busiest sample again, with its memrefs laid out otherwise.
  void varyMemRefs() {
    Sample sample =
        *llvm::max_element(samples, [](const Sample &a, const Sample &b) {
          return a.outcome.steps < b.outcome.steps;
        });
    if (last.kind == Outcome::Kind::Unsupported || sample.outcome.work > enough)
      return;
    sample.surroundings.padsLayouts = true;
    if (arguments->hasOpenLayout)
      attempt(sample);
    sample.surroundings.padsLayouts = false;
    sample.surroundings.overlaps = true;
    if (arguments->mayOverlap)
      attempt(sample);
  }

  const SamplePlan &plan;
  RunSample run;
  Random random;
  uint64_t enough;
  /// Numbers that a size or an index may have to match.
  Extents likely;
  std::optional<Arguments> arguments;
  Choice valid;
  /// Of the integers in tensors, where tame ones would not do.
  std::optional<Style> integerStyle;
  Surroundings around;
  std::vector<Sample> samples;
  Outcome last;
  std::optional<Outcome> tooLong;
  uint64_t attempts = 0, sparseSamples = 0, work = 0, firstWork = 0,
           busiest = 0;
  bool hasShownSomething = false, hasAsked = false;
};

} // namespace

std::vector<Sample> searchSamples(const SamplePlan &plan, RunSample run) {
  Search search(plan, run);
  bool hasUnranked = llvm::any_of(
      plan.arguments, llvm::IsaPred<UnrankedTensorType, UnrankedMemRefType>);
  for (int64_t rank : {2, 1, 3, 4, 0, 5})
    if (search.explore(rank) || !hasUnranked)
      break;
  return search.finish();
}

} // namespace mlir::guard::eval
