// tosa-infer-shapes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/TosaPasses.h"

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
  if (!isKnown && !c.result().dim(last).isKnown())
    c.fail(
        "its one-element bias is taken for the channel count, so the result is "
        "given one channel whatever the weight has");
}

} // namespace

void addInferenceHazards(RuleRegistry &rules) {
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
