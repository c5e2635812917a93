// The patterns of tosa-optional-decompositions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compat/TosaPasses.h"
#include "Guard/Compat/UpstreamRewrites.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

/// Says which pattern, if any, will rewrite the current convolution.
struct Decomposition {
  explicit Decomposition(OpCheck &c)
      : c(c), model(FoldModel::get(c)), view(viewConv(c.op, c.kind)),
        input(model.operandType(0)), weight(model.operandType(1)),
        bias(model.operandType(2)), result(model.resultType()) {}

  static Type elementOf(Type type) { return getElementTypeOrSelf(type); }

  bool hasUnitStrides() const {
    IntList stride = c.list(view.stride);
    return stride[0].is(1) && stride[1].is(1);
  }
  bool isPointwise(int64_t firstKernelDim) const {
    return extentOf(weight, firstKernelDim).is(1) &&
           extentOf(weight, firstKernelDim + 1).is(1) && hasUnitStrides();
  }
  bool isPadded() const { return !c.extremes(c.list(view.pad)).highest.is(0); }
  bool hasStaticShapes() const {
    auto isKnownEnough = [](Type type) {
      Shape shape = declaredShapeOf(type);
      return shape && !shape->empty() &&
             !llvm::is_contained(
                 shape->drop_front(upstream::kDecomposesDynamicBatch),
                 ShapedType::kDynamic);
    };
    return isStatic(weight) && isKnownEnough(input) && isKnownEnough(result);
  }
  bool hasConstantZeroPoints() const {
    return llvm::all_of(viewZeroPoints(c.op, c.kind), [&](const auto &each) {
      Value operand = each.zeroPoint.getOperand();
      return !operand || model.of(operand).literal != Literal::None;
    });
  }
  /// 0 where the op has none.
  Int zeroPoint(size_t index) const {
    SmallVector<ZeroPointView, 2> all = viewZeroPoints(c.op, c.kind);
    return index < all.size() ? c.scalar(all[index].zeroPoint) : Int(0);
  }

  /// A 1x1 depthwise_conv2d becomes a mul and an add.
  bool becomesMul() const {
    return c.kind == OpKind::DepthwiseConv2D && isPointwise(0) &&
           hasStaticShapes() && hasConstantZeroPoints() &&
           !(upstream::kDepthwiseSkipsQuantized &&
             (isQuantized(elementOf(input)) ||
              isQuantized(elementOf(weight)))) &&
           model.isLive();
  }
  /// A transpose_conv2d becomes a conv2d.
  bool becomesConv() const {
    return c.kind == OpKind::TransposeConv2D && hasStaticShapes() &&
           isStatic(bias) && model.isLive();
  }
  bool becomesStridedConv() const {
    return becomesConv() && !hasUnitStrides() && hasConstantZeroPoints();
  }

  OpCheck &c;
  FoldModel &model;
  ConvView view;
  Type input, weight, bias, result;
};

void checkFullyConnected(OpCheck &c) {
  Decomposition d(c);
  Shape input = declaredShapeOf(d.input);
  if (!input || (isStatic(d.input) && isStatic(d.weight) && isRanked(d.result)))
    return;
  int64_t unknowns = llvm::count(*input, ShapedType::kDynamic);
  if (!d.isPointwise(1) || unknowns > 1 ||
      (d.isPadded() && isQuantized(Decomposition::elementOf(d.input))) ||
      !d.model.isLive())
    return;
  if (!isRanked(d.result))
    return c.fail(
        "it is rewritten with a reshape, which cannot have an unranked "
        "result");
  if (!extentOf(d.input, 3).isKnown() ||
      (!extentOf(d.weight, 0).isKnown() &&
       (unknowns > 0 || !extentOf(d.weight, 3).isKnown())))
    c.fail(
        "its channel count is unknown, so it is rewritten with a reshape that "
        "has two extents of -1");
}

void checkUnranked(OpCheck &c) {
  Decomposition d(c);
  if (!isRanked(d.input) && d.model.isLive())
    c.fail("operand #0 is {0}, and reading its extents crashes", d.input);
  else if (!isRanked(d.result) && extentOf(d.input, 1).isKnown() &&
           d.model.isLive())
    c.fail("its result is {0}, and reading its extents crashes", d.result);
}

