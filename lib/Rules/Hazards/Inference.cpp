// tosa-infer-shapes and tosa-validate, which only read shapes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Tosa/Window.h"
#include "Suspicion.h"

namespace mlir::guard {
namespace {

constexpr StringLiteral kInference = "tosa-infer-shapes";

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
  return isTosa(c.facts.kindOf(value.getDefiningOp()))
             ? c.tensor(value, "").type()
             : value.getType();
}

void checkUnrankedOperand(OpCheck &c) {
  for (OpOperand &operand : c.op->getOpOperands())
    if (Type type = operand.get().getType(); isa<UnrankedTensorType>(type))
      return c.fail("operand #{0} is {1}, and reading its extents crashes",
                    operand.getOperandNumber(), type);
}

Window inferredWindow(OpCheck &c, int64_t axis) {
  return windowOf(c, axis, inferredOperand(c, 0),
                  c.op->getNumOperands() > 1 ? inferredOperand(c, 1) : Type());
}

void checkInexactStride(OpCheck &c) {
  if (!anyType(c, hasUnknownShape))
    return;
  for (int64_t axis = 0; axis < (c.kind == OpKind::Conv3D ? 3 : 2); ++axis)
    if (Window window = inferredWindow(c, axis);
        multipleOf(window.travel(), window.stride).isViolated())
      return c.fail(
          "its window travels {0} in dimension {1}, which the stride {2} does "
          "not divide; with its shapes inferred, that fails to verify",
          window.travel(), axis + 1, window.stride);
  // The pass also infers through loops and branches, which the rules do not.
  if (!c.op->getOperand(0).getDefiningOp() || isRanked(operandType(c, 0)))
    return;
  for (int64_t axis = 0; axis < (c.kind == OpKind::Conv3D ? 3 : 2); ++axis)
    if (Window window = inferredWindow(c, axis);
        !window.travel().isKnown() && (window.stride > 1).holds())
      return c.fail("with its input inferred, the stride {0} does not divide "
                    "what its window travels, which fails to verify",
                    window.stride);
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

void checkQuantizedVariable(OpCheck &c) {
  if (Type type = viewVariable(c.op, c.kind).type;
      type && isQuantized(getElementTypeOrSelf(type)))
    c.fail("it {0} {1}, and working out the size of that crashes",
           c.kind == OpKind::Variable ? "declares" : "accesses", type);
}

void checkRevealedRank(OpCheck &c) {
  if (llvm::none_of(c.op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
    return;
  Type first;
  std::optional<unsigned> open;
  for (unsigned i = 0, e = countDataOperands(c.kind); i < e; ++i) {
    Type type = c.operand(i, "").type();
    if (!isRanked(type)) {
      if (c.op->getOperand(i).getDefiningOp())
        open = i;
      continue;
    }
    if (!first)
      first = type;
    if (declaredShapeOf(type)->size() != declaredShapeOf(first)->size())
      return c.fail("its operands turn out to be {0} and {1}, whose unequal "
                    "ranks fail to verify",
                    first, type);
  }
  // The pass also infers through loops and branches, which the rules do not.
  if (first && open)
    c.fail("operand #{0} turns out to have another rank than {1}, which fails "
           "to verify",
           *open, first);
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
  Type declared = operandType(c, 1);
  if (Type inferred = inferredOperand(c, 1); inferred != declared)
    c.fail("its destination is refined to {0}, but its result stays {1}, which "
           "fails to verify",
           inferred, declared);
}

constexpr const char *kSignatureFix =
    "give the operand a rank, in the function's signature or with tensor.cast";

} // namespace

void addInferenceHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-infer-unranked-pool", Symptom::Failure, kInference)
      .on(kPools)
      .summary("Shape inference crashes on a pooling of an unranked tensor.")
      .fix(kSignatureFix)
      .check(checkUnrankedOperand);
  rules.addHazard("hazard-infer-inexact-stride", Symptom::Failure, kInference)
      .on(kPools)
      .on({OpKind::Conv2D, OpKind::Conv3D, OpKind::DepthwiseConv2D})
      .summary("Shape inference shows the verifier a stride that does not "
               "divide its input.")
      .fix("reduce the trailing padding, or slice the unused input off")
      .check(checkInexactStride);
  rules
      .addHazard("hazard-infer-conv3d-overflow", Symptom::UndefinedInPass,
                 kInference)
      .on(OpKind::Conv3D)
      .summary("The result extents of a conv3d are inferred in 32 bits.")
      .fix("give the result a static shape")
      .check(checkNarrowArithmetic);
  rules
      .addHazard("hazard-infer-batch-as-channels", Symptom::WrongValue,
                 kInference)
      .on(OpKind::TransposeConv2D)
      .summary("A transpose_conv2d with unknown channels is inferred to have "
               "as many as its batch.")
      .fix("give the result or the weight a static channel count")
      .check(checkBatchAsChannels);
  rules.addHazard("hazard-revealed-rank", Symptom::Failure, kInference)
      .alsoSeenIn("canonicalize")
      .on(kBitwise)
      .on(kComparisons)
      .on(kShifts)
      .on(kOtherBinary)
      .on(OpKind::Mul)
      .summary("Inference or a fold gives an unranked operand a rank, and that "
               "differs from the others'.")
      .fix("add leading extents of 1 to the smaller operand, with tosa.reshape")
      .check(checkRevealedRank);
  rules.addHazard("hazard-infer-tile", Symptom::Failure, kInference)
      .on(OpKind::Tile)
      .summary("Shape inference multiplies by a tile's multiple of -1.")
      .fix("write the multiple out")
      .check(checkUnknownMultiple);
  rules.addHazard("hazard-infer-mul-shift", Symptom::Failure, kInference)
      .on(OpKind::Mul)
      .summary("A mul of rank 0 is inferred to have the rank of its shift.")
      .fix("leave a shift of 0 out, or reshape the factors to rank 1")
      .check(checkBroadcastShift);
  rules.addHazard("hazard-infer-destination", Symptom::Failure, kInference)
      .on({OpKind::TensorInsert, OpKind::TensorInsertSlice})
      .summary("Shape inference refines the destination of an insertion, but "
               "not its result.")
      .fix("pass the destination through a tensor.cast to its own type")
      .check(checkRefinedDestination);
  rules.addHazard("hazard-validate-unranked", Symptom::Failure, "tosa-validate")
      .on({OpKind::FFT2D, OpKind::RFFT2D})
      .summary(
          "Validation crashes on a Fourier transform of an unranked tensor.")
      .fix(kSignatureFix)
      .check(checkUnrankedOperand);
  rules
      .addHazard("hazard-validate-quantized-variable", Symptom::Failure,
                 "tosa-validate")
      .on({OpKind::Variable, OpKind::VariableRead, OpKind::VariableWrite})
      .summary("Validation crashes on a variable of a quantized type.")
      .fix("declare the variable with its storage type, such as i8")
      .check(checkQuantizedVariable);
  rules
      .addHazard("hazard-infer-broadcast-bias", Symptom::WrongValue, kInference)
      .on(kConvolutions)
      .onlyForSomeValues()
      .summary("A convolution with unknown channels and a one-element bias is "
               "inferred to have one channel.")
      .fix(
          "give the weight a static shape, or the bias one element per channel")
      .check(checkBroadcastBias);
}

} // namespace mlir::guard
