// Chooses the inputs that a function is tried on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Samples.h"

#include "Guard/Compat/TosaViews.h"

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
constexpr Style kTameStyles[] = {Style::Tame, Style::Small, Style::Counting,
                                 Style::Sparse};

constexpr int64_t kFirstExtent = 3;
constexpr int64_t kOtherExtents[] = {0, 1, 5};
/// Primes past the usual sizes of a vector and of a tile, so that each has a
/// whole part and a rest.
constexpr int64_t kLargeExtents[] = {19, 67};
constexpr int64_t kMaxLargeCells = 1 << 14;
constexpr size_t kMaxSamplesPerExtent = 8;
constexpr unsigned kMaxGuesses = 400;
constexpr int64_t kEnoughEdges = 48;
/// Past this, no more samples are added to one that has shown something.
constexpr uint64_t kEnoughWork = 100'000'000;
constexpr int64_t kEnoughCells = 4'000'000;

constexpr uint64_t kWorkPerInputCell = 64;

using Group = SmallVector<size_t, 4>;

bool isBoundByWork(const SamplePlan &plan) {
  return plan.maxWork / kWorkPerInputCell <
         static_cast<uint64_t>(plan.maxCells);
}

Extents resized(Extents sizes, const Group &group, int64_t size) {
  for (size_t member : group)
    sizes[member] = size;
  return sizes;
}

/// The arguments' shapes, as a function of one size per dynamic extent.
class Shapes {
public:
  Shapes(const SamplePlan &plan, int64_t rankIfUnranked) : plan(plan) {
    for (Type type : plan.arguments) {
      Extents &shape = declared.emplace_back();
      if (auto shaped = dyn_cast<ShapedType>(type))
        shape = shaped.hasRank()
                    ? Extents(shaped.getShape())
                    : Extents(rankIfUnranked, ShapedType::kDynamic);
      else if (std::optional<int64_t> length = shapeTypeLength(type))
        shape = {*length};
      for (auto [axis, extent] : llvm::enumerate(shape))
        if (ShapedType::isDynamic(extent))
          dynamicAxes.push_back(axis);
    }
  }

  size_t numDynamic() const { return dynamicAxes.size(); }

  /// Sets of dynamic extents that a constraint is likely to tie together.
  std::vector<Group> groups() const {
    std::vector<Group> groups;
    auto add = [&](function_ref<bool(size_t)> isMember) {
      Group group(llvm::make_filter_range(llvm::seq(numDynamic()), isMember));
      if (!llvm::is_contained(groups, group))
        groups.push_back(group);
    };
    size_t few = std::min<size_t>(numDynamic(), 8);
    for (size_t i = 0; i < few; ++i)
      add([&](size_t k) { return dynamicAxes[k] == dynamicAxes[i]; });
    for (size_t i = 0; i < few; ++i)
      add([&](size_t k) { return k == i; });
    for (size_t i = 0; i < few; ++i)
      for (size_t j = 0; j < i; ++j)
        add([&](size_t k) { return k == i || k == j; });
    if (few > 0)
      add([](size_t) { return true; });
    return groups;
  }

  /// For each large extent, the first few sizes in which some have it.
  std::vector<Extents> enlarged(const Extents &sizes) const {
    constexpr size_t kEach = 3;
    std::vector<Extents> all;
    std::vector<Group> choices = groups();
    // With all of them first, which most functions accept.
    auto whole =
        llvm::find(choices, llvm::to_vector<4>(llvm::seq(numDynamic())));
    if (whole != choices.end())
      std::rotate(choices.begin(), whole, whole + 1);
    for (int64_t size : kLargeExtents) {
      size_t limit = all.size() + kEach;
      for (const Group &group : choices)
        if (Extents other = resized(sizes, group, size);
            all.size() < limit && shapesFor(other, kMaxLargeCells))
          all.push_back(other);
    }
    return all;
  }