void checkQuantized(OpCheck &c) {
  Decomposition d(c);
  Type bias = Decomposition::elementOf(d.bias);
  Type result = Decomposition::elementOf(d.result);
  if (isQuantized(bias) && d.becomesStridedConv())
    return c.fail("it makes a zero of the bias type {0}, which crashes", bias);
  if (!isQuantized(result) || !d.becomesMul())
    return;
  if (*d.zeroPoint(0) != 0 || *d.zeroPoint(1) != 0)
    c.fail(
        "it makes a zero point of the result type {0}, which crashes or holds "
        "garbage",
        result);
  else if (d.isPadded())
    c.fail("it makes padding of the result type {0}, which is no plain integer",
           result);
}

void checkBiasShape(OpCheck &c) {
  Decomposition d(c);
  bool mayBeDynamic = upstream::kDepthwiseTakesDynamicBias ||
                      (upstream::kDepthwiseBroadcastsDynamicBias &&
                       extentOf(d.result, 3).is(1));
  bool isUsable = mayBeDynamic ? isRanked(d.bias) : isStatic(d.bias);
  if (!isUsable && d.becomesMul())
    c.fail("operand #2 is {0}; the pass never converges, and fails without a "
           "message",
           d.bias);
}

void checkBiasType(OpCheck &c) {
  Decomposition d(c);
  Type bias = Decomposition::elementOf(d.bias);
  Type result = Decomposition::elementOf(d.result);
  // An add of 0 folds away before it is verified.
  if (bias == result ||
      (d.model.splat(2).isZeroSplat() && !isQuantized(result)))
    return;
  if (d.becomesMul() || d.becomesStridedConv())
    c.fail("it adds a bias of {0} to a result of {1}, which fails to verify",
           bias, result);
}

void checkDepthwisePad(OpCheck &c) {
  Decomposition d(c);
  Type input = Decomposition::elementOf(d.input);
  Type result = Decomposition::elementOf(d.result);
  if (input != result && d.becomesMul() && d.isPadded())
    c.fail("it pads {0} with a constant of {1}, which fails to verify", result,
           input);
}

void checkUnsignedZeroPoint(OpCheck &c) {
  Decomposition d(c);
  for (auto [index, type] : {std::pair(0, d.input), std::pair(1, d.weight)})
    if (Decomposition::elementOf(type).isUnsignedInteger(8) &&
        c.result().bitWidth() > 8 && (d.zeroPoint(index) >= 128).holds() &&
        d.becomesMul())
      return c.fail("the zero point {0} is read as {1}", d.zeroPoint(index),
                    d.zeroPoint(index) - 256);
}

void checkResourceWeight(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (model.operand(1).literal != Literal::Resource)
    return;
  Tensor weight = c.operand(1, "weight");
  Tensor result = c.result();
  if (weight.count().is(1) && weight.element != result.element &&
      !isQuantized(weight.element) && !isQuantized(result.element) &&
      Decomposition(c).becomesMul())
    c.fail("it casts a weight that is a dense_resource of one element, which "
           "crashes or hangs");
}

void checkVariableZeroPoint(OpCheck &c) {
  Decomposition d(c);
  if (!d.hasConstantZeroPoints() && !d.hasUnitStrides() && d.becomesConv())
    c.fail("a zero point is no constant; the pass never converges, and fails "
           "without a message");
}

void checkWeightPad(OpCheck &c) {
  Decomposition d(c);
  Type input = Decomposition::elementOf(d.input);
  Type weight = Decomposition::elementOf(d.weight);
  if (input == weight || isQuantizedPerAxis(input) ||
      isQuantizedPerAxis(weight) || !d.becomesStridedConv())
    return;
  IntList stride = c.list(d.view.stride);
  if (multipleOf(extentOf(d.weight, 1), stride[0]).isViolated() ||
      multipleOf(extentOf(d.weight, 2), stride[1]).isViolated())
    c.fail(
        "it pads a weight of {0} with a constant of {1}, which fails to verify",
        weight, input);
}

void checkHugeStride(OpCheck &c) {
  Decomposition d(c);
  IntList stride = c.list(d.view.stride);
  Int least =
      extentOf(d.weight, 0) * extentOf(d.weight, 3) * stride[0] * stride[1];
  if (least.overflowed() && d.becomesStridedConv())
    c.fail("its weight is padded to a multiple of the stride {0}, which has "
           "more elements than 64 bits can count",
           stride);
}

