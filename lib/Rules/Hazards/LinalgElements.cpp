// Element types and values that the lowering to linalg gets wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Repairs/Restatement.h"
#include "Suspicion.h"

#include <cmath>

namespace mlir::guard {
namespace {

constexpr StringLiteral kPass = "tosa-to-linalg";

void checkUnsigned(OpCheck &c) {
  Type element;
  if (anyType(c, [&](Type type) {
        return (element = getElementTypeOrSelf(type)).isUnsignedInteger();
      }))
    c.fail(
        "it is lowered to arith ops on {0}, which take only signless integers",
        element);
}

/// Whether every lowering takes the op's element types.
bool hasUsualElements(OpCheck &c) {
  Type input = operandElement(c, 0);
  Type result = resultElement(c);
  auto isPlain = [](Type type) {
    return type.isSignlessInteger() && bitWidthOf(type) <= 32;
  };
  switch (c.kind) {
  case OpKind::Resize:
    return viewResize(c.op).isBilinear
               ? (input.isF32() && result.isF32()) ||
                     (input.isSignlessInteger(8) &&
                      result.isSignlessInteger(32))
               : input == result && input.isSignlessIntOrFloat();
  case OpKind::Mul:
    return !isa<IntegerType>(result) || c.scalar(viewMulShift(c.op)).is(0) ||
           (input == result && result.isSignlessInteger(32));
  case OpKind::Rescale:
    return isPlain(input) && isPlain(result);
  case OpKind::Cast:
    return !isQuantized(input) && !isQuantized(result) &&
           (!isa<FloatType>(input) || !isa<FloatType>(result) ||
            input == result || bitWidthOf(input) != bitWidthOf(result));
  case OpKind::Negate:
    return !input.isInteger(64);
  case OpKind::ArithmeticRightShift:
    return !input.isInteger(1);
  default: // These move elements, and so cannot change how they are quantized.
    return input == result;
  }
}

void checkElementTypes(OpCheck &c) {
  if (hasUsualElements(c))
    return;
  Type input = operandElement(c, 0);
  Type result = resultElement(c);
  c.fail("its lowering is invalid from {0} to {1}", input, result);
  if (c.kind == OpKind::Rescale &&
      (input.isUnsignedInteger() || result.isUnsignedInteger()))
    c.fix("use signless types, and set input_unsigned or output_unsigned");
}

void checkUnsignedExtension(OpCheck &c) {
  Type input = operandElement(c, 0);
  Type result = resultElement(c);
  if (isa<FloatType>(input) && result.isUnsignedInteger()) {
    c.fail("it saturates at the limits of a signed type, not at those of {0}",
           result);
    c.fix("convert to i32, then to {0} with tosa.rescale", result);
  } else if (input.isUnsignedInteger() && isa<IntegerType>(result) &&
             bitWidthOf(result) > bitWidthOf(input)) {
    c.fail(
        "{0} is widened as if it were signed, so its upper half turns negative",
        input);
  }
}

void checkWideCast(OpCheck &c) {
  if (isa<FloatType>(operandElement(c, 0)) &&
      resultElement(c).isSignlessInteger(64))
    c.fail("the upper limit of i64 overflows, so values saturate that fit");
}

void checkNarrowSum(OpCheck &c) {
  if (!operandElement(c, 0).isBF16())
    return;
  c.witness(1);
  c.fail("it sums in bf16 instead of f32, so a long sum stops growing");
}

void checkUnsignedClamp(OpCheck &c) {
  ClampView view = viewClamp(c.op);
  if (auto max = dyn_cast<IntegerAttr>(view.max);
      max && max.getType().isUnsignedInteger() && max.getValue().isNegative())
    c.fail("its maximum {0} is read as a negative number, and becomes 0",
           view.max);
}

void checkResizeOffset(OpCheck &c) {
  ResizeView view = viewResize(c.op);
  if (!view.isBilinear || !isa<IntegerType>(operandElement(c, 0)))
    return;
  IntList offset = c.list(view.offset);
  IntList scale = c.list(view.scale);
  // The fault is a division that truncates, so it needs a remainder.
  auto isExact = [&](int64_t axis) {
    return multipleOf(offset[axis], scale[2 * axis]).holds() &&
           multipleOf(scale[(2 * axis) + 1], scale[2 * axis]).holds();
  };
  for (int64_t axis = 0; axis < 2; ++axis)
    if ((offset[axis] < 0).holds() && !isExact(axis) &&
        (extentOf(operandType(c, 0), axis + 1) > 1).holds())
      return c.fail("offset[{0}] is {1}, and the edge is extrapolated instead "
                    "of repeated",
                    axis, offset[axis]);
}

void checkNegateLowest(OpCheck &c) {
  Type input = operandElement(c, 0);
  if (!input.isSignlessInteger(8) && !input.isSignlessInteger(16))
    return;
  // A clamp ahead of it may keep the lowest value out.
  (void)producer(c, c.op->getOperand(0), OpKind::Clamp);
  auto [lowest, highest] = integerRange(input);
  c.fail("{0} stays {0} instead of becoming {1}", lowest, highest);
}

void checkBooleanOrder(OpCheck &c) {
  if (operandElement(c, 0).isInteger(1))
    c.fail("i1 is compared as a signed number, so true is less than false");
}

void checkRoundedShift(OpCheck &c) {
  Extremes amounts = c.extremes(c.operand(1, ""));
  if (!viewRightShiftRounds(c.op) || (amounts.lowest > 0).holds())
    return;
  c.fail("rounding a shift by 0 also shifts by -1, which is poison");
  if (!amounts.lowest.isKnown())
    c.onlyForSomeValues();
}

/// Whether `value` is a constant with an infinity, or has one added or selected
/// into it, as a mask does. Any input could hold one; these are known to.
bool isMasked(OpCheck &c, Value value) {
  auto holdsInfinity = [&](Value candidate) {
    Elements elements = c.facts.elementsOf(candidate);
    if (!elements)
      return false;
    ElementSummary summary = c.facts.summarize(elements);
    return c.kind == OpKind::ReduceMin ? summary.hasPlusInfinity
                                       : summary.hasMinusInfinity;
  };
  Operation *producer = value.getDefiningOp();
  OpKind kind = c.facts.kindOf(producer);
  return holdsInfinity(value) ||
         ((kind == OpKind::Add || kind == OpKind::Select) &&
          llvm::any_of(producer->getOperands(), holdsInfinity));
}

void checkInfiniteExtreme(OpCheck &c) {
  Value input = c.op->getOperand(0);
  bool readsArgument = c.kind != OpKind::ArgMax && isa<BlockArgument>(input);
  auto element = dyn_cast<FloatType>(operandElement(c, 0));
  if (!element || (!readsArgument && !isMasked(c, input)))
    return;
  // Not every format has an infinity.
  if (APFloat largest = APFloat::getLargest(element.getFloatSemantics());
      !(largest + largest).isInfinity())
    return;
  c.witness(c.kind == OpKind::ReduceMin ? HUGE_VAL : -HUGE_VAL);
  c.fail("it starts from the {0} finite value, which is wrong where every "
         "element is infinite",
         c.kind == OpKind::ReduceMin ? "highest" : "lowest");
}

/// The same op shows where, if it is run on marks: 0 for infinity, a winning
/// one for the rest, and a losing one for a NaN that is ignored.
bool restoreInfinity(Operation *op) {
  Restatement edit(op);
  Value input = op->getOperand(0), result = op->getResult(0);
  Type type = result.getType();
  auto element = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  if (!element || !isRanked(type) || !isRanked(input.getType()))
    return false;
  bool isMinimum = edit.kind == OpKind::ReduceMin;
  bool skipsNaN = ignoresNaN(op, edit.kind);
  int64_t sign = isMinimum ? -1 : 1;
  auto equal = [&](Value left, Value right) {
    return edit.add(OpKind::Equal, {left, right},
                    withElement(left.getType(), edit.builder.getI1Type()));
  };
  // The op no longer has to be right for infinities, and is not to be
  // suspected.
  op->setOperand(0, edit.add(OpKind::Identity, input, input.getType()));
  edit.retype(result, type, [&](Value) {
    Value infinity = edit.splat(
        edit.builder.getFloatAttr(element, isMinimum ? HUGE_VAL : -HUGE_VAL),
        input);
    Value zero = edit.splat(0, element, input);
    Value marks = edit.add(
        OpKind::Select,
        {equal(input, infinity), zero, edit.splat(sign, element, input)},
        input.getType());
    if (skipsNaN)
      marks = edit.add(
          OpKind::Select,
          {equal(input, input), marks, edit.splat(-sign, element, input)},
          input.getType());
    Operation *twin = edit.builder.clone(*op);
    twin->setOperand(0, marks);
    Value mark = twin->getResult(0);
    Value restored =
        edit.add(OpKind::Select, {equal(mark, zero), infinity, result}, type);
    if (!skipsNaN)
      return restored;
    Value nan =
        edit.splat(edit.builder.getFloatAttr(element, std::nan("")), input);
    return edit.add(
        OpKind::Select,
        {equal(mark, edit.splat(-sign, element, input)), nan, restored}, type);
  });
  return true;
}

bool raiseLowest(Operation *op) {
  Restatement edit(op);
  Value input = op->getOperand(0);
  Type element = getElementTypeOrSelf(input);
  if (!isRanked(input.getType()))
    return false;
  Value floor =
      edit.splat(llvm::minIntN(bitWidthOf(element)) + 1, element, input);
  op->setOperand(0, edit.add(OpKind::Maximum, {input, floor}, input.getType()));
  return true;
}

bool repeatEdge(Operation *op) {
  ResizeView view = viewResize(op);
  auto scale = valuesOf(view.scale), offset = valuesOf(view.offset),
       border = valuesOf(view.border);
  Value image = op->getOperand(0);
  auto type = dyn_cast<RankedTensorType>(image.getType());
  if (!scale || !offset || !border || !type || !type.hasStaticShape())
    return false;
  Restatement edit(op);
  SmallVector<int64_t> shape(type.getShape());
  for (int64_t axis : {1, 2}) {
    if ((*offset)[axis - 1] >= 0 || shape[axis] == INT64_MAX)
      continue;
    (*offset)[axis - 1] += (*scale)[2 * (axis - 1)];
    SmallVector<int64_t> size = shape;
    size[axis] = 1;
    ++shape[axis];
    Value edge = TosaOp(edit.builder, OpKind::Slice, image)
                     .list("start", {0, 0, 0, 0})
                     .list("size", size)
                     .create(type.clone(size))
                     ->getResult(0);
    image = TosaOp(edit.builder, OpKind::Concat, {edge, image})
                .axis(axis)
                .create(type.clone(shape))
                ->getResult(0);
  }
  edit.replaceWith(TosaOp(edit.builder, OpKind::Resize, image)
                       .list("scale", *scale)
                       .list("offset", *offset)
                       .list("border", *border)
                       .resizeMode(view.isBilinear)
                       .create(op->getResultTypes())
                       ->getResult(0));
  return true;
}

} // namespace

void addLinalgElementHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-reduce-unsigned", Symptom::Failure, kPass)
      .on({OpKind::ReduceMax, OpKind::ReduceMin, OpKind::ReduceProduct,
           OpKind::ReduceSum})
      .summary("A reduction of unsigned integers is lowered to invalid IR.")
      .fix(kSignlessFix)
      .repair(kStorageTypes)
      .repair(kWidening)
      .check(checkUnsigned);
  rules.addHazard("hazard-linalg-unsigned", Symptom::Failure, kPass)
      .on({OpKind::Abs, OpKind::ArgMax, OpKind::ArithmeticRightShift,
           OpKind::BitwiseNot, OpKind::Cast, OpKind::Clz, OpKind::Negate,
           OpKind::Table})
      .summary("An op on unsigned integers is lowered to invalid IR.")
      .fix(kSignlessFix)
      .repair(kStorageTypes)
      .repair(kWidening)
      .check(checkUnsigned);
  rules.addHazard("hazard-linalg-element-type", Symptom::Failure, kPass)
      .on({OpKind::ArithmeticRightShift, OpKind::Cast, OpKind::Gather,
           OpKind::Mul, OpKind::Negate, OpKind::Rescale, OpKind::Resize,
           OpKind::Reverse, OpKind::Tile})
      .summary("A pair of element types is lowered to invalid IR.")
      .explanation("Among them are a cast between f16 and bf16, a shifted mul "
                   "or a rescale beyond 32 bits, and a bilinear resize other "
                   "than f32 or to i32.")
      .fix("compute in f32 or signless i32, and convert before and after")
      .repair(kWidening)
      .check(checkElementTypes);
  rules.addHazard("hazard-unsigned-cast", Symptom::WrongValue, kPass)
      .on({OpKind::Cast, OpKind::Mul})
      .onlyForSomeValues()
      .summary(
          "An unsigned integer is widened, or saturated, as if it were signed.")
      .fix("widen through f32, or with tosa.rescale and input_unsigned")
      .repair(kWidening)
      .check(checkUnsignedExtension);
  rules.addHazard("hazard-unsigned-clamp", Symptom::WrongValue, kPass)
      .on(OpKind::Clamp)
      .summary("An unsigned clamp whose maximum lies in the upper half of its "
               "type gives 0.")
      .fix("convert to i32 with tosa.rescale, and clamp that")
      .repair(kWidening)
      .check(checkUnsignedClamp);
  rules.addHazard("hazard-resize-negative-offset", Symptom::WrongValue, kPass)
      .on(OpKind::Resize)
      .onlyForSomeValues()
      .summary("An integer bilinear resize with a negative offset is wrong at "
               "the edge.")
      .fix("resize in f32, and convert before and after with tosa.cast")
      .repair(
          {"repeat the first row and column, and raise the offset", repeatEdge})
      .check(checkResizeOffset);
  rules.addHazard("hazard-negate-lowest", Symptom::WrongValue, kPass)
      .on(OpKind::Negate)
      .onlyForSomeValues()
      .summary(
          "The negation of the lowest i8 or i16 wraps instead of saturating.")
      .fix("clamp the input to one above the lowest value first")
      .repair({"raise the lowest value by one first", raiseLowest})
      .check(checkNegateLowest);
  rules.addHazard("hazard-boolean-order", Symptom::WrongValue, kPass)
      .on({OpKind::ArgMax, OpKind::Greater, OpKind::GreaterEqual,
           OpKind::Maximum, OpKind::Minimum, OpKind::ReduceMax,
           OpKind::ReduceMin})
      .summary("A comparison, maximum or minimum of i1 takes true for -1.")
      .fix("use the logical ops, or convert to i8 first with tosa.cast")
      .repair(kWidening)
      .check(checkBooleanOrder);
  rules.addHazard("hazard-round-shift-zero", Symptom::WrongValue, kPass)
      .on(OpKind::ArithmeticRightShift)
      .summary("A rounding right shift by 0 gives poison.")
      .fix("keep the amounts at 1 or more, or set round = false")
      .repair(kRoundingSpelledOut)
      .check(checkRoundedShift);
  rules.addHazard("hazard-infinite-extreme", Symptom::WrongValue, kPass)
      .alsoSeenIn("tosa-to-linalg-named")
      .on({OpKind::ArgMax, OpKind::MaxPool2D, OpKind::ReduceMax,
           OpKind::ReduceMin})
      .onlyForSomeValues()
      .summary("A float maximum of nothing but minus infinity comes out "
               "finite; likewise a minimum.")
      .explanation(
          "It is reported where a constant infinity visibly feeds the "
          "op, as a mask does, and where an argument is reduced or pooled.")
      .fix("mask with a large finite value instead")
      .repair(
          {"give infinity where every element is infinite", restoreInfinity})
      .check(checkInfiniteExtreme);
  rules.addHazard("hazard-cast-float-to-i64", Symptom::WrongValue, kPass)
      .on(OpKind::Cast)
      .summary("A cast from a float to i64 saturates values that fit.")
      .fix("convert to i32 first, and widen that with a second tosa.cast")
      .check(checkWideCast);
  rules.addHazard("hazard-sum-accumulator", Symptom::WrongValue, kPass)
      .on(OpKind::ReduceSum)
      .onlyForSomeValues()
      .summary("A reduce_sum of bf16 accumulates in bf16, not in f32.")
      .fix("sum in f32, and convert before and after with tosa.cast")
      .repair(kWidening)
      .check(checkNarrowSum);
}

} // namespace mlir::guard
