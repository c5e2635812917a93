// What only running an op needs to know of it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "EvaluationViews.h"

#include "ElementTypes.h"
#include "TosaEnums.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

template <typename Op>
static ScaleRounding roundingOf(Op op) {
#if LLVM_VERSION_MAJOR >= 21
  if (spell(op.getRoundingMode()) == "INEXACT_ROUND")
    return ScaleRounding::Inexact;
  bool isDouble = spell(op.getRoundingMode()) == "DOUBLE_ROUND";
#else
  bool isDouble = op.getDoubleRound();
#endif
  return isDouble ? ScaleRounding::Double : ScaleRounding::Single;
}

ScaleRounding viewScaleRounding(Operation *op) {
  if (auto rescale = dyn_cast<tosa::RescaleOp>(op))
    return roundingOf(rescale);
  return roundingOf(cast<tosa::ApplyScaleOp>(op));
}

bool rescaleContradictsItsTypes(Operation *op) {
#if LLVM_VERSION_MAJOR >= 21
  auto rescale = cast<tosa::RescaleOp>(op);
  auto isUnsigned = [](Value tensor) {
    return isUnsignedElement(getElementTypeOrSelf(tensor));
  };
  return (isUnsigned(rescale.getInput()) && !rescale.getInputUnsigned()) ||
         (isUnsigned(rescale.getOutput()) && !rescale.getOutputUnsigned());
#else
  return false;
#endif
}

bool viewFftIsInverse(Operation *op) {
  return cast<tosa::FFT2dOp>(op).getInverse();
}

bool isMxInt8(Type element) {
#if LLVM_VERSION_MAJOR >= 22
  return isa<tosa::mxint8Type>(element);
#else
  return false;
#endif
}

bool viewStrides(MemRefType type, SmallVectorImpl<int64_t> &strides,
                 int64_t &offset) {
#if LLVM_VERSION_MAJOR >= 20
  return succeeded(type.getStridesAndOffset(strides, offset));
#else
  return succeeded(getStridesAndOffset(type, strides, offset));
#endif
}

} // namespace mlir::guard