void checkQuantizationInfo(OpCheck &c) {
  bool hasInfo = !viewZeroPoints(c.op, c.kind).empty();
  Tensor input = c.operand(0, "input");
  if (hasInfo == input.isFloat() && Decomposition(c).becomesConv())
    c.fail("it becomes a conv2d of {0} {1} quantization_info, which fails to "
           "verify",
           input.element, hasInfo ? "with" : "without");
}

constexpr OpKind kDecomposed[] = {OpKind::DepthwiseConv2D,
                                  OpKind::TransposeConv2D};

} // namespace

void addDecompositionHazards(RuleRegistry &rules) {
  auto add = [&](StringRef id, ArrayRef<unsigned> releases) -> Rule & {
    return rules.addHazard(id, {kDecompositionsPass}, releases);
  };
  add("hazard-conv-unknown-channels", {19, 20})
      .on(OpKind::Conv2D)
      .summary("A 1x1 conv2d with unknown channels or result rank is rewritten "
               "with an invalid reshape.")
      .fix("give the input and the weight static channels, and the result a "
           "rank")
      .check(checkFullyConnected);
  add("hazard-decompose-unranked", {22})
      .on(kDecomposed)
      .summary("A depthwise or transposed convolution without a rank crashes.")
      .fix("give the tensor a rank, with tensor.cast or tosa-infer-shapes")
      .check(checkUnranked);
  add("hazard-transpose-conv-zero-point", {21, 22})
      .on(OpKind::TransposeConv2D)
      .summary(
          "A strided transpose_conv2d whose zero point is no constant makes "
          "the pass fail.")
      .fix("make both zero points constants")
      .check(checkVariableZeroPoint);
  add("hazard-decompose-quantized", kAllReleases)
      .on(kDecomposed)
      .summary("A decomposition makes a constant of a quantized type.")
      .explanation(
          "It takes a strided transpose_conv2d with a quantized bias, "
          "or a 1x1 depthwise_conv2d with a quantized result and a zero "
          "point or padding.")
      .fix("give the bias and the result a plain integer type, such as i32")
      .check(checkQuantized);
  add("hazard-depthwise-resource-weight", kAllReleases)
      .on(OpKind::DepthwiseConv2D)
      .summary(
          "A widening depthwise_conv2d whose one weight is a dense_resource "
          "crashes.")
      .fix("write the weight as dense<...>")
      .check(checkResourceWeight);
  add("hazard-depthwise-bias-shape", kAllReleases)
      .on(OpKind::DepthwiseConv2D)
      .summary(
          "A 1x1 depthwise_conv2d whose bias has an unknown shape makes the "
          "pass fail.")
      .fix("give the bias a static shape")
      .check(checkBiasShape);
  add("hazard-decompose-bias-type", kAllReleases)
      .on(kDecomposed)
      .summary("A decomposition adds a bias of another element type than the "
               "result.")
      .fix("give the bias the result's element type")
      .check(checkBiasType);
  add("hazard-depthwise-pad-type", {21, 22})
      .on(OpKind::DepthwiseConv2D)
      .summary("A padded, widening 1x1 depthwise_conv2d gets an ill-typed pad.")
      .fix("pad the input with tosa.pad and tosa.identity, and set this op's "
           "pad to 0")
      .check(checkDepthwisePad);
  add("hazard-depthwise-unsigned-zero-point", {21, 22})
      .on(OpKind::DepthwiseConv2D)
      .summary("A 1x1 depthwise_conv2d reads a ui8 zero point as signed.")
      .fix("convert to i8 first, with tosa.rescale")
      .check(checkUnsignedZeroPoint);
  add("hazard-transpose-conv-weight-type", {21, 22})
      .on(OpKind::TransposeConv2D)
      .summary("A strided transpose_conv2d pads its weight with the input's "
               "element type.")
      .fix("pad the kernel to a multiple of the stride, and crop with out_pad")
      .check(checkWeightPad);
  add("hazard-transpose-conv-stride", kAllReleases)
      .on(OpKind::TransposeConv2D)
      .summary("A transpose_conv2d with an enormous stride gets a weight whose "
               "size overflows.")
      .fix("over an extent of 1, a stride has no effect: set it to 1")
      .check(checkHugeStride);
  add("hazard-transpose-conv-quantization-info", {19})
      .on(OpKind::TransposeConv2D)
      .summary(
          "A transpose_conv2d becomes a conv2d that lacks quantization_info, "
          "or must not have it.")
      .fix("give integers quantization_info, even if it is all 0, and floats "
           "none")
      .check(checkQuantizationInfo);
}

} // namespace mlir::guard
