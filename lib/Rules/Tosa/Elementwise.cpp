// Shapes and element types of the elementwise ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Rules/Families.h"

namespace mlir::guard {
namespace {

/// mul's shift is an operand in some releases, and takes no part.
SmallVector<Tensor, 3> broadcastOperands(OpCheck &c) {
  if (c.kind == OpKind::Select)
    return {c.operand(0, "condition"), c.operand(1, "on_true"),
            c.operand(2, "on_false")};
  return {c.operand(0, "input1"), c.operand(1, "input2")};
}

void checkSameShape(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  if (input.hasRank() && (input.shape != c.result().shape || c.isForRunTime()))
    c.requireResultShape(input.dims());
}

void checkBroadcast(OpCheck &c) {
  SmallVector<Tensor, 3> inputs = broadcastOperands(c);
  Tensor result = c.result();
  int64_t rank = 0;
  bool isRankKnown = true;
  for (const Tensor &input : inputs) {
    rank = std::max(rank, input.numDims());
    isRankKnown &= input.hasRank();
  }
  if (!isRankKnown && result.hasRank()) {
    if (!c.require(result.rank() >= rank, "has a result of the wrong rank"))
      return;
    rank = result.numDims();
  }

  // Shapes line up at their last dimension, where a release lets ranks differ.
  SmallVector<Int, 6> shape(rank, Int(1));
  for (const Tensor &input : inputs) {
    int64_t skipped = input.hasRank() ? rank - input.numDims() : 0;
    for (int64_t i = skipped; i < rank; ++i) {
      Int extent = input.dim(i - skipped);
      if (!c.require(broadcastable(extent, shape[i]),
                     "has operands that do not broadcast"))
        return;
      shape[i] = broadcast(shape[i], extent);
    }
  }
  if (isRankKnown || result.hasRank())
    c.requireResultShape(shape);
}

void checkEqualRanks(OpCheck &c) {
  SmallVector<Tensor, 3> inputs = broadcastOperands(c);
  for (const Tensor &input : llvm::drop_begin(inputs))
    c.require(input.rank() == inputs.front().rank(),
              "has operands of unequal rank");
}

void checkUnaryElements(OpCheck &c) {
  c.requireResultElement(c.operand(0, "input"));
}

void checkBinaryElements(OpCheck &c) {
  SmallVector<Tensor, 3> inputs = broadcastOperands(c);
  const Tensor &first = inputs[inputs.size() - 2];
  if (c.requireSameElement(inputs.back(), first) &&
      !llvm::is_contained(kComparisons, c.kind))
    c.requireResultElement(first);
}

void checkMulElements(OpCheck &c) {
  Tensor lhs = c.operand(0, "input1");
  Tensor rhs = c.operand(1, "input2");
  Tensor result = c.result();
  if (lhs.element == rhs.element && lhs.element == result.element)
    return;
  if (lhs.isFloat() || rhs.isFloat() || result.isFloat())
    return checkBinaryElements(c);
  // Integers are widened to the result before they are multiplied.
  const Tensor &wider = lhs.bitWidth() >= rhs.bitWidth() ? lhs : rhs;
  if (result.bitWidth() < wider.bitWidth())
    c.requireResultElement(wider);
}

void checkIntegersOnly(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  if (input.isFloat())
    c.fail("works on the bits of integers, but its input holds {0}",
           input.element);
}

void checkClampBounds(OpCheck &c) {
  ClampView view = viewClamp(c.op);
  Tensor input = c.operand(0, "input");
  auto lowFloat = dyn_cast<FloatAttr>(view.min);
  auto highFloat = dyn_cast<FloatAttr>(view.max);
  if (bool(lowFloat) != input.isFloat() || bool(highFloat) != input.isFloat())
    return c.fail("clamps {0} to the bounds {1} and {2}", input.element,
                  view.min, view.max);
  if (input.isFloat()) {
    if (lowFloat.getValue().isNaN() || highFloat.getValue().isNaN())
      c.fail("has a bound that is NaN");
    else if (lowFloat.getValueAsDouble() > highFloat.getValueAsDouble())
      c.fail("has an empty range: the minimum {0} is above the maximum {1}",
             view.min, view.max);
    return;
  }
  auto read = [&](Attribute bound, const char *name) {
    // A bound of the element's own width shares its signedness.
    bool isUnsigned =
        isUnsignedElement(input.element) &&
        bitWidthOf(cast<IntegerAttr>(bound).getType()) == input.bitWidth();
    return c.named(Elements::ofPayload(bound, isUnsigned).splatInt(), name);
  };
  c.require(read(view.min, "min") <= read(view.max, "max"),
            "has an empty range");
}

void checkTable(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  Tensor table = c.operand(1, "table");
  Tensor result = c.result();
  unsigned width = input.bitWidth();
  if (!input.isInteger() || (width != 8 && width != 16))
    return c.fail("looks up {0}, but only i8 and i16 can be looked up",
                  input.element);
  if (!table.isInteger() || table.bitWidth() != width) {
    c.requireSameElement(table, input);
    return;
  }
  unsigned resultWidth = width == 8 ? 8 : 32;
  if (!result.isInteger() || result.bitWidth() != resultWidth)
    c.fail("gives i{0} for an input of {1}, but the result holds {2}",
           resultWidth, input.element, result.element);
}

void checkTableSize(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  Tensor table = c.operand(1, "table");
  if (c.requireRank(table, 1) && input.isInteger() &&
      (input.bitWidth() == 8 || input.bitWidth() == 16))
    c.require(table.dim(0) == (input.bitWidth() == 8 ? 256 : 513),
              "has a table of the wrong size");
}

constexpr OpKind kOtherUnary[] = {
    OpKind::Abs,      OpKind::BitwiseNot, OpKind::Clamp, OpKind::Clz,
    OpKind::Identity, OpKind::LogicalNot, OpKind::Negate};

Rule &onBinaryOps(Rule &rule) {
  return rule.on(kOtherBinary).on(kBitwise).on(kShifts).on(kComparisons);
}

} // namespace

void addElementwiseRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-unary-element-type", Aspect::Element)
      .on(kOtherUnary)
      .on(kFloatFunctions)
      .summary("An elementwise op with one input changes the element type.")
      .fix("convert with tosa.cast")
      .repair(kResultConverted)
      .check(checkUnaryElements);
  rules.addInvalid("tosa-unary-shape", Aspect::Extent)
      .on(kOtherUnary)
      .on(kFloatFunctions)
      .on({OpKind::Cast, OpKind::Rescale, OpKind::Reverse, OpKind::Table})
      .summary("An op that keeps the shape of its input changes it.")
      .fix("give the result the input's shape, then use tosa.reshape")
      .check(checkSameShape);
  onBinaryOps(rules.addInvalid("tosa-binary-element-type", Aspect::Element))
      .summary("An elementwise op mixes or changes element types.")
      .fix("convert with tosa.cast")
      .check(checkBinaryElements);
  rules.addInvalid("tosa-mul-element-type", Aspect::Element)
      .on(OpKind::Mul)
      .summary("The element types of a mul do not go together.")
      .explanation("Floats keep their type. An integer result is at least as "
                   "wide as both operands.")
      .fix("convert with tosa.cast")
      .check(checkMulElements);
  onBinaryOps(rules.addInvalid("tosa-broadcast", Aspect::Extent))
      .on(OpKind::Mul)
      .summary("Operands do not broadcast, or not to the result shape.")
      .explanation("In each dimension the extents other than 1 agree, and the "
                   "result has that extent. It cannot be larger.")
      .fix("make the extents equal or 1, with tosa.reshape or tosa.tile")
      .check(checkBroadcast);
  onBinaryOps(rules.addNonconforming("spec-broadcast-rank"))
      .on(OpKind::Mul)
      .summary("The operands of an elementwise op differ in rank.")
      .fix("add leading extents of 1 with tosa.reshape, or run "
           "tosa-make-broadcastable")
      .check(checkEqualRanks);
  rules.addInvalid("tosa-integer-operands", Aspect::Element)
      .on(kBitwise)
      .on(kShifts)
      .on({OpKind::BitwiseNot, OpKind::Clz})
      .summary("A bitwise op or shift is given floats.")
      .fix("convert to an integer type with tosa.cast")
      .check(checkIntegersOnly);
  rules.addInvalid("tosa-clamp-bounds", Aspect::Rest)
      .on(OpKind::Clamp)
      .summary("The bounds of a clamp are out of order, or NaN.")
      .fix("use numbers of the element's kind, with the minimum at or below "
           "the maximum")
      .check(checkClampBounds);
  rules.addInvalid("tosa-table-element-type", Aspect::Element)
      .on(OpKind::Table)
      .summary("The element types of a table lookup do not go together.")
      .fix("look up i8 in an i8 table for i8, or i16 in an i16 table for i32")
      .check(checkTable);
  rules.addInvalid("tosa-table-size", Aspect::Extent)
      .on(OpKind::Table)
      .summary("A lookup table has the wrong number of entries.")
      .fix("give the table 256 entries for i8, or 513 for i16")
      .check(checkTableSize);
}

} // namespace mlir::guard
