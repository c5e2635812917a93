// The patterns and folds of the ops that move elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

/// Whether the current slice runs to the end of this dimension.
bool isOpenEnded(OpCheck &c, int64_t dim) {
  return c.list(viewSlice(c.op).size)[dim].is(-1);
}

void checkUnrankedSlice(OpCheck &c) {
  if (!isRanked(resultType(c)) &&
      c.extremes(c.list(viewSlice(c.op).size)).lowest.is(-1))
    c.fail("a size of -1 is looked up in the result, which has no rank; that "
           "crashes");
}

void checkSliceOfConcat(OpCheck &c) {
  if (Operation *concat = producer(c, c.op->getOperand(0), OpKind::Concat))
    if (int64_t axis = viewAxis(concat, OpKind::Concat); isOpenEnded(c, axis))
      c.fail("size[{0}] is -1, so it is taken from just one input of the "
             "concat before it",
             axis);
}

void checkSliceOfPad(OpCheck &c) {
  Operation *pad = producer(c, c.op->getOperand(0), OpKind::Pad);
  if (!pad)
    return;
  IntList padding = c.list(viewPad(pad).padding);
  for (int64_t dim = 0; 2 * dim < padding.size(); ++dim)
    if (isOpenEnded(c, dim) && (padding[(2 * dim) + 1] > 0).holds())
      return c.fail(
          "size[{0}] is -1, so the pad before it loses its trailing padding",
          dim);
}

void checkTransposeToReshape(OpCheck &c) {
  if (!isRanked(resultType(c)))
    c.fail("it becomes a reshape, which cannot have an unranked result");
  else if (countDynamic(operandType(c, 0)) > 0)
    c.fail("it becomes a reshape whose target leaves a dimension open, though "
           "the result type does not");
}

void checkPadIntoWindow(OpCheck &c) {
  if (!isStatic(operandType(c, 0)) &&
      producer(c, c.op->getOperand(0), OpKind::Pad))
    c.fail("it absorbs the pad before it, and then fails to verify: the "
           "padding is negative, or the window does not fit exactly");
}

void checkUnknownPadding(OpCheck &c) {
  if ((c.extremes(c.list(viewPad(c.op).padding)).lowest < 0).holds())
    c.fail("its padding of -1 stands for an unknown amount, but is taken for a "
           "number");
}

/// How many operands each concat has once it has absorbed those that feed it.
struct FlattenedConcats {
  explicit FlattenedConcats(OpCheck &) {}
  llvm::DenseMap<Operation *, int64_t> operands;
};

void checkConcatGrowth(OpCheck &c) {
  constexpr int64_t kTooMany = int64_t{1} << 24;
  auto &flattened = c.shared<FlattenedConcats>().operands;
  int64_t total = 0;
  int64_t most = 0;
  for (Value input : c.op->getOperands()) {
    Operation *inner = input.getDefiningOp();
    int64_t count = flattened.lookup(inner);
    if (count == 0 || viewAxis(inner, c.kind) != viewAxis(c.op, c.kind))
      count = 1;
    total += count;
    most = std::max(most, count);
  }
  flattened[c.op] = std::min(total, kTooMany);
  if (total >= kTooMany && most < kTooMany)
    c.fail("it absorbs the concats before it into one of {0} operands, which "
           "exhausts time or memory",
           total);
}

void checkIdentityResize(OpCheck &c) {
  ResizeView view = viewResize(c.op);
  IntList scale = c.list(view.scale);
  if (Int factor = scale[0] * scale[2];
      view.isBilinear && c.result().isInteger() &&
      operandType(c, 0) == resultType(c) && (factor > 1).holds())
    c.fail("it is removed, though it should multiply each element by {0}",
           factor);
}

constexpr const char *kSizeFix = "write the size out in place of -1";

} // namespace

void addLayoutHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-slice-unranked", Symptom::Failure, "canonicalize")
      .on(OpKind::Slice)
      .summary("A slice with a size of -1 and an unranked result crashes.")
      .fix("give the result a rank, or write the size out")
      .check(checkUnrankedSlice);
  rules.addHazard("hazard-slice-of-concat", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Slice)
      .summary("A slice to the end of a concat takes the wrong elements.")
      .fix(kSizeFix)
      .repair(kSizeWrittenOut)
      .check(checkSliceOfConcat);
  rules.addHazard("hazard-slice-of-pad", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Slice)
      .summary("A slice to the end of a pad loses the trailing padding.")
      .fix(kSizeFix)
      .repair(kSizeWrittenOut)
      .check(checkSliceOfPad);
  rules
      .addHazard("hazard-transpose-to-reshape", Symptom::Failure,
                 "canonicalize")
      .on(OpKind::Transpose)
      .summary(
          "A transpose that moves only extents of 1 becomes a reshape that "
          "fails to verify.")
      .fix(
          "give the result the input's extents, permuted, and convert it after "
          "with tensor.cast")
      .check(checkTransposeToReshape);
  rules.addHazard("hazard-pad-into-window", Symptom::Failure, "canonicalize")
      .on({OpKind::Conv2D, OpKind::DepthwiseConv2D, OpKind::MaxPool2D})
      .summary("A convolution or pooling absorbs a pad with a dynamic result, "
               "and then fails to verify.")
      .fix("pad by 0 or more, so that the stride divides the input exactly")
      .check(checkPadIntoWindow);
  rules
      .addHazard("hazard-concat-growth", Symptom::UndefinedInPass,
                 "canonicalize")
      .alsoSeenIn("tosa-layerwise-constant-fold")
      .on(OpKind::Concat)
      .summary("Concats that use each other repeatedly are flattened into "
               "millions of operands.")
      .fix("repeat a tensor with tosa.tile")
      .check(checkConcatGrowth);
  rules.addHazard("hazard-resize-identity", Symptom::WrongValue, "canonicalize")
      .on(OpKind::Resize)
      .summary(
          "An integer bilinear resize by n/n is removed, with its factor of "
          "n * n.")
      .fix("write the scale as 1/1, or give the result a wider element type")
      .repair(kFoldBarrier)
      .check(checkIdentityResize);
  rules
      .addHazard("hazard-pad-unknown-amount", Symptom::UndefinedInPass,
                 "tosa-to-tensor")
      .on(OpKind::Pad)
      .summary("A pad by -1, which stands for an unknown amount, is rewritten "
               "as if it cropped.")
      .fix("write the amount out")
      .check(checkUnknownPadding);
}

} // namespace mlir::guard
