// Dot products are summed as f64, which is what the specification measures
// floats against, and which is exact for all but the largest integers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DotProducts.h"

#include "Combiner.h"
#include "Semantics/Terms/Path.h"

#include <cstring>

namespace mlir::guard::eval {

namespace {

constexpr int64_t kRowsAtOnce = 8;
constexpr size_t kLanes = 4;

/// A row or filter, less its zero point, laid out for the inner loop.
struct Packed {
  /// Padded with zeros to a multiple of the lanes.
  std::vector<double> values;
  /// Squared. Empty if there are none.
  std::vector<double> errors;
  double norm = 0, errorNorm = 0;
  /// Of the absolute values.
  double total = 0, greatest = 0;
  int64_t nonzeros = 0;
  bool hasPadding = false;
  Status status = Status::Known;

  void pack(ArrayRef<const Cell *> terms, bool isFloat, int64_t zero) {
    values.assign(llvm::alignTo(terms.size(), kLanes), 0);
    errors.clear();
    status = Status::Known;
    double squares = 0, errorSquares = 0;
    total = greatest = 0;
    nonzeros = 0;
    hasPadding = false;
    for (auto [i, term] : llvm::enumerate(terms)) {
      hasPadding |= !term;
      if (!term)
        continue;
      status = std::max(status, term->status);
      double value = isFloat ? term->real
                             : static_cast<double>(term->integer) -
                                   static_cast<double>(zero);
      values[i] = value;
      squares += value * value;
      total += std::abs(value);
      greatest = std::max(greatest, std::abs(value));
      nonzeros += value != 0;
      if (term->error > 0) {
        double square = static_cast<double>(term->error) * term->error;
        errors.resize(values.size());
        errors[i] = square;
        errorSquares += square;
      }
    }
    norm = std::sqrt(squares);
    errorNorm = std::sqrt(errorSquares);
  }

