// The patterns that rewrite a convolution as simpler ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

constexpr StringLiteral kPass = "tosa-optional-decompositions";
constexpr OpKind kDecomposed[] = {OpKind::DepthwiseConv2D,
                                  OpKind::TransposeConv2D};

bool hasUnitStrides(OpCheck &c) {
  IntList stride = c.list(viewConv(c.op, c.kind).stride);
  return stride[0].is(1) && stride[1].is(1);
}
bool isPadded(OpCheck &c) {
  return !c.extremes(c.list(viewConv(c.op, c.kind).pad)).highest.is(0);
}
/// A conv2d of 1x1 becomes a fully_connected, and a depthwise_conv2d a mul.
bool isPointwise(OpCheck &c) {
  int64_t first = c.kind == OpKind::Conv2D ? 1 : 0;
  Tensor weight = c.operand(1, "");
  return c.kind != OpKind::TransposeConv2D && weight.dim(first).is(1) &&
         weight.dim(first + 1).is(1) && hasUnitStrides(c);
}
bool isStridedTranspose(OpCheck &c) {
  return c.kind == OpKind::TransposeConv2D && !hasUnitStrides(c);
}

void checkFullyConnected(OpCheck &c) {
  if (!isPointwise(c))
    return;
  if (!isRanked(resultType(c)))
    c.fail("it is rewritten with a reshape, which cannot have an unranked "
           "result");
  else if (!extentOf(operandType(c, 0), 3).isKnown() ||
           !isStatic(operandType(c, 1)))
    c.fail("its channel count is unknown, so it is rewritten with a reshape "
           "that has two extents of -1");
}

void checkUnranked(OpCheck &c) {
  if (!isRanked(operandType(c, 0)))
    c.fail("operand #0 is {0}, and reading its extents crashes",
           operandType(c, 0));
  else if (!isRanked(resultType(c)))
    c.fail("its result is {0}, and reading its extents crashes", resultType(c));
}

void checkQuantized(OpCheck &c) {
  if (c.kind == OpKind::Conv2D) {
    if (isQuantized(operandElement(c, 0)) && isPointwise(c) && isPadded(c))
      c.fail(
          "it makes padding of the input type {0}, which is no plain integer",
          operandElement(c, 0));
    return;
  }
  if (Type bias = operandElement(c, 2);
      isQuantized(bias) && isStridedTranspose(c))
    return c.fail("it makes a zero of the bias type {0}, which crashes", bias);
  Type result = resultElement(c);
  if (!isQuantized(result) || !isPointwise(c))
    return;
  if (llvm::any_of(viewZeroPoints(c.op, c.kind), [&](const auto &view) {
        return !c.scalar(view.zeroPoint).is(0);
      }))
    c.fail("it makes a zero point of the result type {0}, which crashes or "
           "holds garbage",
           result);
  else if (isPadded(c))
    c.fail("it makes padding of the result type {0}, which is no plain integer",
           result);
}

void checkBiasShape(OpCheck &c) {
  if (!isStatic(operandType(c, 2)) && isPointwise(c))
    c.fail("operand #2 is {0}; the pass never converges, and fails without a "
           "message",
           operandType(c, 2));
}

void checkBiasType(OpCheck &c) {
  if (operandElement(c, 2) != resultElement(c) &&
      (isPointwise(c) || isStridedTranspose(c)))
    c.fail("it adds a bias of {0} to a result of {1}, which fails to verify",
           operandElement(c, 2), resultElement(c));
}

void checkDepthwisePad(OpCheck &c) {
  if (operandElement(c, 0) != resultElement(c) && isPointwise(c) && isPadded(c))
    c.fail("it pads {0} with a constant of {1}, which fails to verify",
           resultElement(c), operandElement(c, 0));
}

void checkUnsignedZeroPoint(OpCheck &c) {
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind))
    if (Int zeroPoint = c.scalar(view.zeroPoint);
        getElementTypeOrSelf(view.tensor).isUnsignedInteger(8) &&
        (zeroPoint >= 128).holds() && isPointwise(c))
      return c.fail("the zero point {0} is read as {1}", zeroPoint,
                    zeroPoint - 256);
}

void checkResourceWeight(OpCheck &c) {
  if (isResource(c, c.op->getOperand(1)) && c.operand(1, "").count().is(1) &&
      operandElement(c, 1) != resultElement(c) &&
      !isQuantized(operandElement(c, 1)) && !isQuantized(resultElement(c)) &&
      isPointwise(c) && !anyType(c, hasUnknownShape))
    c.fail("it casts a weight that is a dense_resource of one element, which "
           "crashes or hangs");
}

void checkVariableZeroPoint(OpCheck &c) {
  for (const ZeroPointView &view : viewZeroPoints(c.op, c.kind))
    if (Value operand = view.zeroPoint.getOperand();
        operand && !isConstant(c, operand) && isStridedTranspose(c))
      return c.fail("a zero point is no constant; the pass never converges, "
                    "and fails without a message");
}

void checkWeightPad(OpCheck &c) {
  if (operandElement(c, 0) != operandElement(c, 1) && isStridedTranspose(c))
    c.fail("it pads a weight of {0} with a constant of {1}, which fails to "
           "verify",
           operandElement(c, 1), operandElement(c, 0));
}

