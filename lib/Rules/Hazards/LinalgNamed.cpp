// tosa-to-linalg-named: convolutions, matmul, pooling and transpose.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

#include "../Tosa/Window.h"

namespace mlir::guard {
namespace {

bool isConvolution(OpKind kind) {
  return llvm::is_contained(kConvolutions, kind);
}

/// Otherwise the pass refuses the op, with a message of its own.
bool isAttempted(OpCheck &c, const Lowered &op) {
  if (isConvolution(c.kind) &&
      (!isStatic(op.operand(1)) || !isStatic(op.operand(2))))
    return false;
  return llvm::all_of(viewZeroPoints(c.op, c.kind),
                      [&](const ZeroPointView &view) {
                        return !view.zeroPoint.getOperand() ||
                               op.isConstant(view.zeroPoint.getOperand());
                      });
}

/// A matmul is handed what the same pass has made of a transpose, with a rank.
SmallVector<unsigned, 2> operandsAsWritten(OpCheck &c) {
  SmallVector<unsigned, 2> operands;
  for (unsigned index : {0, 1}) {
    Operation *producer = c.op->getOperand(index).getDefiningOp();
    if (c.facts.kindOf(producer) != OpKind::Transpose)
      operands.push_back(index);
  }
  return operands;
}

void checkUnranked(OpCheck &c) {
  Lowered op(c);
  if (c.kind == OpKind::Transpose || llvm::is_contained(kPools, c.kind))
    op.requireRanked({0}, /*withResult=*/c.kind != OpKind::Transpose);
  else if (c.kind == OpKind::MatMul)
    op.requireRanked(operandsAsWritten(c), /*withResult=*/true);
  else
    op.requireRanked({0, 1, 2}, /*withResult=*/true);
}

bool isSignless(Type element) {
  return !isQuantized(element) && !element.isUnsignedInteger();
}

/// The first quantized or unsigned element type that reaches arith.
Type findNonSignless(OpCheck &c, const Lowered &op) {
  Type input = op.operandElement(0);
  if (llvm::is_contained(kPools, c.kind)) {
    bool isHandled = c.kind == OpKind::MaxPool2D && upstream::kPoolsUnsigned;
    if (c.kind == OpKind::AvgPool2D && isQuantized(op.resultElement()))
      return op.resultElement();
    return input.isUnsignedInteger() && !isHandled ? input : Type();
  }
  bool isPlainConv = c.kind == OpKind::Conv2D || c.kind == OpKind::Conv3D;
  if (isPlainConv && input.isUnsignedInteger())
    return {};
  for (unsigned i = 0, e = c.kind == OpKind::MatMul ? 2 : 3; i < e; ++i)
    if (!isSignless(op.operandElement(i)))
      return op.operandElement(i);
  bool castsResult = isPlainConv && upstream::kConvCastsFromAccumulator;
  return isSignless(op.resultElement()) || castsResult ? Type()
                                                       : op.resultElement();
}

void checkSignless(OpCheck &c) {
  Lowered op(c);
  if (Type type = findNonSignless(c, op);
      type && isAttempted(c, op) && op.keepsElements() && op.applies())
    c.fail(
        "it is lowered to arith ops on {0}, which take only signless integers",
        type);
}

/// Two element types that the lowering converts between, but cannot.
std::pair<Type, Type> findBadConversion(OpCheck &c, const Lowered &op) {
  auto narrows = [](Type from, Type to) {
    return to &&
           (bitWidthOf(from) > bitWidthOf(to) || areRivalFloats(from, to));
  };
  Type result = op.resultElement();
  if (c.kind == OpKind::AvgPool2D) {
    Type accumulator = viewPool(c.op, c.kind).accumulator;
    return upstream::kConvCastsFromAccumulator && narrows(result, accumulator)
               ? std::pair(result, accumulator)
               : std::pair<Type, Type>();
  }
  if (c.kind == OpKind::MatMul || !upstream::kConvCastsFromAccumulator)
    for (unsigned i : {0U, 1U})
      if (areRivalFloats(op.operandElement(i), result))
        return {op.operandElement(i), result};
  if (c.kind == OpKind::MatMul)
    return {};
  Type bias = op.operandElement(2);
  bool hasZeroPoint = llvm::any_of(viewZeroPoints(c.op, c.kind),
                                   [&](const ZeroPointView &view) {
                                     return *c.scalar(view.zeroPoint) != 0;
                                   });
  if (upstream::kConvCastsFromAccumulator) {
    Type accumulator = viewConv(c.op, c.kind).accumulator;
    // With a zero point, the sum is given the result's type without a cast.
    if (accumulator != result && hasZeroPoint)
      return {accumulator, result};
    if (c.kind != OpKind::DepthwiseConv2D)
      return narrows(bias, accumulator) ? std::pair(bias, accumulator)
                                        : std::pair<Type, Type>();
  }
  bool differs = bias != result &&
                 ((upstream::kConvCastsFromAccumulator && !hasZeroPoint) ||
                  isa<FloatType>(bias));
  return differs ? std::pair(bias, result) : std::pair<Type, Type>();
}

void checkWidths(OpCheck &c) {
  Lowered op(c);
  if (auto [from, to] = findBadConversion(c, op);
      from && isAttempted(c, op) && op.keepsElements() && op.applies())
    c.fail("its lowering cannot convert {0} to {1}", from, to);
}

/// An unknown channel count of the result is taken from the input.
bool mirrorsChannels(const Lowered &op, int64_t last) {
  return !isDynamicAt(op.result(), last) ||
         !(extentOf(op.operand(1), 0) == extentOf(op.operand(1), last))
              .isViolated();
}

void checkDynamicResult(OpCheck &c) {
  Lowered op(c);
  Type result = op.result();
  if (!isRanked(result) || !isRanked(op.operand(0)) || op.hasInferredResult())
    return;
  bool mirrors = true;
  if (c.kind == OpKind::DepthwiseConv2D)
    mirrors = !isDynamicAt(result, 3);
  else if (c.kind == OpKind::Conv2D || c.kind == OpKind::Conv3D)
    mirrors = mirrorsChannels(op, c.kind == OpKind::Conv3D ? 4 : 3);
  else if (c.kind == OpKind::AvgPool2D)
    mirrors = !isDynamicAt(op.operand(0), 0) || !isStatic(result);
  else
    mirrors = countDynamic(result) ==
              llvm::count(std::array{isDynamicAt(op.operand(0), 0),
                                     isDynamicAt(op.operand(1), 0)},
                          true);
  if (!mirrors && isAttempted(c, op) && op.applies() && op.model.isLive())
    c.fail("the dynamic extents of its result, {0}, are not those that the "
           "pass derives from {1}",
           result, op.operand(0));
}

void checkDepthwiseBias(OpCheck &c) {
  Lowered op(c);
  Int channels = extentOf(op.operand(1), 2) * extentOf(op.operand(1), 3);
  if (extentOf(op.operand(2), 0).is(1) && (channels > 1).holds() &&
      isAttempted(c, op) && op.applies())
    c.fail("its one-element bias is not broadcast to {0} channels, which fails "
           "to verify",
           channels);
}

void checkAverageRemainder(OpCheck &c) {
  Lowered op(c);
  for (int64_t axis = 0; axis < 2; ++axis) {
    Window window = windowOf(c, axis, op.operand(0), {});
    // The count is kept at 1 or more, which is right for a window over one row.
    Int lastStart =
        ((window.outputExtent() - 1) * window.stride) - window.before;
    bool coversOneRow =
        (window.input - lastStart <= 1).holds() || window.input.is(1);
    bool isSaved = coversOneRow && (window.outputExtent().is(1) ||
                                    (window.after <= window.stride).holds());
    if (*window.after > 0 && !isSaved &&
        multipleOf(window.travel(), window.stride).isViolated() && op.applies())
      return c.fail("its last window in dimension {0} stops short of the end "
                    "of the padding, but is divided as if it did not",
                    axis + 1);
  }
}

constexpr OpKind kProducts[] = {OpKind::Conv2D, OpKind::Conv3D,
                                OpKind::DepthwiseConv2D, OpKind::FullyConnected,
                                OpKind::MatMul};

} // namespace

void addLinalgNamedHazards(RuleRegistry &rules) {
  auto add = [&](StringRef id, ArrayRef<unsigned> releases) -> Rule & {
    return rules.addHazard(id, {kToLinalgNamedPass}, releases);
  };
  add("hazard-named-unranked", kAllReleases)
      .on(kProducts)
      .on(kPools)
      .on(OpKind::Transpose)
      .summary("A convolution, matmul, pooling or transpose without a rank "
               "crashes, hangs or fails the lowering.")
      .fix(kRankFix)
      .check(checkUnranked);
  add("hazard-named-signless", kAllReleases)
      .on(kProducts)
      .on(kPools)
      .summary("A convolution, matmul or pooling of quantized or unsigned "
               "elements crashes the lowering, or leaves invalid IR.")
      .fix("use the signless storage types, and give the zero points to the op")
      .check(checkSignless);
  add("hazard-named-width", kAllReleases)
      .on(kProducts)
      .on(OpKind::AvgPool2D)
      .summary("The lowering needs a conversion between element types that it "
               "cannot make.")
      .fix("convert the bias or the operand to the accumulator's or the "
           "result's type first, with tosa.cast")
      .check(checkWidths);
  add("hazard-named-dynamic-result", kAllReleases)
      .on({OpKind::AvgPool2D, OpKind::Conv2D, OpKind::Conv3D,
           OpKind::DepthwiseConv2D, OpKind::FullyConnected})
      .summary("A result that is more or less static than its operands is "
               "lowered to invalid IR, or to the wrong shape.")
      .fix(kMirrorFix)
      .check(checkDynamicResult);
  add("hazard-depthwise-broadcast-bias", {19})
      .on(OpKind::DepthwiseConv2D)
      .summary("The lowering of a depthwise_conv2d does not broadcast a "
               "one-element bias.")
      .fix("give the bias one element per channel")
      .check(checkDepthwiseBias);
  add("hazard-avg-pool-remainder", {19, 20})
      .on(OpKind::AvgPool2D)
      .summary("An avg_pool2d whose stride leaves trailing padding unused "
               "divides its last window by the wrong count.")
      .fix("reduce the trailing padding to what the last window reaches")
      .check(checkAverageRemainder);
}

} // namespace mlir::guard
