// Structured ops, from their maps and their bodies; softmax.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include "Families.h"
#include "Formula.h"
#include "Loops.h"
#include "Semantics/Buffers.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard::eval {

namespace {

struct Indexing {
  AffineMap map;
  SmallVector<Formula, 2> formulas;
};

std::vector<Indexing> readIndexing(linalg::LinalgOp op) {
  // The maps of a named op are cached in an attribute when first asked for.
  OwningOpRef<linalg::LinalgOp> copy = cast<linalg::LinalgOp>(op->clone());
  std::vector<Indexing> all;
  for (AffineMap map : copy->getIndexingMapsArray())
    all.push_back({map, formulasOf(map.getResults(), map.getNumDims())});
  return all;
}

bool readLoopExtents(Step &s, ArrayRef<Indexing> indexing, Extents &loops) {
  constexpr const char *kMismatch = "has operands whose shapes do not agree";
  loops.assign(indexing.front().map.getNumDims(), -1);
  for (auto [access, operand] : llvm::zip(indexing, s.operands)) {
    if (!s.requireRank(operand, access.map.getNumResults()))
      return false;
    for (auto [expr, extent] :
         llvm::zip(access.map.getResults(), operand.shape)) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim)
        continue;
      int64_t earlier = std::exchange(loops[dim.getPosition()], extent);
      if (!s.require(earlier < 0 || earlier == extent, kMismatch))
        return false;
    }
  }
  return s.require(!llvm::is_contained(loops, -1), kMismatch);
}

/// Follows one operand through the iterations.
struct Cursor {
  std::optional<int64_t> locate(ArrayRef<int64_t> point) const {
    Extents index;
    for (const Formula &formula : indexing.formulas) {
      Cell cell = formula.evaluate(point);
      index.push_back(cell.isKnown() ? cell.integer : -1);
    }
    return memory.locate(index);
  }

  /// A linear map is inside throughout if it is at both ends of a row.
  bool startRow(Extents &point, int64_t length) {
    std::optional<int64_t> first = locate(point), last = first;
    if (isLinear && length > 1) {
      point.back() = length - 1;
      last = locate(point);
      point.back() = 0;
    }
    if (!first || !last)
      return false;
    position = *first;
    step = length > 1 ? (*last - *first) / (length - 1) : 0;
    return true;
  }

  bool advance(ArrayRef<int64_t> point) {
    std::optional<int64_t> next = isLinear ? position + step : locate(point);
    position = next.value_or(0);
    return next.has_value();
  }

  Memory memory;
  const Indexing &indexing;
  bool isLinear;
  int64_t position = 0, step = 0;
};

/// The last operands are the outputs, and are written in place.
bool runIteration(Interpreter &interpreter, Body &body,
                  ArrayRef<Cursor> cursors) {
  // The body of linalg.map may lack an argument for its output.
  for (auto [argument, cursor] : llvm::zip(body.arguments, cursors))
    if (!argument->value.use_empty() &&
        !cursor.memory.read(cursor.position, argument->cell))
      return false;
  if (!interpreter.run(body))
    return false;
  ArrayRef<Slot *> yielded = body.terminator.operands;
  for (auto [value, cursor] :
       llvm::zip(yielded, cursors.take_back(yielded.size())))
    if (!cursor.memory.write(cursor.position, value->cell))
      return false;
  return true;
}

bool iterate(Step &s, Body &body, ArrayRef<Indexing> indexing, Extents loops) {
  constexpr const char *kOutside = "reaches outside an operand";
  Interpreter &interpreter = s.interpreter;
  SmallVector<Cursor, 3> cursors;
  for (auto [access, operand] : llvm::zip(indexing, s.operands))
    cursors.push_back(
        {Memory(interpreter, operand), access,
         llvm::all_of(access.formulas, std::mem_fn(&Formula::isLinear))});
  LoopBudget budget(interpreter,
                    boundedCount(loops, INT64_MAX).value_or(INT64_MAX));
  if (loops.empty())
    loops.push_back(1);
  Extents point(loops.size(), 0);
  llvm::SaveAndRestore index(interpreter.loopIndex, ArrayRef<int64_t>(point));
  llvm::SaveAndRestore order(interpreter.isUnordered, true);
  do {
    for (Cursor &cursor : cursors)
      if (!(point.back() == 0 ? cursor.startRow(point, loops.back())
                              : cursor.advance(point)))
        return s.require(false, kOutside);
    if (!runIteration(interpreter, body, cursors) || !budget.allowsMore())
      return false;
  } while (nextIndex(point, loops));
  return true;
}