  double relativeError() const { return norm > 0 ? errorNorm / norm : 0; }
};

using Sums = std::array<double, kRowsAtOnce>;
using Rows = std::array<const double *, kRowsAtOnce>;

// Wider registers give the same sums, twice as fast.
#if defined(__x86_64__) && defined(__GLIBC__)
#define GUARD_FOR_EACH_VECTOR_UNIT                                             \
  __attribute__((target_clones("avx2", "default")))
#else
#define GUARD_FOR_EACH_VECTOR_UNIT
#endif

/// Several sums at once share each load of the filter and hide the adder's
/// delay.
GUARD_FOR_EACH_VECTOR_UNIT Sums dot(const Rows &rows, ArrayRef<double> filter,
                                    bool squaresFilter) {
  using Lanes = double __attribute__((vector_size(kLanes * sizeof(double))));
  Lanes sums[kRowsAtOnce] = {};
  for (size_t i = 0, e = filter.size(); i < e; i += kLanes) {
    Lanes weights, values;
    std::memcpy(&weights, filter.data() + i, sizeof(Lanes));
    if (squaresFilter)
      weights *= weights;
#pragma GCC unroll 8
    for (int64_t row = 0; row < kRowsAtOnce; ++row) {
      std::memcpy(&values, rows[row] + i, sizeof(Lanes));
      sums[row] += values * weights;
    }
  }
  Sums totals{};
  for (int64_t row = 0; row < kRowsAtOnce; ++row)
    totals[row] = (sums[row][0] + sums[row][1]) + (sums[row][2] + sums[row][3]);
  return totals;
}

/// The squared error that the filter's own errors cause.
double filterVariance(const Packed &row, const Packed &filter) {
  double sum = 0;
  for (auto [value, error] : llvm::zip(row.values, filter.errors))
    sum += value * value * error;
  return sum;
}

/// The sum as a plain loop gives it.
double sumStepwise(const Format &accumulator, const Packed &row,
                   const Packed &filter) {
  double sum = 0;
  for (auto [value, weight] : llvm::zip(row.values, filter.values))
    sum = accumulator.round(sum + (value * weight));
  return sum;
}

Cell finishReal(const DotProducts &job, const Format &format, const Packed &row,
                const Packed &filter, double sum, double variance, Cell bias) {
  if (std::isnan(row.norm) || (std::isnan(filter.norm) && !row.hasPadding))
    return roundReal(format, std::nan(""), 0);
  // An infinity or NaN spreads further where padding is multiplied out.
  if (!std::isfinite(row.norm * filter.norm))
    return unstable();
  double magnitude =
      std::min({row.norm * filter.norm, row.total * filter.greatest,
                row.greatest * filter.total}) +
      std::abs(bias.real);
  if (!(magnitude <= job.accumulator.largest / 2))
    return unstable();
  // The operands' errors are independent, or all in proportion.
  double inherited =
      std::max({std::sqrt(variance + filterVariance(row, filter)),
                std::abs(sum) * (row.relativeError() + filter.relativeError()),
                row.errorNorm * filter.errorNorm});
  // The bias may be added after rounding to the result's type.
  return roundReal(
      format, sum + bias.real,
      inherited + bias.error + (format.epsilon() * std::abs(sum)) +
          summationError(job.accumulator,
                         std::min(row.nonzeros, filter.nonzeros) + 1, magnitude,
                         sum));
}

Cell finishInteger(const DotProducts &job, const Format &format,
                   const Packed &row, const Packed &filter, double sum,
                   Cell bias) {
  WideInt limit = std::min<WideInt>(job.accumulator.highest(), 1LL << 52);
  if ((row.norm * filter.norm) + std::abs(static_cast<double>(bias.integer)) <
      static_cast<double>(limit))
    return format.exactlyOrWrapped(static_cast<int64_t>(sum) + bias.integer);
  if (row.norm >= 0x1p52 || filter.norm >= 0x1p52)
    return unstable();

  // The terms of either sign bound the partial sums of every order.
  WideInt positive = std::max<int64_t>(bias.integer, 0);
  WideInt negative = std::min<int64_t>(bias.integer, 0);
  for (int64_t i = 0; i < job.depth; ++i) {
    WideInt term = static_cast<WideInt>(row.values[i]) *
                   static_cast<int64_t>(filter.values[i]);
    (term < 0 ? negative : positive) += term;
  }
  if (!job.accumulator.exactly(positive + negative).isKnown()) {
    Cell wrapped = format.wrap(positive + negative);
    wrapped.status = Status::Wrapped;
    return wrapped;
  }
  if (positive > job.accumulator.highest() ||
      negative < job.accumulator.lowest())
    return unstable();
  return format.exactlyOrWrapped(positive + negative);
}

/// Term by term, as the specification has it.
bool computePlainly(const DotProducts &job, Step &s,
                    DotProducts::Gather gatherRow,
                    DotProducts::Gather gatherFilter) {
  if (!s.interpreter.spend(WideInt(job.depth) * job.rows * job.filters * 3 *
                           kWorkPerOp))
    return false;
  const Format &accumulator = job.accumulator;
  Combiner adder(s, "add", accumulator), multiplier(s, "mul", accumulator);
  auto read = [&](size_t operand, Cell cell, int64_t zero) {
    const Format &format = s[operand].format;
    cell = converted(s, s.path()->lift(cell, format), format, accumulator,
                     signOf(format));
    return zero == 0 ? cell : adder.combine({cell, accumulator.wrap(-zero)});
  };
  std::vector<const Cell *> row(job.depth), filter(job.depth);
  std::vector<Cell> addends;
  for (int64_t i = 0; i < job.rows; ++i) {
    gatherRow(i, row);
    for (int64_t j = 0; j < job.filters; ++j) {
      gatherFilter(j, filter);
      addends.clear();
      if (!job.biases.empty())
        addends.push_back(read(2, job.biases[j % job.biases.size()], 0));
      for (auto [value, weight] : llvm::zip(row, filter))
        if (value)
          addends.push_back(
              multiplier.combine({read(0, *value, job.rowZero),
                                  read(1, *weight, job.filterZero)}));
      job.output[(i * job.rowStride) + j] = converted(
          s, adder.combine(addends), accumulator, s.format(), Sign::Signed);
    }
  }
  return true;
}

} // namespace

bool DotProducts::compute(Step &s, Gather gatherRow,
                          Gather gatherFilter) const {
  if (rows == 0 || filters == 0)
    return true;
  if (isSymbolic)
    return computePlainly(*this, s, gatherRow, gatherFilter);
  constexpr int64_t kWorkPerPackedTerm = 4;
  // That is slow, and a small op shows as much as a large one.
  constexpr int64_t kMaxStepwiseTerms = 1 << 22;
  bool isStepwise = s.interpreter.options.roundsEachTerm &&
                    accumulator.isFloat() && accumulator.width < 32 &&
                    WideInt(depth) * rows * filters <= kMaxStepwiseTerms;
  if (!s.interpreter.spend(WideInt(depth) *
                           ((WideInt(rows) * filters) +
                            (kWorkPerPackedTerm * (WideInt(rows) + filters)))))
    return false;
  const Format &format = s.format();
  std::vector<const Cell *> terms(depth);
  std::vector<Packed> packedFilters(filters);
  for (auto [number, filter] : llvm::enumerate(packedFilters)) {
    gatherFilter(static_cast<int64_t>(number), terms);
    filter.pack(terms, format.isFloat(), filterZero);
  }

  const std::vector<double> zeros(llvm::alignTo(depth, kLanes));
  std::array<Packed, kRowsAtOnce> block;
  for (int64_t first = 0; first < rows; first += kRowsAtOnce) {
    int64_t count = std::min(kRowsAtOnce, rows - first);
    Rows values, errors;
    values.fill(zeros.data());
    errors.fill(zeros.data());
    bool hasErrors = false;
    for (int64_t i = 0; i < count; ++i) {
      gatherRow(first + i, terms);
      block[i].pack(terms, format.isFloat(), rowZero);
      values[i] = block[i].values.data();
      if (!block[i].errors.empty()) {
        errors[i] = block[i].errors.data();
        hasErrors = true;
      }
    }

    for (auto [number, filter] : llvm::enumerate(packedFilters)) {
      Sums sums = dot(values, filter.values, /*squaresFilter=*/false);
      Sums variances = hasErrors
                           ? dot(errors, filter.values, /*squaresFilter=*/true)
                           : Sums{};
      Cell bias = biases.empty() ? Cell() : biases[number % biases.size()];
      for (int64_t i = 0; i < count; ++i) {
        Cell &out = output[((first + i) * rowStride) + number];
        if (isStepwise)
          sums[i] = sumStepwise(accumulator, block[i], filter);
        Status status = std::max({block[i].status, filter.status, bias.status});
        if (status != Status::Known)
          out = Cell::lacking(status);
        else if (format.isFloat())
          out = finishReal(*this, format, block[i], filter, sums[i],
                           variances[i], bias);
        else
          out = finishInteger(*this, format, block[i], filter, sums[i], bias);
      }
    }
  }
  return true;
}

} // namespace mlir::guard::eval
