// Element types and values that tosa-to-linalg gets wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

namespace mlir::guard {
namespace {

/// The unsigned type, if any, that the op's lowering hands to arith.
Type findUnsigned(OpCheck &c, const Lowered &op) {
  Type input = op.operandElement(0);
  Type result = op.resultElement();
  switch (c.kind) {
  case OpKind::ArithmeticRightShift:
    return viewRightShiftRounds(c.op) ? input : Type();
  case OpKind::Cast:
    return bitWidthOf(input) > 1 && result.isSignlessInteger(bitWidthOf(input))
               ? input
               : Type();
  case OpKind::ArgMax:
    return input.isUnsignedInteger() ? input : result;
  case OpKind::Table:
    for (Type type : {input, op.operandElement(1), result})
      if (type.isUnsignedInteger() &&
          (type == input || bitWidthOf(input) == 16 ||
           op.operandElement(1) != result))
        return type;
    return {};
  default:
    return input;
  }
}

void checkUnsigned(OpCheck &c) {
  Lowered op(c);
  if (Type type = findUnsigned(c, op);
      type && type.isUnsignedInteger() && op.keepsElements() && op.applies())
    c.fail(
        "it is lowered to arith ops on {0}, which take only signless integers",
        type);
}

bool lowersResize(OpCheck &c, const Lowered &op) {
  Type input = op.operandElement(0);
  Type result = op.resultElement();
  bool isUnit =
      extentOf(op.operand(0), 1).is(1) && extentOf(op.operand(0), 2).is(1);
  if (!viewResize(c.op).isBilinear)
    return isUnit || !upstream::kNearestResizeNeedsSignless ||
           isa<FloatType>(input) || input.isSignlessInteger();
  bool widens = input.isSignlessInteger() && result.isSignlessInteger() &&
                bitWidthOf(result) > bitWidthOf(input);
  if (isUnit)
    return input == result || (widens && bitWidthOf(result) == 32);
  if (isa<FloatType>(input))
    return upstream::kResizesEveryFloat || input.isF16() || input.isF32();
  return widens && bitWidthOf(result) >= 32;
}

bool lowersShiftedMul(OpCheck &c, const Lowered &op) {
  Type input = op.operandElement(0);
  Type result = op.resultElement();
  Param shift = viewMulShift(c.op);
  bool isReadable = !shift.getOperand() || op.isDense(shift.getOperand());
  bool isZero =
      isReadable ? c.scalar(shift).is(0) : upstream::kIgnoresRuntimeShift;
  if (!isa<IntegerType>(result) || isZero)
    return true;
  if (upstream::kLowersShiftToI32)
    return bitWidthOf(result) == 32 && bitWidthOf(input) <= 32;
  return input == result &&
         (result.isSignlessInteger() ? bitWidthOf(result) <= 32
                                     : bitWidthOf(result) == 32);
}

bool lowersRescale(const Lowered &op) {
  Type input = op.operandElement(0);
  Type result = op.resultElement();
  if (upstream::kRescalesEveryInteger)
    return isQuantized(input) ||
           (!isQuantized(result) &&
            (bitWidthOf(result) <= 32 || result.isUnsignedInteger()));
  auto isPlain = [](Type type) {
    if (type.isUnsignedInteger())
      return upstream::kRescalesUnsignedTypes && bitWidthOf(type) < 32;
    return !isQuantized(type) && bitWidthOf(type) <= 32;
  };
  return isPlain(result) && (isPlain(input) || input.isSignlessInteger(48));
}

bool isPlainNegate(OpCheck &c) {
  return llvm::all_of(
      viewZeroPoints(c.op, c.kind), [&](const ZeroPointView &view) {
        return upstream::kNegateIgnoresZeros && c.scalar(view.zeroPoint).is(0);
      });
}

bool lowersElements(OpCheck &c, const Lowered &op) {
  Type input = op.operandElement(0);
  Type result = op.resultElement();
  switch (c.kind) {
  case OpKind::Resize:
    return lowersResize(c, op);
  case OpKind::Mul:
    return lowersShiftedMul(c, op);
  case OpKind::Rescale:
    return lowersRescale(op);
  case OpKind::Cast:
    return !areRivalFloats(input, result) && !isQuantized(input) &&
           !isQuantized(result);
  case OpKind::Negate:
    return !upstream::kNegateWraps || !input.isInteger(64) || isPlainNegate(c);
  case OpKind::ArithmeticRightShift:
    return !input.isInteger(1) || !viewRightShiftRounds(c.op);
  default: // These move elements, and so cannot change how they are quantized.
    return input == result;
  }
}

void checkElementTypes(OpCheck &c) {
  Lowered op(c);
  if (lowersElements(c, op) || !op.keepsElements() || !op.applies())
    return;
  Type input = op.operandElement(0);
  Type result = op.resultElement();
  c.fail("its lowering is invalid from {0} to {1}", input, result);
  if (c.kind == OpKind::Rescale && !upstream::kRescalesUnsignedTypes &&
      (input.isUnsignedInteger() || result.isUnsignedInteger()))
    c.fix("use signless types, and set input_unsigned or output_unsigned");
}

void checkUnsignedExtension(OpCheck &c) {
  Lowered op(c);
  Type input = op.operandElement(0);
  Type result = op.resultElement();
  unsigned width = bitWidthOf(result);
  if (auto source = dyn_cast<FloatType>(input)) {
    bool reachesTopBit =
        width > 1 &&
        APFloat::semanticsMaxExponent(source.getFloatSemantics()) + 1 >=
            static_cast<int>(width);
    if (result.isUnsignedInteger() && reachesTopBit && op.applies()) {
      c.fail("it saturates at the highest signed value, not at that of {0}",
             result);
      c.fix("convert to i32, then to {0} with tosa.rescale", result);
    }
    return;
  }
  if (!input.isUnsignedInteger() || bitWidthOf(input) < 2 ||
      !isa<IntegerType>(result) || width <= bitWidthOf(input))
    return;
  Int highestSigned =
      integerRange(bitWidthOf(input), /*isUnsigned=*/false).second;
  auto isSmall = [&](unsigned index) {
    return (c.extremes(c.operand(index, "")).highest <= highestSigned).holds();
  };
  bool staysPositive = isSmall(0) && (c.kind == OpKind::Cast || isSmall(1));
  if (!staysPositive && op.applies())
    c.fail(
        "{0} is widened as if it were signed, so its upper half turns negative",
        input);
}

void checkUnsignedClamp(OpCheck &c) {
  Lowered op(c);
  ClampView view = viewClamp(c.op);
  if (auto max = dyn_cast<IntegerAttr>(view.max);
      max && max.getType().isUnsignedInteger() && max.getValue().isNegative() &&
      op.keepsElements() && op.applies())
    c.fail("its maximum {0} is read as a negative number, and becomes 0",
           view.max);
}

void checkResizeOffset(OpCheck &c) {
  Lowered op(c);
  ResizeView view = viewResize(c.op);
  if (!view.isBilinear || !isa<IntegerType>(op.operandElement(0)))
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
        (extentOf(op.operand(0), axis + 1) > 1).holds() && op.applies())
      return c.fail("offset[{0}] is {1}, and the edge is extrapolated instead "
                    "of repeated",
                    axis, offset[axis]);
}

void checkNegateLowest(OpCheck &c) {
  Lowered op(c);
  Type input = op.operandElement(0);
  if (!(input.isSignlessInteger(8) || input.isSignlessInteger(16)) ||
      !isPlainNegate(c))
    return;
  auto [lowest, highest] = integerRange(input);
  Int least = c.extremes(c.operand(0, "")).lowest;
  if (Operation *clamp = op.model.producer(c.op->getOperand(0), OpKind::Clamp))
    least = Elements::ofPayload(viewClamp(clamp).min, /*isUnsigned=*/false)
                .splatInt();
  if (!(least > lowest).holds() && op.applies())
    c.fail("{0} stays {0} instead of becoming {1}", lowest, highest);
}

void checkRoundedShift(OpCheck &c) {
  Lowered op(c);
  Extremes amounts = c.extremes(c.operand(1, ""));
  if (!viewRightShiftRounds(c.op) || (amounts.lowest > 0).holds() ||
      !op.applies() || !op.model.isLive())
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
  Lowered op(c);
  if (isa<FloatType>(op.operandElement(0)) &&
      isMasked(c, c.op->getOperand(0)) && op.applies())
    c.fail("it starts from the {0} finite value, which is wrong where every "
           "element is infinite",
           c.kind == OpKind::ReduceMin ? "highest" : "lowest");
}

} // namespace

