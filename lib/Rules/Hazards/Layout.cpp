// The patterns and folds of the ops that move elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"
#include "../Tosa/Window.h"

#include "Guard/Compat/TosaPasses.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

struct ConstantSlice {
  SmallVector<int64_t, 6> start, size;
};

/// The current slice, if it stays and has a size of -1.
std::optional<ConstantSlice> openEndedSlice(OpCheck &c, FoldModel &model) {
  SliceView view = viewSlice(c.op);
  auto size = model.constants(view.size);
  if (!size || !llvm::is_contained(*size, -1) || !model.stays())
    return std::nullopt;
  auto start = model.constants(view.start);
  if (!start || start->size() != size->size())
    return std::nullopt;
  return ConstantSlice{*start, *size};
}

void checkUnrankedSlice(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (isRanked(model.resultType()))
    return;
  auto size = model.constants(viewSlice(c.op).size);
  if (size && llvm::is_contained(*size, -1) && model.isReached())
    c.fail("a size of -1 is looked up in the result, which has no rank; that "
           "crashes");
}

void checkSliceOfConcat(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Operation *concat = model.producer(c.op->getOperand(0), OpKind::Concat);
  if (!concat || concat->getNumOperands() < 2 ||
      !isStatic(model.operandType(0)))
    return;
  std::optional<ConstantSlice> slice = openEndedSlice(c, model);
  int64_t axis = viewAxis(concat, OpKind::Concat);
  if (!slice || static_cast<size_t>(axis) >= slice->size.size() ||
      slice->size[axis] != -1)
    return;
  // Upstream takes the first input that holds positions start to start - 1.
  SmallVector<Value> inputs(concat->getOperands());
  while (Operation *last = model.producer(inputs.back(), OpKind::Concat)) {
    if (viewAxis(last, OpKind::Concat) != axis || last->getNumOperands() == 0)
      break;
    inputs.pop_back();
    llvm::append_range(inputs, last->getOperands());
  }
  Int end = 0;
  for (Value input : ArrayRef(inputs).drop_back()) {
    if (!isStatic(model.typeOf(input)))
      return;
    end = end + extentOf(model.typeOf(input), axis);
    if ((Int(slice->start[axis]) - 1 <= end).holds() && model.isLive())
      return c.fail(
          "size[{0}] is -1, so it is taken from just one input of the "
          "concat before it",
          axis);
  }
}

void checkSliceOfPad(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Operation *pad = model.producer(c.op->getOperand(0), OpKind::Pad);
  if (!pad || !pad->hasOneUse() || !isRanked(model.operandType(0)))
    return;
  std::optional<ConstantSlice> slice = openEndedSlice(c, model);
  auto padding = model.constants(viewPad(pad).padding);
  Shape shape = declaredShapeOf(model.typeOf(pad->getOperand(0)));
  if (!slice || !padding || !shape || shape->size() != slice->size.size() ||
      padding->size() != 2 * shape->size())
    return;
  std::optional<size_t> lost;
  for (auto [i, extent] : llvm::enumerate(*shape)) {
    bool isOpen = slice->size[i] == -1;
    if (ShapedType::isDynamic(extent) && (!isOpen || slice->start[i] != 0))
      return;
    if (!ShapedType::isDynamic(extent) && isOpen && (*padding)[(2 * i) + 1] > 0)
      lost = i;
  }
  if (lost && model.isLive())
    c.fail("size[{0}] is -1, so the pad before it loses its trailing padding",
           *lost);
}

void checkTransposeToReshape(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.stays() ||
      (isStatic(model.resultType()) && isStatic(model.operandType(0))))
    return;
  TransposeChain chain = model.transposeChain(c.op);
  // A reshape to its operand's type is folded away before it is verified.
  if (model.typeOf(chain.source) == model.resultType())
    return;
  Shape shape = declaredShapeOf(model.typeOf(chain.source));
  if (!shape || shape->size() != chain.perms.size() || chain.perms.empty() ||
      llvm::count(*shape, ShapedType::kDynamic) > 1 ||
      model.producer(chain.source, OpKind::Transpose))
    return;
  auto isTranspose = [&](Operation *user) {
    return c.facts.kindOf(user) == OpKind::Transpose;
  };
  SmallVector<int64_t, 6> moved = chain.perms;
  llvm::erase_if(moved, [&](int64_t dim) { return (*shape)[dim] == 1; });
  if (!llvm::is_sorted(moved) || llvm::any_of(c.op->getUsers(), isTranspose) ||
      model.isUsedOnlyBy(OpKind::Reshape) || !model.isLive())
    return;
  if (!isRanked(model.resultType()))
    return c.fail("it becomes a reshape, which cannot have an unranked result");
  for (auto [i, dim] : llvm::enumerate(chain.perms))
    if (ShapedType::isDynamic((*shape)[dim]) &&
        extentOf(model.resultType(), static_cast<int64_t>(i)).isKnown())
      return c.fail(
          "it becomes a reshape whose target leaves dimension {0} open, "
          "though the result type does not",
          i);
}

