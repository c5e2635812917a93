// Zero points that are known only at run time, where MLIR needs constants.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OwnLowering.h"
#include "Rules/Repairs/Restatement.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

namespace {

class ZeroPointBuilder : Restatement {
public:
  using Restatement::Restatement;

  void run(ArrayRef<ZeroPointView> views) {
    unsigned position = op->getNumOperands() - views.size();
    for (auto [side, view] : llvm::enumerate(views)) {
      Value zeroPoint = view.zeroPoint.getOperand();
      Type element = getElementTypeOrSelf(zeroPoint);
      // That of a float must be 0.
      if (isa<IntegerType>(element)) {
        element = builder.getI32Type();
        if (kind == OpKind::AvgPool2D && side == 1)
          offsetResult(zeroPoint);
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
  Value offset(OpKind direction, Value tensor, Value zeroPoint) {
    auto type = cast<ShapedType>(tensor.getType());
    zeroPoint = convert(zeroPoint, type.getElementType());
    return add(direction, {tensor, reshapeToOnes(zeroPoint, type.getRank())},
               type);
  }

  void offsetResult(Value zeroPoint) {
    Value result = op->getResult(0);
    Type narrow = getElementTypeOrSelf(result), wide = builder.getI32Type();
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
           (isa<FloatType>(element) || element.isSignlessInteger());
  };
  if (llvm::any_of(views, isGiven) &&
      llvm::all_of(op->getOperandTypes(), fits) &&
      llvm::all_of(op->getResultTypes(), fits))
    ZeroPointBuilder(op).run(views);
}

} // namespace mlir::guard