  /// Nothing if the inputs are too large.
  std::optional<std::vector<Array>>
  fill(ArrayRef<int64_t> sizes, uint64_t number,
       function_ref<Style(const Format &, size_t)> styleOf) const {
    std::optional<std::vector<Extents>> shapes =
        shapesFor(sizes, isBoundByWork(plan) ? plan.maxWork / kWorkPerInputCell
                                             : plan.maxCells);
    if (!shapes)
      return std::nullopt;
    Random random(plan.seed, number);
    std::vector<Array> inputs;
    for (auto [type, shape] : llvm::zip(plan.arguments, *shapes)) {
      Format format = *elementFormatOf(type);
      inputs.push_back(
          seededArray(format, shape, styleOf(format, inputs.size()), random));
    }
    return inputs;
  }

private:
  std::optional<std::vector<Extents>> shapesFor(ArrayRef<int64_t> sizes,
                                                int64_t room) const {
    std::vector<Extents> shapes = declared;
    for (Extents &shape : shapes) {
      for (int64_t &extent : shape)
        if (ShapedType::isDynamic(extent))
          extent = std::exchange(sizes, sizes.drop_front()).front();
      std::optional<int64_t> count = boundedCount(shape, room);
      if (!count)
        return std::nullopt;
      room -= *count;
    }
    return shapes;
  }

  const SamplePlan &plan;
  std::vector<Extents> declared;
  Group dynamicAxes;
};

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
  Search(const SamplePlan &plan, function_ref<Outcome(ArrayRef<Array>)> run)
      : plan(plan), run(run) {}

  /// Whether it is pointless to try again with another rank.
  bool explore(const Shapes &shapes) {
    Extents sizes(shapes.numDynamic(), kFirstExtent);
    if (!attempt(shapes, sizes, kStyles[0]) && !sizes.empty())
      findSizes(shapes, sizes);
    if (plan.witness)
      attempt(shapes, sizes, Style::Tame, plan.witness);
    // Without arguments, one sample is like another.
    unsigned count = plan.arguments.empty() ? 1 : plan.count;
    for (unsigned i = 1; i < count && !isOver(); ++i)
      attempt(shapes, sizes, kStyles[i % std::size(kStyles)]);
    if (!sizes.empty() &&
        llvm::any_of(plan.arguments, llvm::IsaPred<IndexType>))
      matchIndexArguments(shapes);
    if (samples.empty())
      return isOver();

    if (plan.sumsHalvesInSingle && !isOver())
      overflowHalves();
    // One sample of a tiny input meets few of the edge values.
    int64_t cells = countCells(samples.front().inputs);
    for (int64_t i = 1;
         cells > 0 && i * cells < kEnoughEdges && i < plan.count && !isOver();
         ++i)
      attempt(shapes, sizes, Style::Edges);

    for (int64_t size : kOtherExtents) {
      size_t limit = samples.size() + kMaxSamplesPerExtent;
      for (const Group &group : shapes.groups())
        if (Extents other = resized(sizes, group, size);
            other != sizes && samples.size() < limit && !isOver())
          attempt(shapes, other, Style::Tame);
    }
    for (const Extents &other : shapes.enlarged(sizes))
      if (!isOver())
        attempt(shapes, other, Style::Tame);
    return true;
  }

  std::vector<Sample> finish() {
    if (samples.empty() || isUnsupported)
      return {Sample{{}, last}};
    return std::move(samples);
  }

