// The lowerings out of TOSA.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/TosaPasses.h"

namespace mlir::guard {
namespace {

void checkUnsignedReduction(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  // A reduction over an extent of 1 is folded instead of lowered.
  FoldModel &model = FoldModel::get(c);
  if (input.element.isUnsignedInteger() && model.stays() && model.isReached())
    c.fail(
        "it is lowered to arith ops on {0}, which take only signless integers",
        input.element);
}

} // namespace

void addLoweringHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-reduce-unsigned", {kToLinalgPass}, kAllReleases)
      .on({OpKind::ReduceMax, OpKind::ReduceMin, OpKind::ReduceProduct,
           OpKind::ReduceSum})
      .summary("A reduction of unsigned integers is lowered to invalid IR.")
      .fix("convert to a wider signless type first, with tosa.cast")
      .check(checkUnsignedReduction);
}

} // namespace mlir::guard
