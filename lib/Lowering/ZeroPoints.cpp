// Zero points that are known only at run time, where MLIR needs constants.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinalgBuilder.h"
#include "OwnLowering.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

namespace {

class ZeroPointBuilder : LinalgBuilder {
public:
  using LinalgBuilder::LinalgBuilder;

  void run(ArrayRef<ZeroPointView> views) {
    unsigned position = op->getNumOperands() - views.size();
    for (auto [side, view] : llvm::enumerate(views)) {
      Value zeroPoint = view.zeroPoint.getOperand();
      Type element = getElementTypeOrSelf(zeroPoint);
      if (isa<FloatType>(element)) {
        requireZero(zeroPoint);
      } else {
        element = builder.getIntegerType(
            std::max(element.getIntOrFloatBitWidth(), 32U));
        if (kind == OpKind::AvgPool2D && side == 1)
          offsetResult(zeroPoint, element);
        else
          op->setOperand(
              side,
              offset(OpKind::Sub, convert(view.tensor, element), zeroPoint));
      }
      builder.setInsertionPoint(op);
      op->setOperand(position + side, splat(0, element, zeroPoint));
    }
  }

private:
  void requireZero(Value zeroPoint) {
    Value value = make<tensor::ExtractOp>(zeroPoint, index(0));
    create<cf::AssertOp>(
        builder, op->getLoc(),
        compare(arith::CmpFPredicate::OEQ, value,
                constant(builder.getZeroAttr(value.getType()))),
        "a zero point on floats must be 0");
  }

  Value offset(OpKind direction, Value tensor, Value zeroPoint) {
    auto type = cast<ShapedType>(tensor.getType());
    zeroPoint = convert(zeroPoint, type.getElementType());
    return add(direction, {tensor, reshapeToOnes(zeroPoint, type.getRank())},
               type);
  }

  /// The mean has the type of the widened input.
  void offsetResult(Value zeroPoint, Type wide) {
    Value result = op->getResult(0);
    Type narrow = getElementTypeOrSelf(result);
    Type type = withElement(result.getType(), wide);
    unsigned width = narrow.getIntOrFloatBitWidth();
    retype(result, type, [&](Value value) {
      value = offset(OpKind::Add, value, zeroPoint);
      value = add(OpKind::Maximum,
                  {value, splat(llvm::minIntN(width), wide, value)}, type);
      value = add(OpKind::Minimum,
                  {value, splat(llvm::maxIntN(width), wide, value)}, type);
      return convert(value, narrow);
    });
  }
};

} // namespace

void spellZeroPointsOut(Operation *op) {
  OpKind kind = kindOf(op->getName());
  if (kind < OpKind::AvgPool2D || kind > OpKind::TransposeConv2D)
    return;
  SmallVector<ZeroPointView, 2> views = viewZeroPoints(op, kind);
  auto isGiven = [](const ZeroPointView &view) {
    Value operand = view.zeroPoint.getOperand();
    return operand && !isa_and_present<DenseElementsAttr>(payloadOf(operand));
  };
  auto fits = [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return isa<RankedTensorType>(type) &&
           (isa<FloatType>(element) || (element.isSignlessInteger() &&
                                        element.getIntOrFloatBitWidth() <= 64));
  };
  if (llvm::any_of(views, isGiven) &&
      llvm::all_of(op->getOperandTypes(), fits) &&
      llvm::all_of(op->getResultTypes(), fits))
    ZeroPointBuilder(op).run(views);
}

} // namespace mlir::guard
