// Small structured linalg ops. Evaluating them shows undefined values and
// rounding errors, which compiled code cannot.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include "Families.h"
#include "Semantics/Buffers.h"

namespace mlir::guard::eval {

namespace {

bool readLoopExtents(Step &s, ArrayRef<AffineMap> maps, Extents &loops) {
  constexpr const char *kMismatch = "has operands whose shapes do not agree";
  loops.assign(maps.front().getNumDims(), -1);
  for (auto [map, operand] : llvm::zip(maps, s.operands)) {
    if (!s.requireRank(operand, map.getNumResults()))
      return false;
    for (auto [expr, extent] : llvm::zip(map.getResults(), operand.shape)) {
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

Extents indexOf(AffineMap map, ArrayRef<int64_t> loops) {
  Extents index;
  for (AffineExpr expr : map.getResults())
    index.push_back(valueOf(expr, loops).value_or(-1));
  return index;
}

/// The last operands are the outputs, and are written in place.
bool runIteration(Step &s, ArrayRef<AffineMap> maps, const Extents &index) {
  Region &body = s.op->getRegion(0);
  Arrays arguments, yielded;
  for (auto [map, array] : llvm::zip(maps, s.operands)) {
    const Cell *cell = elementAt(array, indexOf(map, index));
    if (!s.require(cell != nullptr, "reaches outside an operand"))
      return false;
    // The body of linalg.map may lack an argument for its output.
    if (arguments.size() < body.getNumArguments())
      arguments.push_back(Array::scalar(array.format, *cell));
  }
  s.interpreter.loopIndex = index;
  if (!s.interpreter.run(body, arguments, yielded))
    return false;
  for (auto [value, map, array] :
       llvm::zip(llvm::reverse(yielded), llvm::reverse(maps),
                 llvm::reverse(s.operands)))
    if (!s.requireTypes(value.size() == 1) ||
        !store(s, array, indexOf(map, index), value[0]))
      return false;
  return true;
}

bool structured(Step &s) {
  auto op = dyn_cast<linalg::LinalgOp>(s.op);
  if (!op || op->getNumRegions() != 1 || op->getRegion(0).empty() ||
      s.operands.empty())
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "'" + s.op->getName().getStringRef() +
                                  "' cannot be evaluated");
  // The maps of a named op are cached in an attribute when first asked for.
  OwningOpRef<linalg::LinalgOp> copy = cast<linalg::LinalgOp>(s.op->clone());
  SmallVector<AffineMap> maps = copy->getIndexingMapsArray();
  copy = nullptr;
  Extents loops;
  if (!readLoopExtents(s, maps, loops))
    return false;
  int64_t iterations = boundedCount(loops, INT64_MAX).value_or(INT64_MAX);
  for (Array &init :
       MutableArrayRef(s.operands).take_back(op.getNumDpsInits())) {
    if (init.layout || s.results.size() == s.formats.size())
      continue;
    if (!addCopy(s, init))
      return false;
    init = s.results.back();
  }
  if (const Array &output = s.operands.back();
      isa<linalg::FillOp>(s.op) && s[0].rank() == 0 && !s[0].layout &&
      !output.layout && s[0].format.storesLike(output.format)) {
    std::fill(output.cells().begin(), output.cells().end(),
              s[0].readAs(output.format)[0]);
    return true;
  }
  if (!s.interpreter.allowsSteps(WideInt(iterations) *
                                 op.getBlock()->getOperations().size()))
    return false;

  Extents outerIndex = s.interpreter.loopIndex;
  Extents index(loops.size(), 0);
  for (int64_t i = 0; i < iterations; ++i, nextIndex(index, loops))
    if (!runIteration(s, maps, index))
      return false;
  s.interpreter.loopIndex = outerIndex;
  return true;
}

bool loopIndex(Step &s) {
  uint64_t dim = cast<linalg::IndexOp>(s.op).getDim();
  return s.require(dim < s.interpreter.loopIndex.size(), "has a bad axis") &&
         s.addScalar(Cell::ofInteger(s.interpreter.loopIndex[dim]));
}

} // namespace

void addLinalgOps(Handlers &handlers) {
  handlers.add({OpKind::Linalg}, structured);
  handlers.add({"linalg.index"}, loopIndex);
}

} // namespace mlir::guard::eval
