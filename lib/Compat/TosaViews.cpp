// Fills the TOSA views through the generated accessors, so that a rename
// upstream is a compile error here.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/TosaViews.h"

#include "ElementTypes.h"
#include "EvaluationViews.h"
#include "OldTosa.h"
#include "Release.h"
#include "TosaEnums.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::guard {

/// The plain accessors of integer attributes return unsigned values.
static int64_t signedValue(IntegerAttr attr) {
  return attr.getValue().getSExtValue();
}

template <typename Op>
static Type accumulatorOf([[maybe_unused]] Op op) {
#if LLVM_VERSION_MAJOR >= 20
  return op.getAccType();
#else
  return {};
#endif
}

template <typename Op>
static ConvView viewForwardConv(Operation *generic) {
  auto op = cast<Op>(generic);
  return {{"pad", op.getPad()},
          {"stride", op.getStride()},
          {"dilation", op.getDilation()},
          std::nullopt,
          accumulatorOf(op)};
}

ConvView viewConv(Operation *op, OpKind kind) {
  switch (kind) {
  case OpKind::Conv2D:
    return viewForwardConv<tosa::Conv2DOp>(op);
  case OpKind::Conv3D:
    return viewForwardConv<tosa::Conv3DOp>(op);
  case OpKind::DepthwiseConv2D:
    return viewForwardConv<tosa::DepthwiseConv2DOp>(op);
  default:
    break;
  }
  const Param none{"", ArrayRef<int64_t>()};
  ConvView view{none, none, none, std::nullopt, {}};
  if (auto conv = dyn_cast<tosa::TransposeConv2DOp>(op)) {
    view.pad = {"out_pad", conv.getOutPad()};
    view.stride = {"stride", conv.getStride()};
    view.accumulator = accumulatorOf(conv);
#if LLVM_VERSION_MAJOR < 21
    view.outShape = Param{"out_shape", conv.getOutShape()};
#endif
  }
  return view;
}

PoolView viewPool(Operation *op, OpKind kind) {
  auto view = [](auto pool, Type accumulator) -> PoolView {
    return {{"kernel", pool.getKernel()},
            {"stride", pool.getStride()},
            {"pad", pool.getPad()},
            accumulator};
  };
  if (kind == OpKind::MaxPool2D)
    return view(cast<tosa::MaxPool2dOp>(op), {});
  auto average = cast<tosa::AvgPool2dOp>(op);
  return view(average, average.getAccType());
}

#if LLVM_VERSION_MAJOR >= 21
SmallVector<ZeroPointView, 2> viewZeroPoints(Operation *op, OpKind kind) {
  auto at = [&](StringRef name, unsigned operand, Value tensor) {
    return ZeroPointView{{name, op->getOperand(operand)}, tensor};
  };
  switch (kind) {
  case OpKind::Conv2D:
  case OpKind::Conv3D:
  case OpKind::DepthwiseConv2D:
  case OpKind::TransposeConv2D:
    return {at("input_zp", 3, op->getOperand(0)),
            at("weight_zp", 4, op->getOperand(1))};
  case OpKind::MatMul:
    return {at("a_zp", 2, op->getOperand(0)), at("b_zp", 3, op->getOperand(1))};
  case OpKind::AvgPool2D:
  case OpKind::Negate:
    return {at("input_zp", 1, op->getOperand(0)),
            at("output_zp", 2, op->getResult(0))};
  case OpKind::Rescale:
    return {at("input_zp", 3, op->getOperand(0)),
            at("output_zp", 4, op->getResult(0))};
  default:
    return {};
  }
}
#else
static Attribute quantizationOf(Operation *op) {
  return TypeSwitch<Operation *, Attribute>(op)
      .Case<tosa::Conv2DOp, tosa::Conv3DOp, tosa::DepthwiseConv2DOp,
            tosa::TransposeConv2DOp, tosa::FullyConnectedOp, tosa::MatMulOp,
            tosa::AvgPool2dOp, tosa::NegateOp, tosa::PadOp>(
          [](auto concrete) { return concrete.getQuantizationInfoAttr(); })
      .Default(Attribute());
}

SmallVector<ZeroPointView, 2> viewZeroPoints(Operation *op, OpKind kind) {
  if (kind == OpKind::Rescale) {
    auto rescale = cast<tosa::RescaleOp>(op);
    return {{{"input_zp", signedValue(rescale.getInputZpAttr())},
             op->getOperand(0)},
            {{"output_zp", signedValue(rescale.getOutputZpAttr())},
             op->getResult(0)}};
  }
  Attribute info = quantizationOf(op);
  if (!info)
    return {};
  if (auto conv = dyn_cast<tosa::ConvOpQuantizationAttr>(info))
    return {{{"input_zp", conv.getInputZp()}, op->getOperand(0)},
            {{"weight_zp", conv.getWeightZp()}, op->getOperand(1)}};
  if (auto matmul = dyn_cast<tosa::MatMulOpQuantizationAttr>(info))
    return {{{"a_zp", matmul.getAZp()}, op->getOperand(0)},
            {{"b_zp", matmul.getBZp()}, op->getOperand(1)}};
  if (auto unary = dyn_cast<tosa::UnaryOpQuantizationAttr>(info))
    return {{{"input_zp", unary.getInputZp()}, op->getOperand(0)},
            {{"output_zp", unary.getOutputZp()}, op->getResult(0)}};
  return {{{"input_zp", cast<tosa::PadOpQuantizationAttr>(info).getInputZp()},
           op->getOperand(0)}};
}
#endif

