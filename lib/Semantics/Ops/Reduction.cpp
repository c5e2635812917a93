// TOSA's reductions and argmax.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Combiner.h"
#include "Compat/Release.h"
#include "Families.h"

namespace mlir::guard::eval {

namespace {

/// Adds a result of `combine(line)` for each line along the op's axis. A line
/// that holds terms is for `plain`.
bool reduce(Step &s, const Combiner *plain,
            function_ref<Cell(ArrayRef<Cell>)> combine) {
  if (!plain && s.holdsTerms())
    return runUninterpreted(s);
  Array input = s[0];
  int64_t axis = viewAxis(s.op, s.kind);
  bool dropsAxis = s.kind == OpKind::ArgMax;
  // The dialect lets a tensor of rank 0 be reduced along axis 0.
  if (input.rank() == 0) {
    input.shape = {1};
    dropsAxis = true;
  }
  if (!s.requireAxis(input, axis) ||
      !s.requireTypes(s.kind == OpKind::ArgMax
                          ? !s.format().isFloat()
                          : input.format.storesLike(s.format())) ||
      !s.interpreter.spend(WideInt(input.size()) * 8))
    return false;
  Extents shape = input.shape;
  int64_t length = std::exchange(shape[axis], 1);
  int64_t inner = stridesOf(shape)[axis];
  if (dropsAxis)
    shape.erase(shape.begin() + axis);
  Array *result = s.addResult(shape);
  if (!result)
    return false;

  SmallVector<Cell> line;
  for (int64_t i = 0, e = result->size(); i < e; ++i) {
    line.clear();
    Status status = Status::Known;
    for (int64_t k = 0; k < length; ++k) {
      line.push_back(
          input[((((i / inner) * length) + k) * inner) + (i % inner)]);
      status = std::max(status, line.back().status);
    }
    if (status == Status::Symbolic)
      (*result)[i] = plain->combine(line);
    else
      (*result)[i] =
          status == Status::Known ? combine(line) : Cell::lacking(status);
  }
  return true;
}

bool allOrAny(Step &s) {
  Combiner combiner(s, s.kind == OpKind::ReduceAll ? "and" : "or", s.format());
  return s.requireTypes(s.format().width == 1) &&
         reduce(s, &combiner,
                [&](ArrayRef<Cell> line) { return combiner.combine(line); });
}

bool maxOrMin(Step &s) {
  Combiner combiner(s, s.kind == OpKind::ReduceMax ? Extreme::Greatest
                                                   : Extreme::Least);
  return reduce(s, &combiner, [&](ArrayRef<Cell> line) {
    return line.empty() ? Cell::lacking(Status::BadOperand)
                        : combiner.combine(line);
  });
}

bool sum(Step &s) {
  const Format &format = s.format();
  // The specification has bf16 summed in f32.
  Format accumulator = format.semantics == &APFloat::BFloat()
                           ? Format::ofFloat(APFloat::IEEEsingle())
                           : format;
  Combiner plain(s, "add", format);
  return reduce(s, accumulator.storesLike(format) ? &plain : nullptr,
                [&](ArrayRef<Cell> line) {
                  Sum sum(accumulator);
                  for (const Cell &cell : line)
                    sum.add(cell);
                  Cell total = sum.total();
                  return format.isFloat() && total.isKnown()
                             ? roundReal(format, total.real, total.error)
                             : total;
                });
}

bool product(Step &s) {
  const Format &format = s.format();
  Combiner plain(s, "mul", format);
  return reduce(s, &plain, [&](ArrayRef<Cell> line) {
    Cell total = format.isFloat() ? Cell::ofReal(1) : Cell::ofInteger(1);
    for (size_t i = 0; i < line.size() && total.isKnown(); ++i)
      total = format.isFloat()
                  ? multiplyReals(format, total, line[i])
                  : format.exactly(WideInt(total.integer) * line[i].integer);
    return total;
  });
}

Cell indexOfGreatestReal(ArrayRef<Cell> line, bool skipsNaN) {
  std::optional<size_t> best;
  for (auto [i, cell] : llvm::enumerate(line)) {
    if (!std::isnan(cell.real))
      best = !best || cell.real > line[*best].real ? i : *best;
    // TOSA 0.80 does not say where a NaN ranks.
    else if (!skipsNaN)
      return kFollowsTosa1 ? Cell::ofInteger(i) : unstable();
  }
  if (!best)
    return Cell::ofInteger(0);
  for (auto [i, cell] : llvm::enumerate(line))
    if (i != *best && areTooClose(cell, line[*best]))
      return unstable();
  return Cell::ofInteger(*best);
}

bool argMax(Step &s) {
  const Format &input = s[0].format;
  bool skipsNaN = ignoresNaN(s.op, s.kind);
  auto isLess = [&](const Cell &a, const Cell &b) {
    return input.valueOf(a) < input.valueOf(b);
  };
  return reduce(s, nullptr, [&](ArrayRef<Cell> line) {
    if (line.empty())
      return Cell::lacking(Status::BadOperand);
    Cell index = input.isFloat()
                     ? indexOfGreatestReal(line, skipsNaN)
                     : Cell::ofInteger(
                           std::max_element(line.begin(), line.end(), isLess) -
                           line.begin());
    return index.isKnown() ? s.format().exactly(index.integer) : index;
  });
}

} // namespace

void addReductionOps(Handlers &handlers) {
  handlers.add({OpKind::ReduceAll, OpKind::ReduceAny}, allOrAny);
  handlers.add({OpKind::ReduceMax, OpKind::ReduceMin}, maxOrMin);
  handlers.add({OpKind::ReduceSum}, sum);
  handlers.add({OpKind::ReduceProduct}, product);
  handlers.add({OpKind::ArgMax}, argMax);
}

} // namespace mlir::guard::eval
