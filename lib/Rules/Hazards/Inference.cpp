// tosa-infer-shapes and tosa-validate, which only read shapes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"
#include "../Tosa/Window.h"

#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compat/TosaPasses.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

void checkBroadcastBias(OpCheck &c) {
  if (!extentOf(c.op->getOperand(2).getType(), 0).is(1))
    return;
  int64_t last = c.kind == OpKind::Conv3D ? 4 : 3;
  Tensor weight = c.operand(1, "weight");
  bool isKnown =
      c.kind == OpKind::DepthwiseConv2D
          ? (weight.dim(2).orElse(c.operand(0, "").dim(3)) * weight.dim(3))
                .isKnown()
          : weight.dim(0).isKnown();
  // transpose_conv2d looks at its batch size first.
  isKnown |=
      c.kind == OpKind::TransposeConv2D && c.operand(0, "").dim(0).isKnown();
  if (!isKnown && !c.result().dim(last).isKnown())
    c.fail(
        "its one-element bias is taken for the channel count, so the result is "
        "given one channel whatever the weight has");
}

/// The type of operand `index` once inference has reached it.
Type inferredOperand(OpCheck &c, unsigned index) {
  Value value = c.op->getOperand(index);
  Operation *producer = value.getDefiningOp();
  // Upstream reads a shape operand only if it is a constant.
  auto isComputedShape = [&](Value operand) {
    return !isa<TensorType>(operand.getType()) &&
           c.facts.kindOf(operand.getDefiningOp()) != OpKind::ConstShape;
  };
  return isTosa(c.facts.kindOf(producer)) &&
                 llvm::none_of(producer->getOperands(), isComputedShape)
             ? c.tensor(value, "").type()
             : value.getType();
}

void checkUnrankedPool(OpCheck &c) {
  // Inference gives the result of most TOSA ops a rank; an argument keeps none.
  Value input = c.op->getOperand(0);
  if (!isRanked(input.getType()) &&
      !isTosa(c.facts.kindOf(input.getDefiningOp())))
    c.fail("operand #0 is {0}, and reading its extents crashes",
           input.getType());
}

Window inferredWindow(OpCheck &c, int64_t axis) {
  return windowOf(c, axis, inferredOperand(c, 0),
                  c.op->getNumOperands() > 1 ? inferredOperand(c, 1) : Type());
}

void checkInexactStride(OpCheck &c) {
  for (int64_t axis = 0; axis < (c.kind == OpKind::Conv3D ? 3 : 2); ++axis)
    if (Window window = inferredWindow(c, axis);
        multipleOf(window.travel(), window.stride).isViolated())
      return c.fail(
          "its window travels {0} in dimension {1}, which the stride {2} does "
          "not divide; with its shapes inferred, that fails to verify",
          window.travel(), axis + 1, window.stride);
}

void checkNarrowArithmetic(OpCheck &c) {
  for (int64_t axis = 0; axis < 3; ++axis)
    if (Int padded = inferredWindow(c, axis).padded();
        (padded > int64_t{1} << 31).holds() &&
        inferredWindow(c, axis).span.isKnown() &&
        !extentOf(c.op->getResult(0).getType(), axis + 1).isKnown())
      return c.fail("dimension {0} is inferred in 32 bits, which a padded "
                    "extent of {1} overflows",
                    axis + 1, padded);
}

void checkBatchAsChannels(OpCheck &c) {
  Int batch = extentOf(inferredOperand(c, 0), 0);
  Int bias = extentOf(inferredOperand(c, 2), 0);
  if (!batch.isKnown() || bias.is(*batch) ||
      extentOf(inferredOperand(c, 1), 0).isKnown() ||
      extentOf(c.op->getResult(0).getType(), 3).isKnown())
    return;
  c.fail("its channel count is unknown, and the batch size {0} is taken for it",
         batch);
  if (!(bias > 1).holds())
    c.onlyForSomeValues();
}

void checkUnrankedTransform(OpCheck &c) {
  for (OpOperand &operand : c.op->getOpOperands())
    if (Type type = c.typeAtPass(operand.get()); !isRanked(type))
      return c.fail("operand #{0} is {1}, and reading its extents crashes",
                    operand.getOperandNumber(), type);
}

void checkQuantizedVariable(OpCheck &c) {
  if (Type type = viewVariable(c.op, c.kind).type;
      type && isQuantized(getElementTypeOrSelf(type)))
    c.fail("it declares {0}, and working out the size of that crashes", type);
}