/// Whether the value that `pad` adds is the one that the window op would.
bool padsLikeWindow(OpCheck &c, FoldModel &model, Operation *pad) {
  Value padConst = viewPad(pad).padConst;
  if (!padConst || model.of(padConst).literal != Literal::Splat)
    return false;
  Elements value = c.facts.elementsOf(padConst);
  std::optional<APFloat> number = value.splatFloat();
  if (c.kind == OpKind::MaxPool2D)
    return number ? number->isLargest() && number->isNegative()
                  : (value.splatInt() ==
                     integerRange(getElementTypeOrSelf(padConst)).first)
                        .holds();
  if (number)
    return number->isZero();
  auto zeroPoint =
      model.constants(viewZeroPoints(c.op, c.kind).front().zeroPoint);
  return zeroPoint && zeroPoint->size() == 1 &&
         value.splatInt().is(zeroPoint->front());
}

void checkPadIntoWindow(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Operation *pad = model.producer(c.op->getOperand(0), OpKind::Pad);
  if (!pad || isStatic(model.operandType(0)))
    return;
  auto padding = model.constants(viewPad(pad).padding);
  if (!padding || padding->size() != 8 || (*padding)[0] != 0 ||
      (*padding)[1] != 0 || (*padding)[6] != 0 || (*padding)[7] != 0 ||
      !padsLikeWindow(c, model, pad))
    return;

  bool isPool = c.kind == OpKind::MaxPool2D;
  std::optional<int64_t> badAxis;
  for (int64_t axis = 0; axis < 2; ++axis) {
    Window window = windowOf(c, axis, model.typeOf(pad->getOperand(0)),
                             isPool ? Type() : model.operandType(1));
    window.before = window.before + (*padding)[(2 * axis) + 2];
    window.after = window.after + (*padding)[(2 * axis) + 3];
    Int limit = isPool ? window.span - 1 : Int(8192);
    if (!(window.before <= limit).holds() || !(window.after <= limit).holds())
      return;
    if (*window.before < 0 || *window.after < 0 ||
        multipleOf(window.travel(), window.stride).isViolated())
      badAxis = axis + 1;
  }
  if (badAxis && model.isLive())
    c.fail(
        "it absorbs the pad before it, and then fails to verify: in dimension "
        "{0} the padding is negative, or the window does not fit exactly",
        *badAxis);
}

void checkConcatGrowth(OpCheck &c) {
  constexpr int64_t kTooMany = int64_t{1} << 24;
  FoldModel &model = FoldModel::get(c);
  auto isTooLarge = [&](Value input) {
    Operation *inner = model.producer(input, OpKind::Concat);
    return inner && model.flattenedOperands(inner) >= kTooMany;
  };
  if (model.flattenedOperands(c.op) >= kTooMany &&
      llvm::none_of(c.op->getOperands(), isTooLarge) && model.isReached())
    c.fail("it absorbs the concats before it into one of {0} operands, which "
           "exhausts time or memory",
           model.flattenedOperands(c.op));
}

void checkIdentityResize(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  ResizeView view = viewResize(c.op);
  if (!model.forwarded() || !view.isBilinear || !c.result().isInteger() ||
      model.splat(0).isZeroSplat())
    return;
  IntList scale = c.list(view.scale);
  if (Int factor = scale[0] * scale[2]; !factor.is(1) && model.isLive())
    c.fail("it is removed, though it should multiply each element by {0}",
           factor);
}

constexpr const char *kSizeFix = "write the size out in place of -1";

} // namespace

void addLayoutHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-slice-unranked", kPatternPasses, {21, 22})
      .on(OpKind::Slice)
      .summary("A slice with a size of -1 and an unranked result crashes.")
      .fix("give the result a rank, or write the size out")
      .check(checkUnrankedSlice);
  rules.addHazard("hazard-slice-of-concat", kPatternPasses, kAllReleases)
      .on(OpKind::Slice)
      .summary("A slice to the end of a concat takes the wrong elements.")
      .fix(kSizeFix)
      .check(checkSliceOfConcat);
  rules.addHazard("hazard-slice-of-pad", kPatternPasses, {21, 22})
      .on(OpKind::Slice)
      .summary("A slice to the end of a pad loses the trailing padding.")
      .fix(kSizeFix)
      .check(checkSliceOfPad);
  rules.addHazard("hazard-transpose-to-reshape", kPatternPasses, {19, 20})
      .on(OpKind::Transpose)
      .summary(
          "A transpose that moves only extents of 1 becomes a reshape that "
          "fails to verify.")
      .fix(
          "give the result the input's extents, permuted, and convert it after "
          "with tensor.cast")
      .check(checkTransposeToReshape);
  rules.addHazard("hazard-pad-into-window", kPatternPasses, {21, 22})
      .on({OpKind::Conv2D, OpKind::DepthwiseConv2D, OpKind::MaxPool2D})
      .summary("A convolution or pooling absorbs a pad with a dynamic result, "
               "and then fails to verify.")
      .fix("pad by 0 or more, so that the stride divides the input exactly")
      .check(checkPadIntoWindow);
  rules.addHazard("hazard-concat-growth", kPatternPasses, kAllReleases)
      .on(OpKind::Concat)
      .summary("Concats that use each other repeatedly are flattened into "
               "millions of operands.")
      .fix("repeat a tensor with tosa.tile")
      .check(checkConcatGrowth);
  rules.addHazard("hazard-resize-identity", kFoldCallingPasses, kAllReleases)
      .on(OpKind::Resize)
      .summary(
          "An integer bilinear resize by n/n is removed, with its factor of "
          "n * n.")
      .fix("write the scale as 1/1, or give the result a wider element type")
      .check(checkIdentityResize);
}

} // namespace mlir::guard