template <typename Op>
static int64_t axisOf(Operation *op) {
  return signedValue(cast<Op>(op).getAxisAttr());
}

int64_t viewAxis(Operation *op, OpKind kind) {
  switch (kind) {
  case OpKind::ArgMax:
    return axisOf<tosa::ArgMaxOp>(op);
  case OpKind::Concat:
    return axisOf<tosa::ConcatOp>(op);
  case OpKind::Reverse:
    return axisOf<tosa::ReverseOp>(op);
  case OpKind::ReduceAll:
    return axisOf<tosa::ReduceAllOp>(op);
  case OpKind::ReduceAny:
    return axisOf<tosa::ReduceAnyOp>(op);
  case OpKind::ReduceMax:
    return axisOf<tosa::ReduceMaxOp>(op);
  case OpKind::ReduceMin:
    return axisOf<tosa::ReduceMinOp>(op);
  case OpKind::ReduceSum:
    return axisOf<tosa::ReduceSumOp>(op);
  case OpKind::ReduceProduct:
#if LLVM_VERSION_MAJOR >= 21
    return axisOf<tosa::ReduceProductOp>(op);
#else
    return axisOf<tosa::ReduceProdOp>(op);
#endif
#if LLVM_VERSION_MAJOR >= 22
  case OpKind::Dim:
    return axisOf<tosa::DimOp>(op);
#endif
  default:
    return 0;
  }
}

bool ignoresNaN(Operation *op, OpKind kind) {
#if LLVM_VERSION_MAJOR >= 20
  auto ignores = [](auto concrete) {
    return spell(concrete.getNanMode()) == "IGNORE";
  };
  switch (kind) {
  case OpKind::ArgMax:
    return ignores(cast<tosa::ArgMaxOp>(op));
  case OpKind::Clamp:
    return ignores(cast<tosa::ClampOp>(op));
  case OpKind::MaxPool2D:
    return ignores(cast<tosa::MaxPool2dOp>(op));
  case OpKind::Maximum:
    return ignores(cast<tosa::MaximumOp>(op));
  case OpKind::Minimum:
    return ignores(cast<tosa::MinimumOp>(op));
  case OpKind::ReduceMax:
    return ignores(cast<tosa::ReduceMaxOp>(op));
  case OpKind::ReduceMin:
    return ignores(cast<tosa::ReduceMinOp>(op));
  default:
    break;
  }
#endif
  return false;
}

ClampView viewClamp(Operation *op) {
  auto clamp = cast<tosa::ClampOp>(op);
#if LLVM_VERSION_MAJOR >= 21
  return {clamp.getMinVal(), clamp.getMaxVal()};
#else
  if (isa<FloatType>(getElementTypeOrSelf(clamp.getInput())))
    return {clamp.getMinFpAttr(), clamp.getMaxFpAttr()};
  return {clamp.getMinIntAttr(), clamp.getMaxIntAttr()};
#endif
}

Param viewMulShift(Operation *op) {
#if LLVM_VERSION_MAJOR >= 20
  if (Value shift = cast<tosa::MulOp>(op).getShift())
    return {"shift", shift};
  return {"shift", int64_t{0}};
#else
  return {"shift", signedValue(cast<tosa::MulOp>(op).getShiftAttr())};
#endif
}

bool viewRightShiftRounds(Operation *op) {
  return cast<tosa::ArithmeticRightShiftOp>(op).getRound();
}

PadView viewPad(Operation *op) {
  auto pad = cast<tosa::PadOp>(op);
  return {{"padding", Value(pad.getPadding())},
          /*isPaddingMatrix=*/kMlirRelease < 20,
          pad.getPadConst()};
}

/// Lets one line read a field that is an array or an operand, by release.
template <typename Field>
static Param param(StringRef name, Field field) {
  if constexpr (std::is_convertible_v<Field, Value>)
    return {name, Value(field)};
  else
    return {name, field};
}

Param viewReshapeTarget(Operation *op) {
#if LLVM_VERSION_MAJOR >= 21
  return param("shape", cast<tosa::ReshapeOp>(op).getShape());
#else
  return param("new_shape", cast<tosa::ReshapeOp>(op).getNewShape());
#endif
}

