// conv2d, conv3d, depthwise_conv2d, transpose_conv2d and fully_connected.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"
#include "Rules/Repairs/Restatement.h"
#include "Window.h"

namespace mlir::guard {
namespace {

struct Conv {
  explicit Conv(OpCheck &c)
      : view(viewConv(c.op, c.kind)), input(c.operand(0, "input")),
        weight(c.operand(1, "weight")), pad(c.list(view.pad)),
        stride(c.list(view.stride)), dilation(c.list(view.dilation)),
        isDepthwise(c.kind == OpKind::DepthwiseConv2D),
        isTransposed(c.kind == OpKind::TransposeConv2D), axes(stride.size()) {}

  Int kernel(int64_t axis) const {
    return weight.dim(isDepthwise ? axis : axis + 1);
  }
  Int weightInputChannels() const {
    return weight.dim(isDepthwise ? 2 : axes + 1);
  }
  Int outputChannels() const {
    if (!isDepthwise)
      return weight.dim(0);
    return weight.dim(2).orElse(input.dim(3)) * weight.dim(3);
  }
  Window window(int64_t axis) const {
    return {input.dim(axis + 1), pad[2 * axis], pad[(2 * axis) + 1],
            (kernel(axis) - 1) * dilation[axis] + 1, stride[axis]};
  }
  Int transposedExtent(int64_t axis) const {
    return (input.dim(axis + 1) - 1) * stride[axis] + kernel(axis) +
           pad[2 * axis] + pad[(2 * axis) + 1];
  }

