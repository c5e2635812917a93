// A transpose_conv2d of floats. MLIR pads both operands with zeros, whose
// product with an infinity spoils elements that it has no part in.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinalgBuilder.h"
#include "OwnLowering.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

using Predicate = arith::CmpIPredicate;

/// Multiplies each pixel by each tap, and then adds up what meets in the
/// result.
class TransposeConvBuilder : LinalgBuilder {
public:
  explicit TransposeConvBuilder(Operation *op)
      : LinalgBuilder(op), result(getElementTypeOrSelf(op->getResult(0))),
        sum(result.isF64() ? result : builder.getF32Type()),
        image(extentsOf(op->getOperand(0))),
        filter(extentsOf(op->getOperand(1))) {}

  bool build(ArrayRef<int64_t> stride, ArrayRef<int64_t> pad) {
    SmallVector<Value> extents{image[0], {}, {}, filter[0]}, taps;
    for (int axis : {0, 1}) {
      Value step = index(stride[axis]), last = subtract(image[axis + 1], 1);
      Value reach = plus(make<arith::MulIOp>(last, step), filter[axis + 1]);
      extents[axis + 1] =
          plus(plus(reach, index(pad[2 * axis])), index(pad[(2 * axis) + 1]));
      taps.push_back(plus(
          make<arith::DivSIOp>(subtract(filter[axis + 1], 1), step), index(1)));
    }
    Value products = multiply();
    // The loops are those of the result, and then the taps that can meet there.
    AffineMap each = builder.getMultiDimIdentityMap(6);
    auto addTap = [&](ValueRange elements) -> SmallVector<Value> {
      SmallVector<Value> place{loopIndex(0), {}, {}, {}, {}, loopIndex(3)};
      Value meets = integer(builder.getI1Type(), 1);
      for (int axis : {0, 1}) {
        Value step = index(stride[axis]), nth = loopIndex(axis + 4);
        Value distance = subtract(loopIndex(axis + 1), pad[2 * axis]);
        Value pixel =
            make<arith::SubIOp>(make<arith::DivSIOp>(distance, step), nth);
        Value tap = plus(make<arith::RemSIOp>(distance, step),
                         make<arith::MulIOp>(nth, step));
        for (Value holds : {compare(Predicate::sge, distance, index(0)),
                            compare(Predicate::ult, pixel, image[axis + 1]),
                            compare(Predicate::ult, tap, filter[axis + 1])})
          meets = make<arith::AndIOp>(meets, holds);
        place[axis + 1] = select(meets, pixel, index(0));
        place[axis + 3] = select(meets, tap, index(0));
      }
      Value term = make<tensor::ExtractOp>(products, place);
      return {
          select(meets, make<arith::AddFOp>(elements[1], term), elements[1])};
    };
    Value total =
        loops(empty(taps, sum), spreadBias(extents),
              {each.getSliceMap(4, 2), each.getSliceMap(0, 4)}, addTap)[0];
    return finish(sum == result ? total : map(total, result, [&](Value x) {
      return make<arith::TruncFOp>(result, x);
    }));
  }

private:
  Value plus(Value a, Value b) { return make<arith::AddIOp>(a, b); }
  Value subtract(Value a, int64_t b) {
    return make<arith::SubIOp>(a, index(b));
  }
  Value widen(Value x) {
    return x.getType() == sum ? x : make<arith::ExtFOp>(sum, x);
  }

  /// By batch, pixel, tap and output channel.
  Value multiply() {
    AffineMap each = builder.getMultiDimIdentityMap(7);
    Value zeros =
        filled({image[0], image[1], image[2], filter[1], filter[2], filter[0]},
               constant(builder.getFloatAttr(sum, 0)));
    return loops(op->getOperands().take_front(2), zeros,
                 {each.getSubMap({0, 1, 2, 6}), each.getSubMap({5, 3, 4, 6}),
                  each.getSliceMap(0, 6)},
                 [&](ValueRange elements) -> SmallVector<Value> {
                   return {make<arith::AddFOp>(
                       elements[2], make<arith::MulFOp>(widen(elements[0]),
                                                        widen(elements[1])))};
                 })[0];
  }

  Value spreadBias(ValueRange extents) {
    Value bias = op->getOperand(2);
    Value isShared = compare(Predicate::eq, extentsOf(bias)[0], index(1));
    return loops({}, empty(extents, sum), builder.getMultiDimIdentityMap(4),
                 [&](ValueRange) -> SmallVector<Value> {
                   return {widen(make<tensor::ExtractOp>(
                       bias, select(isShared, index(0), loopIndex(3))))};
                 })[0];
  }

  Type result, sum;
  SmallVector<Value> image, filter;
};

} // namespace

bool lowerTransposeConv(Operation *op) {
  if (kindOf(op->getName()) != OpKind::TransposeConv2D)
    return false;
  auto result = dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
  auto isFloats = [&](unsigned operand, int64_t rank) {
    auto type = dyn_cast<RankedTensorType>(op->getOperand(operand).getType());
    return type && type.getRank() == rank &&
           isa<FloatType>(type.getElementType()) &&
           type.getElementTypeBitWidth() <= result.getWidth();
  };
  ConvView view = viewConv(op, OpKind::TransposeConv2D);
  auto stride = valuesOf(view.stride), pad = valuesOf(view.pad);
  return result && result.getWidth() <= 64 && isFloats(0, 4) &&
         isFloats(1, 4) && isFloats(2, 1) && stride && pad &&
         stride->size() == 2 && pad->size() == 4 &&
         *llvm::min_element(*stride) > 0 &&
         TransposeConvBuilder(op).build(*stride, *pad);
}

} // namespace mlir::guard
