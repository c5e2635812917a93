// The lowering of convolutions, matmul, pooling and transpose.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Repairs/Restatement.h"
#include "Rules/Tosa/Window.h"
#include "Suspicion.h"

namespace mlir::guard {
namespace {

constexpr StringLiteral kPass = "tosa-to-linalg-named";
constexpr OpKind kProducts[] = {OpKind::Conv2D, OpKind::Conv3D,
                                OpKind::DepthwiseConv2D, OpKind::FullyConnected,
                                OpKind::MatMul};

void checkSignless(OpCheck &c) {
  Type element;
  if (anyType(c, [&](Type type) {
        element = getElementTypeOrSelf(type);
        return isQuantized(element) || element.isUnsignedInteger();
      }))
    c.fail(
        "it is lowered to arith ops on {0}, which take only signless integers",
        element);
}

void checkWidths(OpCheck &c) {
  auto cannotWiden = [&](Type from, Type to) {
    if (!to || from == to || bitWidthOf(from) < bitWidthOf(to))
      return false;
    c.fail("its lowering cannot convert {0} to {1}", from, to);
    return true;
  };
  Type result = resultElement(c);
  if (c.kind == OpKind::AvgPool2D)
    return (void)cannotWiden(result, viewPool(c.op, c.kind).accumulator);
  if (cannotWiden(operandElement(c, 0), result) ||
      cannotWiden(operandElement(c, 1), result) || c.kind == OpKind::MatMul)
    return;
  Type bias = operandElement(c, 2);
  Type accumulator = viewConv(c.op, c.kind).accumulator;
  if (cannotWiden(bias, accumulator))
    return;
  if (bias != result)
    c.fail("its lowering cannot convert {0} to {1}", bias, result);
  else if (accumulator && accumulator != result)
    c.fail("its lowering cannot convert {0} to {1}", accumulator, result);
}

void checkDynamicResult(OpCheck &c) {
  Type input = operandType(c, 0);
  Type result = resultType(c);
  if (!isRanked(input) || !isRanked(result) || !anyType(c, hasUnknownShape))
    return;
  // An unknown channel count of the result is taken from the input.
  if (int64_t last = c.result().numDims() - 1;
      c.kind != OpKind::AvgPool2D && !extentOf(result, last).isKnown())
    c.expect(Symptom::WrongValue);
  c.fail("the dynamic extents of its result, {0}, are not those that the pass "
         "derives from {1}",
         result, input);
}

void checkDepthwiseBias(OpCheck &c) {
  Int channels =
      extentOf(operandType(c, 1), 2) * extentOf(operandType(c, 1), 3);
  if (extentOf(operandType(c, 2), 0).is(1) && (channels > 1).holds())
    c.fail("its one-element bias is not broadcast to {0} channels, which fails "
           "to verify",
           channels);
}

void checkAverageRemainder(OpCheck &c) {
  for (int64_t axis = 0; axis < 2; ++axis)
    if (Window window = windowOf(c, axis, operandType(c, 0), {});
        *window.after > 0 &&
        multipleOf(window.travel(), window.stride).isViolated())
      return c.fail("its last window in dimension {0} stops short of the end "
                    "of the padding, but is divided as if it did not",
                    axis + 1);
}

bool trimPadding(Operation *op) {
  PoolView view = viewPool(op, OpKind::AvgPool2D);
  auto kernel = valuesOf(view.kernel), stride = valuesOf(view.stride),
       pad = valuesOf(view.pad);
  if (!kernel || !stride || !pad)
    return false;
  for (int64_t axis = 0; axis < 2; ++axis) {
    int64_t &after = (*pad)[(2 * axis) + 1];
    Int travel = extentOf(op->getOperand(0).getType(), axis + 1) +
                 (*pad)[2 * axis] + after - (*kernel)[axis];
    if (!travel.isKnown())
      return false;
    after = std::max<int64_t>(after - (*travel % (*stride)[axis]), 0);
  }
  op->setAttr(view.pad.name, DenseI64ArrayAttr::get(op->getContext(), *pad));
  return true;
}

void checkDepthwiseAccumulator(OpCheck &c) {
  if (sumsInWiderFloat(c.op))
    c.fail("its sum is rounded to {0} before the bias is added, and may "
           "overflow there",
           resultElement(c));
}

} // namespace

void addLinalgNamedHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-named-unranked", Symptom::Failure, kPass)
      .on(kProducts)
      .on(kPools)
      .on(OpKind::Transpose)
      .summary("A convolution, matmul, pooling or transpose without a rank "
               "crashes, hangs or fails the lowering.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(suspectUnranked);
  rules.addHazard("hazard-named-signless", Symptom::Failure, kPass)
      .on(kProducts)
      .on(kPools)
      .summary("A convolution, matmul or pooling of quantized or unsigned "
               "elements crashes the lowering, or leaves invalid IR.")
      .fix("use the signless storage types, and give the zero points to the op")
      .repair(kStorageTypes)
      .repair(kWidening)
      .check(checkSignless);
  rules.addHazard("hazard-named-width", Symptom::Failure, kPass)
      .on(kProducts)
      .on(OpKind::AvgPool2D)
      .summary("The lowering needs a conversion between element types that it "
               "cannot make.")
      .fix("convert the bias or the operand to the accumulator's or the "
           "result's type first, with tosa.cast")
      .repair(kWidening)
      .check(checkWidths);
  rules.addHazard("hazard-named-dynamic-result", Symptom::Failure, kPass)
      .on({OpKind::AvgPool2D, OpKind::Conv2D, OpKind::Conv3D,
           OpKind::DepthwiseConv2D, OpKind::FullyConnected})
      .summary("A result that is more or less static than its operands is "
               "lowered to invalid IR, or to the wrong shape.")
      .fix(kMirrorFix)
      .repair(kExactResultType)
      .check(checkDynamicResult);
  rules.addHazard("hazard-depthwise-broadcast-bias", Symptom::Failure, kPass)
      .on(OpKind::DepthwiseConv2D)
      .summary("The lowering of a depthwise_conv2d does not broadcast a "
               "one-element bias.")
      .fix("give the bias one element per channel")
      .check(checkDepthwiseBias);
  rules.addHazard("hazard-avg-pool-remainder", Symptom::WrongValue, kPass)
      .on(OpKind::AvgPool2D)
      .summary("An avg_pool2d whose stride leaves trailing padding unused "
               "divides its last window by the wrong count.")
      .fix("reduce the trailing padding to what the last window reaches")
      .repair({"drop the padding that no window reaches", trimPadding})
      .check(checkAverageRemainder);
  rules.addHazard("hazard-depthwise-accumulator", Symptom::WrongValue, kPass)
      .alsoSeenIn("tosa-optional-decompositions")
      .on(OpKind::DepthwiseConv2D)
      .onlyForSomeValues()
      .summary("A depthwise_conv2d of narrow floats does not keep its sum in "
               "the accumulator's type.")
      .fix("compute in f32, and convert before and after with tosa.cast")
      .repair(kWidening)
      .check(checkDepthwiseAccumulator);
}

} // namespace mlir::guard