private:
  bool attempt(const Shapes &shapes, ArrayRef<int64_t> sizes, Style style,
               std::optional<double> everyFloat = std::nullopt) {
    // The product of two sparse operands would be nothing but zeros.
    size_t sparse = style == Style::Sparse && sparseSamples++ % 2 != 0
                        ? plan.arguments.size() - 1
                        : 0;
    auto inputs = shapes.fill(
        sizes, attempts++, [&](const Format &format, size_t number) {
          return style == Style::Sparse && format.isFloat() && number != sparse
                     ? Style::Tame
                     : style;
        });
    if (inputs && everyFloat)
      for (const Array &input : *inputs)
        if (input.format.isFloat())
          std::fill(input.cells().begin(), input.cells().end(),
                    Cell::ofReal(input.format.round(*everyFloat)));
    return attempt(std::move(inputs));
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
    if (!isFirst && attempt(std::move(inputs)))
      samples.back().seeksOverflow = true;
  }

  bool attempt(std::optional<std::vector<Array>> inputs) {
    last = inputs ? run(*inputs) : tooLarge(plan);
    work += last.work + (inputs ? kWorkPerInputCell * countCells(*inputs) : 0);
    // A later input may only make a loop too long.
    isUnsupported = last.kind == Outcome::Kind::Unsupported && samples.empty();
    if (!last.returned())
      return false;
    hasShownSomething |= last.results.empty();
    for (const Array &result : last.results)
      hasShownSomething |=
          llvm::any_of(result.cells(), std::mem_fn(&Cell::isKnown));
    samples.push_back({std::move(*inputs), last});
    return true;
  }

  bool isOver() const {
    return isUnsupported || work > (hasShownSomething ? 1 : 64) * kEnoughWork;
  }

  /// An index argument may have to be an extent, or a factor of one.
  void matchIndexArguments(const Shapes &shapes) {
    Random random(plan.seed);
    Extents sizes(shapes.numDynamic());
    size_t limit = samples.size() + kMaxSamplesPerExtent;
    for (unsigned guess = 0;
         guess < kMaxGuesses && samples.size() < limit && !isOver(); ++guess) {
      for (int64_t &size : sizes)
        size = random.pick<int64_t>({0, 1, 2, 2, 3, 3, 4, 6});
      attempt(shapes, sizes, Style::Tame);
    }
  }

  /// Changes a few extents at a time, and keeps a change unless the run then
  /// stops sooner.
  void findSizes(const Shapes &shapes, Extents &sizes) {
    Extents likely{1, 2, 4};
    likely.append(plan.likelyExtents.begin(), plan.likelyExtents.end());
    std::vector<Group> groups = shapes.groups();
    Random random(plan.seed);
    uint64_t furthest = last.steps;
    for (unsigned guess = 0; guess < kMaxGuesses && !isOver(); ++guess) {
      auto size = std::min<int64_t>(random.pick<int64_t>(likely), 1 << 24);
      // A window's input is a little larger than its output, or twice as large.
      if (random.next() % 4 == 0)
        size = (size * random.between(1, 2)) + random.between(0, 4);
      Extents other = guess < likely.size()
                          ? Extents(sizes.size(), likely[guess])
                          : resized(sizes, random.pick<Group>(groups), size);
      bool works = attempt(shapes, other, Style::Small);
      if (works ||
          (last.steps >= furthest && last.kind != Outcome::Kind::OverBudget)) {
        furthest = last.steps;
        sizes = other;
      }
      if (works)
        return;
    }
  }

  const SamplePlan &plan;
  function_ref<Outcome(ArrayRef<Array>)> run;
  std::vector<Sample> samples;
  Outcome last;
  uint64_t attempts = 0, sparseSamples = 0, work = 0;
  bool hasShownSomething = false, isUnsupported = false;
};

} // namespace

std::vector<Sample> searchSamples(const SamplePlan &plan,
                                  function_ref<Outcome(ArrayRef<Array>)> run) {
  Search search(plan, run);
  bool hasUnranked =
      llvm::any_of(plan.arguments, llvm::IsaPred<UnrankedTensorType>);
  for (int64_t rank : {2, 1, 3, 4, 0, 5})
    if (search.explore(Shapes(plan, rank)) || !hasUnranked)
      break;
  return search.finish();
}

std::vector<Sample> guessSamples(const SamplePlan &plan) {
  Shapes shapes(plan, 2);
  std::vector<Sample> samples;
  int64_t cells = 0;
  auto add = [&](ArrayRef<int64_t> sizes, Style style) {
    if (cells > kEnoughCells)
      return;
    // A tame byte is any byte, which is too much for a shift.
    auto inputs =
        shapes.fill(sizes, samples.size(), [&](const Format &format, size_t) {
          bool isRisky = style == Style::Sparse || format.width <= 8;
          return !format.isFloat() && plan.restrictsIntegers && isRisky
                     ? Style::Small
                     : style;
        });
    if (!inputs)
      return;
    cells += countCells(*inputs);
    samples.push_back({std::move(*inputs), {}});
  };

  Extents sizes(shapes.numDynamic(), kFirstExtent);
  // One round of tiny inputs meets few values.
  constexpr int64_t kTinyCells = 1024;
  for (unsigned i = 0; i < std::max(plan.count, 1U); ++i)
    if (i < std::size(kTameStyles) || (cells > 0 && cells < kTinyCells))
      add(sizes, kTameStyles[i % std::size(kTameStyles)]);
  std::vector<Group> groups = shapes.groups();
  for (int64_t size : kOtherExtents)
    for (const Group &group : ArrayRef(groups).take_front(kMaxSamplesPerExtent))
      add(resized(sizes, group, size), Style::Tame);
  for (int64_t size : plan.likelyExtents.take_front(sizes.empty() ? 0 : 4))
    add(Extents(sizes.size(), size), Style::Tame);
  for (const Extents &other : shapes.enlarged(sizes))
    add(other, Style::Tame);
  return samples;
}

} // namespace mlir::guard::eval