/// Whether the result hangs on the order of the iterations, since some read as
/// input what others write.
bool readsWhatItWrites(Step &s, ArrayRef<Indexing> indexing, size_t inputs) {
  auto forEachPosition = [&](const Array &memref, auto visit) {
    Memory memory(s.interpreter, memref);
    forEachOffset(
        memref.shape, memory.strides(), memory.start(),
        [&](int64_t, int64_t position) {
          visit(memref.layout->base +
                (position * std::max<int64_t>(memref.layout->bytes, 1)));
        });
  };
  bool overlaps = false;
  for (size_t out = inputs; out < s.operands.size(); ++out)
    for (size_t in = 0; in < inputs; ++in) {
      const Layout *a = s[in].layout.get(), *b = s[out].layout.get();
      if (!a || s[in].storage != s[out].storage || !isAccessible(s[in]) ||
          !isAccessible(s[out]) ||
          (indexing[in].map == indexing[out].map &&
           indexing[in].map.isPermutation() &&
           std::tie(a->base, a->offset, a->strides) ==
               std::tie(b->base, b->offset, b->strides)))
        continue;
      std::vector<bool> isWritten(s[out].size());
      forEachPosition(s[out], [&](int64_t cell) { isWritten[cell] = true; });
      forEachPosition(s[in],
                      [&](int64_t cell) { overlaps |= isWritten[cell]; });
    }
  return overlaps;
}

bool structured(Step &s) {
  auto op = dyn_cast<linalg::LinalgOp>(s.op);
  if (!op)
    return runOpaque(s);
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock() ||
      s.operands.empty())
    return s.refuse();
  Body *body = s.interpreter.prepare(op->getRegion(0).front());
  if (!body)
    return false;
  if (!llvm::all_of(
          llvm::concat<Slot *>(body->arguments, body->terminator.operands),
          [](const Slot *slot) { return slot->isScalar; }))
    return s.refuse();
  const auto &indexing = s.remember([&] { return readIndexing(op); });
  Extents loops;
  if (!readLoopExtents(s, indexing, loops))
    return false;
  size_t inputs = s.operands.size() - op.getNumDpsInits();
  for (size_t i = inputs; i < s.operands.size(); ++i) {
    if (s[i].layout || s.results.size() == s.formats.size())
      continue;
    if (!s.addUpdateOf(i))
      return false;
    s.operands[i] = s.results.back();
  }
  if (const Array &output = s.operands.back();
      isa<linalg::FillOp>(s.op) && s[0].rank() == 0 && !s[0].layout &&
      !output.layout && s[0].format.storesLike(output.format)) {
    fill(output, s[0].readAs(output.format)[0]);
    return s.interpreter.spend(output.size());
  }
  return llvm::is_contained(loops, 0) ||
         (s.require(s.isLenient() || !readsWhatItWrites(s, indexing, inputs),
                    "reads as input what it writes") &&
          iterate(s, *body, indexing, loops));
}

Code loopIndex(Interpreter &interpreter, Instruction &instruction) {
  return [&, axis = cast<linalg::IndexOp>(instruction.op).getDim()] {
    if (axis >= interpreter.loopIndex.size())
      return interpreter.stop(Outcome::Kind::Undefined, instruction.op,
                              "has a bad axis");
    instruction.results.front()->cell =
        Cell::ofInteger(interpreter.loopIndex[axis]);
    return true;
  };
}

/// In place, on `count` cells that lie `stride` apart.
void normalize(const Format &format, Cell *row, int64_t count, int64_t stride) {
  Approximated exponential = *findApproximated("exp");
  Cell greatest = row[0];
  for (int64_t i = 1; i < count; ++i)
    greatest =
        extremeOf(format, Extreme::Greatest, false, greatest, row[i * stride]);
  Sum sum(format);
  for (int64_t i = 0; i < count; ++i) {
    Cell &cell = row[i * stride];
    cell = greatest.isKnown() ? addReals(format, cell, negateReal(greatest))
                              : greatest;
    sum.add(cell = cell.isKnown() ? exponential(format, cell) : cell);
  }
  Cell total = sum.total();
  for (int64_t i = 0; i < count; ++i)
    row[i * stride] =
        total.isKnown() ? divideReals(format, row[i * stride], total) : total;
}

bool softmax(Step &s) {
  if (s.holdsTerms())
    return runUninterpreted(s);
  auto axis =
      static_cast<int64_t>(cast<linalg::SoftmaxOp>(s.op).getDimension());
  if (!s.requireTypes(s[0].format.isFloat() &&
                      s[0].format.storesLike(s[1].format)) ||
      !s.require(s[0].shape == s[1].shape,
                 "has operands whose shapes do not agree") ||
      !s.requireAxis(s[0], axis) ||
      !copyToValue(s.interpreter, s.operands[0]) ||
      !s.interpreter.spend(WideInt(s[0].size()) * 8 * kWorkPerOp))
    return false;
  Array result = Array::make(s[0].format, s[0].shape);
  llvm::copy(s[0].cells(), result.cells().begin());
  Extents rows = result.shape, strides = stridesOf(rows);
  rows[axis] = std::min<int64_t>(rows[axis], 1);
  forEachOffset(rows, strides, 0, [&](int64_t, int64_t offset) {
    normalize(result.format, &result[offset], result.shape[axis],
              strides[axis]);
  });
  return s[1].layout ? writeBuffer(s.interpreter, s[1], result)
                     : s.addResult(result);
}

} // namespace

void addLinalgOps(Handlers &handlers) {
  handlers.add({OpKind::Linalg}, structured);
  handlers.add({"linalg.index"}, loopIndex);
  handlers.add({"linalg.softmax"}, softmax);
}

} // namespace mlir::guard::eval
