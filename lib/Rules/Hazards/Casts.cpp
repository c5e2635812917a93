// The cast folder treats i1 as an integer of one signed bit.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/TosaPasses.h"

namespace mlir::guard {
namespace {

/// The constant that the cast is folded from, if it is.
Elements foldedInput(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  if (!model.becomesConstant() || !model.isLive())
    return {};
  return c.facts.elementsOf(c.op->getOperand(0));
}

bool isTrue(OpCheck &c, const Elements &input) {
  return c.operand(0, "").element.isInteger(1) && input.splatInt().is(1);
}

void checkBoolAndFloat(OpCheck &c) {
  Elements input = foldedInput(c);
  if (!input)
    return;
  Tensor result = c.result();
  if (isTrue(c, input) && result.isFloat())
    return c.fail("true is folded to -1.0 instead of 1.0");
  std::optional<APFloat> value = input.splatFloat();
  if (!value || value->isZero() || !result.element.isInteger(1))
    return;
  // Only what rounds to -1 or less becomes the one non-zero value of an i1.
  bool ignored = false;
  APFloat wide = *value;
  wide.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &ignored);
  if (wide.isNaN() || wide.convertToDouble() >= -0.5)
    c.fail("{0:E} is folded to false instead of true", wide.convertToDouble());
}

void checkBoolAndInteger(OpCheck &c) {
  Elements input = foldedInput(c);
  if (!input)
    return;
  Tensor result = c.result();
  Int value = input.splatInt();
  if (isTrue(c, input) && result.isInteger() && result.bitWidth() > 1)
    c.fail("true is folded to -1 instead of 1");
  else if (result.element.isInteger(1) && *value != 0 && *value % 2 == 0)
    c.fail("{0} is folded to false instead of true", value);
}

constexpr const char *kFix = "convert from i1 with tosa.select, and to i1 by "
                             "comparing with 0";

} // namespace

void addCastHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-cast-bool-float", kFoldingPasses, kAllReleases)
      .on(OpKind::Cast)
      .summary("A constant true is folded to -1.0, and most floats to false.")
      .fix(kFix)
      .check(checkBoolAndFloat);
  rules.addHazard("hazard-cast-bool-integer", kFoldingPasses, {19, 20, 21})
      .on(OpKind::Cast)
      .summary("A constant true is folded to -1, and an even integer to false.")
      .fix(kFix)
      .check(checkBoolAndInteger);
}

} // namespace mlir::guard