void checkRevealedRank(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  bool isInferred = !c.selection.firstOf({kInferShapesPass}).empty();
  if (llvm::none_of(c.op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
    return;
  Type first;
  for (unsigned i = 0, e = c.kind == OpKind::Select ? 3 : 2; i < e; ++i) {
    Type type = isInferred ? inferredOperand(c, i) : model.operandType(i);
    if (!isRanked(type))
      continue;
    if (!first)
      first = type;
    if (declaredShapeOf(type)->size() == declaredShapeOf(first)->size() ||
        !(isInferred || (model.stays() && model.isLive())))
      continue;
    if (isInferred)
      c.blame(kInferShapesPass);
    return c.fail("its operands turn out to be {0} and {1}, whose unequal "
                  "ranks fail to verify",
                  first, type);
  }
}

void checkUnknownMultiple(OpCheck &c) {
  IntList multiples = c.list(viewTileMultiples(c.op));
  for (int64_t i = 0; i < multiples.size(); ++i)
    if (Int extent = extentOf(inferredOperand(c, 0), i);
        multiples[i].is(-1) && extent.isKnown() &&
        !extentOf(c.op->getResult(0).getType(), i).isKnown())
      return c.fail(
          "multiples[{0}] is -1, so that extent is inferred to be {1}", i,
          Int(0) - extent);
}

void checkBroadcastShift(OpCheck &c) {
  if (viewMulShift(c.op).getOperand() && c.operand(0, "").rank().is(0) &&
      c.operand(1, "").rank().is(0) && !isRanked(c.op->getResult(0).getType()))
    c.fail(
        "its shift is broadcast like a factor, so its result is given rank 1");
}

void checkRefinedDestination(OpCheck &c) {
  // Upstream gives up on broadcasting a dynamic extent with a static one.
  if (Operation *producer = c.op->getOperand(1).getDefiningOp())
    if (OpKind kind = c.facts.kindOf(producer);
        kind >= OpKind::Add && kind <= OpKind::Sub &&
        !llvm::all_of(producer->getOperandTypes(), isStatic))
      return;
  Type declared = c.op->getOperand(1).getType();
  if (Type inferred = inferredOperand(c, 1); inferred != declared)
    c.fail("its destination is refined to {0}, but its result stays {1}, which "
           "fails to verify",
           inferred, declared);
}

constexpr const char *kSignatureFix =
    "give the operand a rank, in the function's signature or with tensor.cast";

} // namespace

void addInferenceHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-infer-unranked-pool", {kInferShapesPass}, kAllReleases)
      .on(kPools)
      .summary("Shape inference crashes on a pooling of an unranked tensor.")
      .fix(kSignatureFix)
      .check(checkUnrankedPool);
  rules.addHazard("hazard-infer-inexact-stride", {kInferShapesPass}, {21, 22})
      .on(kPools)
      .on({OpKind::Conv2D, OpKind::Conv3D, OpKind::DepthwiseConv2D})
      .summary("Shape inference shows the verifier a stride that does not "
               "divide its input.")
      .fix("reduce the trailing padding, or slice the unused input off")
      .check(checkInexactStride);
  rules
      .addHazard("hazard-infer-conv3d-overflow", {kInferShapesPass},
                 kAllReleases)
      .on(OpKind::Conv3D)
      .summary("The result extents of a conv3d are inferred in 32 bits.")
      .fix("give the result a static shape")
      .check(checkNarrowArithmetic);
  rules
      .addHazard("hazard-infer-batch-as-channels", {kInferShapesPass},
                 kAllReleases)
      .on(OpKind::TransposeConv2D)
      .summary("A transpose_conv2d with unknown channels is inferred to have "
               "as many as its batch.")
      .fix("give the result or the weight a static channel count")
      .check(checkBatchAsChannels);
  SmallVector<StringRef> revealing{kInferShapesPass};
  llvm::append_range(revealing, kGreedyPasses);
  rules.addHazard("hazard-revealed-rank", revealing, {20, 21, 22})
      .on(kBitwise)
      .on(kComparisons)
      .on(kShifts)
      .on(kOtherBinary)
      .on(OpKind::Mul)
      .summary("Inference or a fold gives an unranked operand a rank, and that "
               "differs from the others'.")
      .fix("add leading extents of 1 to the smaller operand, with tosa.reshape")
      .check(checkRevealedRank);
  rules.addHazard("hazard-infer-tile", {kInferShapesPass}, {19, 20})
      .on(OpKind::Tile)
      .summary("Shape inference multiplies by a tile's multiple of -1.")
      .fix("write the multiple out")
      .check(checkUnknownMultiple);
  rules.addHazard("hazard-infer-mul-shift", {kInferShapesPass}, {20})
      .on(OpKind::Mul)
      .summary("A mul of rank 0 is inferred to have the rank of its shift.")
      .fix("leave a shift of 0 out, or reshape the factors to rank 1")
      .check(checkBroadcastShift);
  rules.addHazard("hazard-infer-destination", {kInferShapesPass}, kAllReleases)
      .on({OpKind::TensorInsert, OpKind::TensorInsertSlice})
      .summary("Shape inference refines the destination of an insertion, but "
               "not its result.")
      .fix("pass the destination through a tensor.cast to its own type")
      .check(checkRefinedDestination);
  rules.addHazard("hazard-validate-unranked", {"tosa-validate"}, {19})
      .on({OpKind::FFT2D, OpKind::RFFT2D})
      .summary(
          "Validation crashes on a Fourier transform of an unranked tensor.")
      .fix(kSignatureFix)
      .check(checkUnrankedTransform);
  rules
      .addHazard("hazard-validate-quantized-variable", {"tosa-validate"},
                 {21, 22})
      .on(OpKind::Variable)
      .summary("Validation crashes on a variable of a quantized type.")
      .fix("declare the variable with its storage type, such as i8")
      .check(checkQuantizedVariable);
  rules
      .addHazard("hazard-infer-broadcast-bias", {kInferShapesPass},
                 kAllReleases)
      .on(kConvolutions)
      .onlyForSomeValues()
      .summary("A convolution with unknown channels and a one-element bias is "
               "inferred to have one channel.")
      .fix(
          "give the weight a static shape, or the bias one element per channel")
      .check(checkBroadcastBias);
}

} // namespace mlir::guard
