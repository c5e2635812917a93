// Maxima and minima of floats. MLIR starts them from the lowest or highest
// finite value, which then wins over infinities and over NaNs that are ignored.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "LinalgBuilder.h"
#include "OwnLowering.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

using Predicate = arith::CmpFPredicate;

class ExtremeBuilder : LinalgBuilder {
public:
  explicit ExtremeBuilder(Operation *op)
      : LinalgBuilder(op), input(op->getOperand(0)),
        element(cast<FloatType>(getElementTypeOrSelf(input))),
        skipsNaN(ignoresNaN(op, kind)), extents(extentsOf(input)) {
    // TOSA 0.80 does not say where a NaN ranks, and MLIR has always skipped it.
    skipsNaN |= kind == OpKind::ArgMax && !kFollowsTosa1;
  }

  bool reduce() {
    int64_t axis = viewAxis(op, kind);
    AffineMap each = builder.getMultiDimIdentityMap(extents.size());
    SmallVector<AffineExpr> kept(each.getResults());
    // A tensor of rank 0 may be reduced along axis 0.
    if (!kept.empty()) {
      kept[axis] = builder.getAffineConstantExpr(0);
      extents[axis] = index(1);
    }
    return finish(loops(input, filled(extents, neutral()),
                        {each, mapOf(kept.size(), kept)}, [&](ValueRange both) {
                          return SmallVector<Value>{extreme(both[1], both[0])};
                        })[0]);
  }

  bool findGreatest() {
    int64_t axis = viewAxis(op, kind);
    Type position = builder.getIntegerType(
        getElementTypeOrSelf(op->getResult(0)).getIntOrFloatBitWidth());
    AffineMap each = builder.getMultiDimIdentityMap(extents.size());
    AffineMap kept = each.dropResult(axis);
    extents.erase(extents.begin() + axis);
    Value positions = filled(extents, integer(position, 0));
    Value values = filled(extents, neutral());
    auto body = [&](ValueRange elements) -> SmallVector<Value> {
      Value next = elements[0], best = elements[2];
      Value wins =
          make<arith::AndIOp>(compare(Predicate::UGT, next, best),
                              skipsNaN ? compare(Predicate::ORD, next, next)
                                       : compare(Predicate::ORD, best, best));
      return {select(wins, make<arith::IndexCastOp>(position, loopIndex(axis)),
                     elements[1]),
              select(wins, next, best)};
    };
    return finish(
        loops(input, {positions, values}, {each, kept, kept}, body)[0]);
  }

  bool pool() {
    PoolView view = viewPool(op, kind);
    auto kernel = valuesOf(view.kernel), stride = valuesOf(view.stride),
         pad = valuesOf(view.pad);
    if (!kernel || !stride || !pad)
      return false;
    // The loops are those of the result, and then the window's two.
    AffineMap each = builder.getMultiDimIdentityMap(6);
    SmallVector<AffineExpr> read(each.getResults().take_front(4));
    SmallVector<int64_t> before(4), after(4);
    for (int axis : {0, 1}) {
      before[axis + 1] = (*pad)[2 * axis];
      after[axis + 1] = (*pad)[(2 * axis) + 1];
      read[axis + 1] =
          (read[axis + 1] * (*stride)[axis]) + each.getResult(axis + 4);
      Value &extent = extents[axis + 1];
      extent = make<arith::AddIOp>(extent, index(before[axis + 1]));
      extent = make<arith::AddIOp>(extent, index(after[axis + 1]));
      extent = make<arith::SubIOp>(extent, index((*kernel)[axis]));
      extent = make<arith::DivSIOp>(extent, index((*stride)[axis]));
      extent = make<arith::AddIOp>(extent, index(1));
    }
    Value start = neutral();
    if (llvm::any_of(*pad, [](int64_t amount) { return amount != 0; }))
      input = create<tensor::PadOp>(
          builder, op->getLoc(), Type(), input,
          getAsIndexOpFoldResult(op->getContext(), before),
          getAsIndexOpFoldResult(op->getContext(), after), start);
    Value window = empty({index((*kernel)[0]), index((*kernel)[1])}, element);
    return finish(
        loops({input, window}, filled(extents, start),
              {mapOf(6, read), each.getSliceMap(4, 2), each.getSliceMap(0, 4)},
              [&](ValueRange elements) {
                return SmallVector<Value>{extreme(elements[2], elements[0])};
              })[0]);
  }

private:
  AffineMap mapOf(unsigned loopCount, ArrayRef<AffineExpr> subscripts) {
    return AffineMap::get(loopCount, 0, subscripts, op->getContext());
  }

  /// What loses against every element.
  Value neutral() {
    const llvm::fltSemantics &format = element.getFloatSemantics();
    APFloat bound = APFloat::getLargest(format);
    APFloat beyond = bound + bound;
    if (beyond.isInfinity())
      bound = beyond;
    if (kind != OpKind::ReduceMin)
      bound.changeSign();
    return constant(builder.getFloatAttr(
        element, skipsNaN ? APFloat::getQNaN(format) : bound));
  }

  Value extreme(Value a, Value b) {
    if (kind == OpKind::ReduceMin)
      return skipsNaN ? make<arith::MinNumFOp>(a, b)
                      : make<arith::MinimumFOp>(a, b);
    return skipsNaN ? make<arith::MaxNumFOp>(a, b)
                    : make<arith::MaximumFOp>(a, b);
  }

  Value input;
  FloatType element;
  bool skipsNaN;
  SmallVector<Value> extents;
};

} // namespace

bool lowerExtreme(Operation *op) {
  OpKind kind = kindOf(op->getName());
  if (!llvm::is_contained({OpKind::ArgMax, OpKind::MaxPool2D, OpKind::ReduceMax,
                           OpKind::ReduceMin},
                          kind))
    return false;
  auto input = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
  Type result = getElementTypeOrSelf(op->getResult(0));
  if (!input || !isa<FloatType>(input.getElementType()))
    return false;
  if (kind == OpKind::MaxPool2D)
    return input.getRank() == 4 && result == input.getElementType() &&
           ExtremeBuilder(op).pool();
  int64_t axis = viewAxis(op, kind);
  if (axis < 0 || axis >= std::max<int64_t>(input.getRank(), 1))
    return false;
  if (kind == OpKind::ArgMax)
    return input.getRank() > 0 && isa<IntegerType>(result) &&
           ExtremeBuilder(op).findGreatest();
  return result == input.getElementType() && ExtremeBuilder(op).reduce();
}

} // namespace mlir::guard
