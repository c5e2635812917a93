// Reduces the elements of a tensor to the scalar that a check looks at. Plain
// loops allocate nothing, so a check that fails has nothing of theirs to free.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ScalarBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {
namespace {

using Relation = Constraint::Relation;

/// A tensor that the loops read, lined up with their last dimensions.
struct Source {
  Source(ScalarBuilder &scalars, Value tensor) : tensor(tensor) {
    for (int64_t dim = 0, e = cast<ShapedType>(tensor.getType()).getRank();
         dim < e; ++dim)
      extents.push_back(scalars.extent(tensor, dim));
  }

  /// Makes the loops repeat each extent of 1.
  void stretch(ScalarBuilder &scalars) {
    for (Value extent : extents)
      repeats.push_back(
          scalars.test(Relation::Equal, extent, scalars.constant(1)));
    zero = scalars.constant(0);
  }

  Value read(OpBuilder &builder, Location loc, ValueRange position) const {
    SmallVector<Value> indices(position.take_back(extents.size()));
    for (auto [index, isRepeated] : llvm::zip(indices, repeats))
      index = create<arith::SelectOp>(builder, loc, isRepeated, zero, index);
    Value element = create<tensor::ExtractOp>(builder, loc, tensor, indices);
    if (element.getType().isIndex())
      return element;
    return create<arith::IndexCastOp>(builder, loc, builder.getIndexType(),
                                      element);
  }

  Value tensor, zero;
  SmallVector<Value> extents, repeats;
};

/// The extents of the broadcast. They lie inside both tensors even where those
/// do not go together, since the loops may be moved ahead of that check.
SmallVector<Value> meetingExtents(ScalarBuilder &scalars, const Source &a,
                                  const Source &b) {
  if (a.extents.size() < b.extents.size())
    return meetingExtents(scalars, b, a);
  SmallVector<Value> extents = a.extents;
  size_t skipped = extents.size() - b.extents.size();
  for (auto [dim, other] : llvm::enumerate(b.extents)) {
    Value own = extents[skipped + dim];
    Value common = scalars.make<arith::MinSIOp>(own, other);
    common = scalars.make<arith::SelectOp>(b.repeats[dim], own, common);
    extents[skipped + dim] =
        scalars.make<arith::SelectOp>(a.repeats[skipped + dim], other, common);
  }
  return extents;
}

/// Null if it cannot be.
Value isEmpty(ScalarBuilder &scalars, Value tensor) {
  Value found;
  for (auto [dim, extent] :
       llvm::enumerate(cast<ShapedType>(tensor.getType()).getShape())) {
    if (extent > 0)
      continue;
    Value actual = scalars.extent(tensor, dim);
    found = scalars.either(
        found, scalars.test(Relation::Equal, actual, scalars.constant(0)));
  }
  return found;
}

Value combine(OpBuilder &builder, Location loc, Measure::Kind kind, Value best,
              Value element) {
  if (kind == Measure::Kind::Highest)
    return create<arith::MaxSIOp>(builder, loc, best, element);
  if (kind == Measure::Kind::Zero)
    return create<arith::MinUIOp>(builder, loc, best, element);
  return create<arith::MinSIOp>(builder, loc, best, element);
}

} // namespace

Value buildScan(ScalarBuilder &scalars, const Measure &measure) {
  Source source(scalars, measure.value);
  std::optional<Source> divisor;
  SmallVector<Value> ends = source.extents;
  Value minusOne;
  if (measure.kind == Measure::Kind::LowestOverMinusOne) {
    divisor.emplace(scalars, measure.partner);
    source.stretch(scalars);
    divisor->stretch(scalars);
    ends = meetingExtents(scalars, source, *divisor);
    minusOne = scalars.constant(-1);
  }
  Value zero = scalars.constant(0);
  Value one = scalars.constant(1);
  if (ends.empty())
    ends.push_back(one);
  if (measure.partner && !divisor)
    if (Value isUnused = isEmpty(scalars, measure.partner))
      ends[0] = scalars.make<arith::SelectOp>(isUnused, zero, ends[0]);

  Value start = scalars.constant(
      measure.kind == Measure::Kind::Highest ? INT64_MIN : INT64_MAX);
  auto step = [&](OpBuilder &builder, Location loc, ValueRange position,
                  ValueRange best) -> scf::ValueVector {
    Value element = source.read(builder, loc, position);
    if (divisor) {
      Value counts = create<arith::CmpIOp>(
          builder, loc, arith::CmpIPredicate::eq,
          divisor->read(builder, loc, position), minusOne);
      element = create<arith::SelectOp>(builder, loc, counts, element, start);
    }
    return {combine(builder, loc, measure.kind, best[0], element)};
  };
  scf::LoopNest nest = scf::buildLoopNest(
      scalars.builder, scalars.location, SmallVector<Value>(ends.size(), zero),
      ends, SmallVector<Value>(ends.size(), one), start, step);
  for (scf::ForOp loop : nest.loops)
    loop->setAttr(kHelperAttr, scalars.builder.getUnitAttr());
  return scalars.reuse(nest.loops.front());
}

} // namespace mlir::guard