Param viewTileMultiples(Operation *op) {
  return param("multiples", cast<tosa::TileOp>(op).getMultiples());
}

Param viewTransposePerms(Operation *op) {
  return param("perms", cast<tosa::TransposeOp>(op).getPerms());
}

SliceView viewSlice(Operation *op) {
  auto slice = cast<tosa::SliceOp>(op);
  return {param("start", slice.getStart()), param("size", slice.getSize())};
}

ResizeView viewResize(Operation *op) {
  auto resize = cast<tosa::ResizeOp>(op);

  return {param("scale", resize.getScale()),
          param("offset", resize.getOffset()),
          param("border", resize.getBorder()),
          spell(resize.getMode()) == "BILINEAR"};
}

RescaleView viewRescale(Operation *op) {
  auto rescale = cast<tosa::RescaleOp>(op);
  RescaleView view{param("multiplier", rescale.getMultiplier()),
                   param("shift", rescale.getShift()),
                   rescale.getScale32(),
                   viewScaleRounding(op) == ScaleRounding::Double,
                   rescale.getPerChannel(),
                   isUnsignedElement(getElementTypeOrSelf(op->getOperand(0))),
                   isUnsignedElement(getElementTypeOrSelf(op->getResult(0)))};
#if LLVM_VERSION_MAJOR >= 20
  view.inputUnsigned |= rescale.getInputUnsigned();
  view.outputUnsigned |= rescale.getOutputUnsigned();
#endif
  return view;
}

Attribute viewConstPayload(Operation *op, OpKind kind) {
#if LLVM_VERSION_MAJOR >= 21
  if (kind == OpKind::ConstShape)
    return cast<tosa::ConstShapeOp>(op).getValuesAttr();
  return cast<tosa::ConstOp>(op).getValuesAttr();
#else
#if LLVM_VERSION_MAJOR >= 20
  if (kind == OpKind::ConstShape)
    return cast<tosa::ConstShapeOp>(op).getValueAttr();
#endif
  return cast<tosa::ConstOp>(op).getValueAttr();
#endif
}

VariableView viewVariable(Operation *op, OpKind kind) {
  if (kind == OpKind::VariableRead)
    return {cast<tosa::VariableReadOp>(op).getNameAttr(),
            op->getResult(0).getType(),
            {}};
  if (kind == OpKind::VariableWrite)
    return {cast<tosa::VariableWriteOp>(op).getNameAttr(),
            op->getOperand(0).getType(),
            {}};
  auto variable = cast<tosa::VariableOp>(op);
#if LLVM_VERSION_MAJOR >= 22
  StringAttr name = variable.getSymNameAttr();
#else
  StringAttr name = variable.getNameAttr();
#endif
  Type type = variable.getType();
#if LLVM_VERSION_MAJOR >= 21
  SmallVector<int64_t> shape;
  for (const APInt &extent : variable.getVarShape())
    shape.push_back(extent.isNegative() ? ShapedType::kDynamic
                                        : extent.getSExtValue());
  if (TensorType::isValidElementType(type))
    type = RankedTensorType::get(shape, type);
#endif
  return {name, type, variable.getInitialValueAttr()};
}

int64_t viewBlockSize(Operation *op, OpKind kind) {
#if LLVM_VERSION_MAJOR >= 22
  auto sizeOf = [](auto concrete) {
    return tosa::BlockSizeAttr::getBlockSizeValue(concrete.getBlockSize());
  };
  if (kind == OpKind::MatMulTBlockScaled)
    return sizeOf(cast<tosa::MatmulTBlockScaledOp>(op));
  if (kind == OpKind::CastFromBlockScaled)
    return sizeOf(cast<tosa::CastFromBlockScaledOp>(op));
  return sizeOf(cast<tosa::CastToBlockScaledOp>(op));
#else
  return 0;
#endif
}

std::optional<std::pair<int64_t, int64_t>>
readQuantizationInfo(Attribute info) {
  if (auto conv = dyn_cast<tosa::ConvOpQuantizationAttr>(info))
    return std::pair(conv.getInputZp(), conv.getWeightZp());
  if (auto matmul = dyn_cast<tosa::MatMulOpQuantizationAttr>(info))
    return std::pair(matmul.getAZp(), matmul.getBZp());
  if (auto unary = dyn_cast<tosa::UnaryOpQuantizationAttr>(info))
    return std::pair(unary.getInputZp(), unary.getOutputZp());
  if (auto pad = dyn_cast<tosa::PadOpQuantizationAttr>(info))
    return std::pair(pad.getInputZp(), int64_t{0});
  return std::nullopt;
}

std::optional<int64_t> shapeTypeLength(Type type) {
#if LLVM_VERSION_MAJOR >= 20
  if (auto shape = dyn_cast<tosa::shapeType>(type))
    return shape.getRank();
#endif
  return std::nullopt;
}

} // namespace mlir::guard
