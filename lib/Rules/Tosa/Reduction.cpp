// The reductions, argmax and reverse: ops along one axis.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

void checkAxis(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  int64_t axis = viewAxis(c.op, c.kind);
  // Where a release takes rank 0 at all, axis 0 of it leaves the one element.
  bool keepsAxis = c.kind != OpKind::ArgMax && c.kind != OpKind::Dim;
  if (keepsAxis && axis == 0 && input.rank().is(0))
    return;
  if (requireAxis(c, c.named(axis, "axis"), input) && keepsAxis &&
      !input.hasRank() && axis > 0)
    requireAxis(c, c.named(axis, "axis"), c.result());
}

void checkShape(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  int64_t axis = viewAxis(c.op, c.kind);
  if (!input.hasRank()) {
    if (c.kind != OpKind::ArgMax)
      c.require(c.result().dim(axis) == 1, "has the wrong result shape");
    return;
  }
  SmallVector<Int, 6> shape = input.dims();
  if (axis >= 0 && axis < input.numDims()) {
    if (c.kind == OpKind::ArgMax)
      shape.erase(shape.begin() + axis);
    else
      shape[axis] = 1;
  } else if (!shape.empty()) {
    return;
  }
  c.requireResultShape(shape);
}

void checkElements(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  bool isLogical = c.kind == OpKind::ReduceAll || c.kind == OpKind::ReduceAny;
  if (isLogical && input.bitWidth() != 1)
    c.fail("reduces booleans, but its input holds {0}", input.element);
  else
    c.requireResultElement(input);
}

void checkArgMaxResult(OpCheck &c) {
  Tensor result = c.result();
  if (!result.isInteger())
    return c.fail("gives indices, but its result holds {0}", result.element);
  // An index that fills the sign bit can still be read back as unsigned.
  if (!c.require(
          c.operand(0, "input").dim(viewAxis(c.op, c.kind)) - 1 <=
              integerRange(result.bitWidth(), /*isUnsigned=*/true).second,
          "has indices that its result cannot hold"))
    c.fix("give the result i32 elements");
}

void checkNotEmpty(OpCheck &c) {
  c.require(c.operand(0, "input").dim(viewAxis(c.op, c.kind)) >= 1,
            "has no element to choose");
}

void checkSumOverflow(OpCheck &c) {
  Elements elements = c.facts.elementsOf(c.op->getOperand(0));
  if (!elements || !elements.isOrdered())
    return;
  Tensor input = c.operand(0, "input");
  int64_t axis = viewAxis(c.op, c.kind);
  if (!input.element.isSignlessInteger(32) || axis < 0 ||
      axis >= input.numDims() || !(input.count() > 0).holds())
    return;
  auto fits = [&](Int sum) {
    return c.requireWithin(sum, INT32_MIN, INT32_MAX, "overflows i32");
  };
  if (elements.isSplat()) {
    fits(c.named(elements.splatInt(), "input") * input.dim(axis));
    return;
  }
  int64_t length = *input.dim(axis);
  int64_t inner = *elementCount(input.shape->drop_front(axis + 1));
  for (int64_t line = 0; line < elements.storedCount() / length; ++line) {
    int64_t first = (line / inner * inner * length) + (line % inner);
    Int sum = 0;
    for (int64_t i = 0; i < length; ++i) {
      sum = sum + elements.at(first + (i * inner));
      if (!fits(c.named(sum, "a partial sum")))
        return;
    }
  }
}

} // namespace

void addReductionRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-axis", Aspect::Form)
      .on(kReductions)
      .on({OpKind::ArgMax, OpKind::Dim, OpKind::Reverse})
      .summary("An axis is not a dimension of the input.")
      .fix("count axes from 0; to count from the end, add the rank")
      .check(checkAxis);
  rules.addInvalid("tosa-reduce-element-type", Aspect::Element)
      .on(kReductions)
      .summary("A reduction changes the element type, or all or any is not "
               "given booleans.")
      .fix("convert the input with tosa.cast")
      .repair(kResultConverted)
      .check(checkElements);
  rules.addInvalid("tosa-argmax-element-type", Aspect::Element)
      .on(OpKind::ArgMax)
      .summary("The result of an argmax cannot hold its indices.")
      .fix("give the result i32 elements, then convert with tosa.cast")
      .check(checkArgMaxResult);
  rules.addInvalid("tosa-reduce-shape", Aspect::Extent)
      .on(kReductions)
      .on(OpKind::ArgMax)
      .summary("The result shape of a reduction or argmax is wrong.")
      .explanation("A reduction keeps its axis with extent 1. argmax removes "
                   "it. The other extents stay.")
      .fix("give the result extent 1 on the axis")
      .check(checkShape);
  rules.addUndefined("tosa-argmax-empty")
      .on(OpKind::ArgMax)
      .summary("An argmax runs over an extent of 0, so no index is right.")
      .fix("handle the empty case before the argmax")
      .check(checkNotEmpty);
  rules.addUndefined("tosa-reduce-empty")
      .on({OpKind::ReduceMax, OpKind::ReduceMin})
      .summary("A reduce_max or reduce_min runs over an extent of 0.")
      .explanation("Nothing has no greatest or least element. With this rule "
                   "off, the result is the value that MLIR starts from: the "
                   "lowest or highest finite one of the type.")
      .fix("handle the empty case first, or pad the axis with the value that "
           "it should give")
      .check(checkNotEmpty);
  rules.addUndefined("tosa-sum-overflow")
      .on(OpKind::ReduceSum)
      .summary("A partial sum of constants overflows i32.")
      .fix("scale the constants down, or sum in a wider type")
      .check(checkSumOverflow);
}

} // namespace mlir::guard