void addLinalgElementHazards(RuleRegistry &rules) {
  auto add = [&](StringRef id, ArrayRef<unsigned> releases) -> Rule & {
    return rules.addHazard(id, {kToLinalgPass}, releases);
  };
  add("hazard-reduce-unsigned", kAllReleases)
      .on({OpKind::ReduceMax, OpKind::ReduceMin, OpKind::ReduceProduct,
           OpKind::ReduceSum})
      .summary("A reduction of unsigned integers is lowered to invalid IR.")
      .fix(kSignlessFix)
      .check(checkUnsigned);
  add("hazard-linalg-unsigned", kAllReleases)
      .on({OpKind::Abs, OpKind::ArgMax, OpKind::ArithmeticRightShift,
           OpKind::BitwiseNot, OpKind::Cast, OpKind::Clz, OpKind::Negate,
           OpKind::Table})
      .summary("An op on unsigned integers is lowered to invalid IR.")
      .fix(kSignlessFix)
      .check(checkUnsigned);
  add("hazard-linalg-element-type", kAllReleases)
      .on({OpKind::ArithmeticRightShift, OpKind::Cast, OpKind::Gather,
           OpKind::Mul, OpKind::Negate, OpKind::Rescale, OpKind::Resize,
           OpKind::Reverse, OpKind::Tile})
      .summary("A pair of element types is lowered to invalid IR.")
      .explanation("Among them are a cast between f16 and bf16, a shifted mul "
                   "or a rescale beyond 32 bits, and a bilinear resize other "
                   "than f32 or to i32.")
      .fix("compute in f32 or signless i32, and convert before and after")
      .check(checkElementTypes);
  add("hazard-unsigned-cast", kAllReleases)
      .on({OpKind::Cast, OpKind::Mul})
      .onlyForSomeValues()
      .summary(
          "An unsigned integer is widened, or saturated, as if it were signed.")
      .fix("widen through f32, or with tosa.rescale and input_unsigned")
      .check(checkUnsignedExtension);
  add("hazard-unsigned-clamp", {21, 22})
      .on(OpKind::Clamp)
      .summary("An unsigned clamp whose maximum lies in the upper half of its "
               "type gives 0.")
      .fix("convert to i32 with tosa.rescale, and clamp that")
      .check(checkUnsignedClamp);
  add("hazard-resize-negative-offset", kAllReleases)
      .on(OpKind::Resize)
      .onlyForSomeValues()
      .summary("An integer bilinear resize with a negative offset is wrong at "
               "the edge.")
      .fix("resize in f32, and convert before and after with tosa.cast")
      .check(checkResizeOffset);
  add("hazard-negate-lowest", {19, 20, 21})
      .on(OpKind::Negate)
      .onlyForSomeValues()
      .summary(
          "The negation of the lowest i8 or i16 wraps instead of saturating.")
      .fix("clamp the input to one above the lowest value first")
      .check(checkNegateLowest);
  add("hazard-round-shift-zero", {19, 20, 21})
      .on(OpKind::ArithmeticRightShift)
      .summary("A rounding right shift by 0 gives poison.")
      .fix("keep the amounts at 1 or more, or set round = false")
      .check(checkRoundedShift);
  rules
      .addHazard("hazard-infinite-extreme", {kToLinalgPass, kToLinalgNamedPass},
                 kAllReleases)
      .on({OpKind::ArgMax, OpKind::MaxPool2D, OpKind::ReduceMax,
           OpKind::ReduceMin})
      .onlyForSomeValues()
      .summary("A float maximum of nothing but minus infinity comes out "
               "finite; likewise a minimum.")
      .explanation("It is reported where a constant infinity visibly feeds the "
                   "op, as a mask does.")
      .fix("mask with a large finite value instead")
      .check(checkInfiniteExtreme);
}

} // namespace mlir::guard