void checkHugeStride(OpCheck &c) {
  IntList stride = c.list(viewConv(c.op, c.kind).stride);
  Tensor weight = c.operand(1, "");
  if ((weight.dim(0) * weight.dim(3) * stride[0] * stride[1]).overflowed())
    c.fail("its weight is padded to a multiple of the stride {0}, which has "
           "more elements than 64 bits can count",
           stride);
}

void checkQuantizationInfo(OpCheck &c) {
  SmallVector<ZeroPointView, 2> zeroPoints = viewZeroPoints(c.op, c.kind);
  bool hasInfo = !zeroPoints.empty();
  if (hasInfo == c.operand(0, "").isFloat() &&
      !(hasInfo && zeroPoints.front().zeroPoint.getOperand()))
    c.fail("it becomes a conv2d of {0} {1} quantization_info, which fails to "
           "verify",
           operandElement(c, 0), hasInfo ? "with" : "without");
}

} // namespace

void addDecompositionHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-conv-unknown-channels", Symptom::Failure, kPass)
      .on(OpKind::Conv2D)
      .summary("A 1x1 conv2d with unknown channels or result rank is rewritten "
               "with an invalid reshape.")
      .fix("give the input and the weight static channels, and the result a "
           "rank")
      .check(checkFullyConnected);
  rules.addHazard("hazard-decompose-unranked", Symptom::Failure, kPass)
      .on(kDecomposed)
      .summary("A depthwise or transposed convolution without a rank crashes.")
      .fix("give the tensor a rank, with tensor.cast or tosa-infer-shapes")
      .check(checkUnranked);
  rules.addHazard("hazard-transpose-conv-zero-point", Symptom::Failure, kPass)
      .on(OpKind::TransposeConv2D)
      .summary(
          "A strided transpose_conv2d whose zero point is no constant makes "
          "the pass fail.")
      .fix("make both zero points constants")
      .check(checkVariableZeroPoint);
  rules.addHazard("hazard-decompose-quantized", Symptom::Failure, kPass)
      .on(kDecomposed)
      .on(OpKind::Conv2D)
      .summary("A decomposition makes a constant of a quantized type.")
      .explanation(
          "It takes a strided transpose_conv2d with a quantized bias, "
          "a padded 1x1 conv2d with a quantized input, "
          "or a 1x1 depthwise_conv2d with a quantized result and a zero "
          "point or padding.")
      .fix("give that tensor a plain integer type, such as i32")
      .check(checkQuantized);
  rules
      .addHazard("hazard-depthwise-resource-weight", Symptom::UndefinedInPass,
                 kPass)
      .on(OpKind::DepthwiseConv2D)
      .summary(
          "A widening depthwise_conv2d whose one weight is a dense_resource "
          "crashes.")
      .fix("write the weight as dense<...>")
      .repair(kDenseConstants)
      .check(checkResourceWeight);
  rules.addHazard("hazard-depthwise-bias-shape", Symptom::Failure, kPass)
      .on(OpKind::DepthwiseConv2D)
      .summary(
          "A 1x1 depthwise_conv2d whose bias has an unknown shape makes the "
          "pass fail.")
      .fix("give the bias a static shape")
      .check(checkBiasShape);
  rules.addHazard("hazard-decompose-bias-type", Symptom::Failure, kPass)
      .on(kDecomposed)
      .summary("A decomposition adds a bias of another element type than the "
               "result.")
      .fix("give the bias the result's element type")
      .check(checkBiasType);
  rules.addHazard("hazard-depthwise-pad-type", Symptom::Failure, kPass)
      .on(OpKind::DepthwiseConv2D)
      .summary("A padded, widening 1x1 depthwise_conv2d gets an ill-typed pad.")
      .fix("pad the input with tosa.pad and tosa.identity, and set this op's "
           "pad to 0")
      .check(checkDepthwisePad);
  rules
      .addHazard("hazard-depthwise-unsigned-zero-point", Symptom::WrongValue,
                 kPass)
      .on(OpKind::DepthwiseConv2D)
      .summary("A 1x1 depthwise_conv2d reads a ui8 zero point as signed.")
      .fix("convert to i8 first, with tosa.rescale")
      .repair(kWidening)
      .check(checkUnsignedZeroPoint);
  rules.addHazard("hazard-transpose-conv-weight-type", Symptom::Failure, kPass)
      .on(OpKind::TransposeConv2D)
      .summary("A strided transpose_conv2d pads its weight with the input's "
               "element type.")
      .fix("pad the kernel to a multiple of the stride, and crop with out_pad")
      .check(checkWeightPad);
  rules.addHazard("hazard-transpose-conv-stride", Symptom::Failure, kPass)
      .on(OpKind::TransposeConv2D)
      .summary("A transpose_conv2d with an enormous stride gets a weight whose "
               "size overflows.")
      .fix("over an extent of 1, a stride has no effect: set it to 1")
      .check(checkHugeStride);
  rules
      .addHazard("hazard-transpose-conv-quantization-info", Symptom::Failure,
                 kPass)
      .on(OpKind::TransposeConv2D)
      .summary(
          "A transpose_conv2d becomes a conv2d that lacks quantization_info, "
          "or must not have it.")
      .fix("give integers quantization_info, even if it is all 0, and floats "
           "none")
      .check(checkQuantizationInfo);
}

} // namespace mlir::guard