  ConvView view;
  Tensor input, weight;
  IntList pad, stride, dilation;
  bool isDepthwise, isTransposed;
  /// The number of spatial axes.
  int64_t axes;
};

void checkParameters(OpCheck &c) {
  Conv conv(c);
  c.requireRank(conv.input, conv.axes + 2);
  c.requireRank(conv.weight, conv.axes + 2);
  c.requireRank(c.operand(2, "bias"), 1);
  c.fix("reshape the operand to that rank");
  c.requireEachAtLeast(conv.stride, 1, "has a bad stride");
  c.requireEachAtLeast(conv.dilation, 1, "has a bad dilation");
  if (!conv.isTransposed) {
    c.requireEachAtLeast(conv.pad, 0, "has negative padding");
    return;
  }
  for (int64_t i = 0; i < conv.pad.size(); ++i)
    c.require(conv.pad[i] + conv.kernel(i / 2) > 0,
              "crops a whole kernel or more");
  c.fix("keep strides at 1 or more, and each out_pad above minus the kernel "
        "extent");
}

void checkChannels(OpCheck &c) {
  Conv conv(c);
  c.require(conv.weightInputChannels() == conv.input.dim(conv.axes + 1),
            "has a weight that does not match the input channels");
  Int channels = conv.outputChannels().orElse(c.result().dim(conv.axes + 1));
  if (!c.require(equalOrOne(c.operand(2, "bias").dim(0), channels),
                 "has a bias that does not match the output channels"))
    c.fix("give the bias one element, or one per output channel");
}

/// TensorFlow Lite's exporter writes it so.
bool hasOutPadOfWrongSign(const Conv &conv, const Tensor &result) {
  bool differs = false;
  for (int64_t axis = 0; axis < conv.axes; ++axis) {
    Int padding = conv.pad[2 * axis] + conv.pad[(2 * axis) + 1];
    if (!(conv.transposedExtent(axis) - (padding * 2) == result.dim(axis + 1))
             .holds())
      return false;
    differs |= !padding.is(0);
  }
  return differs;
}

void checkShape(OpCheck &c) {
  Conv conv(c);
  SmallVector<Int, 5> shape{conv.input.dim(0)};
  for (int64_t axis = 0; axis < conv.axes; ++axis) {
    if (conv.isTransposed) {
      shape.push_back(conv.transposedExtent(axis));
      continue;
    }
    Window window = conv.window(axis);
    if (!window.requireFits(c))
      return;
    shape.push_back(window.outputExtent());
  }
  shape.push_back(conv.outputChannels());
  if (conv.isTransposed && hasOutPadOfWrongSign(conv, c.result())) {
    c.fail("has an out_pad of the wrong sign: it widens the result where its "
           "shape asks for a crop, or the reverse");
    return c.fix("negate out_pad; the result shape agrees with that");
  }
  if (!c.requireResultShape(shape) || !conv.view.outShape)
    return;

  IntList outShape = c.list(*conv.view.outShape);
  Tensor result = c.result();
  for (int64_t i = 0; i < outShape.size(); ++i)
    if (!outShape[i].is(-1) && !outShape[i].is(ShapedType::kDynamic))
      c.require(outShape[i] == shape[i].orElse(result.dim(i)),
                "has an out_shape that contradicts its operands");
  c.fix("make out_shape repeat the result shape, with -1 for unknown extents");
}

void checkElements(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  Tensor result = c.result();
  Tensor bias = c.operand(2, "bias");
  for (const Tensor &other : {c.operand(1, "weight"), bias, result})
    if (other.isFloat() != input.isFloat())
      return c.fail("mixes integers and floats: input holds {0}, but {1} holds "
                    "{2}",
                    input.element, other, other.element);
  if (bias.bitWidth() > result.bitWidth() ||
      (bias.isFloat() && bias.bitWidth() == result.bitWidth()))
    c.requireSameElement(bias, result);
  requireAccumulator(c, viewConv(c.op, c.kind).accumulator, input);
}

void checkExactStride(OpCheck &c) {
  Conv conv(c);
  for (int64_t axis = 0; axis < conv.axes; ++axis)
    conv.window(axis).requireExactStride(c);
}

bool negateOutPad(Operation *op) {
  if (kindOf(op->getName()) != OpKind::TransposeConv2D)
    return false;
  Param pad = viewConv(op, OpKind::TransposeConv2D).pad;
  SmallVector<int64_t> amounts = valuesOf(pad).value_or(SmallVector<int64_t>());
  if (llvm::is_contained(amounts, INT64_MIN))
    return false;
  llvm::transform(amounts, amounts.begin(), std::negate());
  op->setAttr(pad.name, DenseI64ArrayAttr::get(op->getContext(), amounts));
  return true;
}

} // namespace

void addConvolutionRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-conv-parameters", Aspect::Form)
      .on(kConvolutions)
      .on(OpKind::FullyConnected)
      .summary("A convolution has a bad rank, stride, dilation or padding.")
      .explanation("Strides and dilations are at least 1 and padding is at "
                   "least 0. The out_pad of transpose_conv2d may be negative, "
                   "but crops less than a whole kernel.")
      .fix("keep strides and dilations at 1 or more, and padding at 0 or more")
      .check(checkParameters);
  rules.addInvalid("tosa-conv-element-type", Aspect::Element)
      .on(kConvolutions)
      .on(OpKind::FullyConnected)
      .summary("The element types of a convolution do not go together.")
      .explanation("Input, weight, bias, accumulator and result are all "
                   "integers or all floats, and the bias fits the result.")
      .fix("convert with tosa.cast, so that all are integers or all are floats")
      .check(checkElements);
  rules.addInvalid("tosa-conv-channels", Aspect::Extent)
      .on(kConvolutions)
      .on(OpKind::FullyConnected)
      .summary("Input, weight and bias disagree on a channel count.")
      .explanation("TOSA is channels-last. Weights are OC,KH,KW,IC, or "
                   "KH,KW,C,M for depthwise_conv2d. A bias has one element, or "
                   "one per output channel.")
      .fix("check the layouts: the input is channels-last, and weights are "
           "OC,KH,KW,IC (depthwise: KH,KW,C,M)")
      .check(checkChannels);
  rules.addInvalid("tosa-conv-shape", Aspect::Extent)
      .on(kConvolutions)
      .on(OpKind::FullyConnected)
      .summary("The result shape of a convolution contradicts its operands.")
      .explanation("On each axis the result extent is (I + pads - ((K - 1) * "
                   "dilation + 1)) / stride + 1, rounded down. For "
                   "transpose_conv2d it is (I - 1) * stride + K + out_pads.")
      .fix("correct the stride or the padding")
      .repair({"negate out_pad", negateOutPad, /*keepsMeaning=*/false})
      .check(checkShape);
  rules.addNonconforming("spec-conv-exact-stride")
      .on({OpKind::Conv2D, OpKind::Conv3D, OpKind::DepthwiseConv2D})
      .summary("The stride of a convolution does not divide its input exactly.")
      .explanation("MLIR rounds down and ignores the rest of the input.")
      .fix("reduce the trailing padding, or slice the unused input off")
      .check(checkExactStride);
}

} // namespace mlir::guard
