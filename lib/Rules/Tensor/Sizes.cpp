// The tensor ops that are given sizes: empty, generate, splat and pad.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

/// Requires that a shape made of run-time sizes can exist, and records it.
void requireSizes(OpCheck &c, ArrayRef<Int> sizes) {
  Int count = 1;
  for (Int size : sizes) {
    if (!c.require(size >= 0, "has a negative size"))
      return;
    count = size.isAvailable() ? count * size : count;
  }
  if (c.require(count >= 0, "has too many elements"))
    c.requireResultShape(sizes);
}

void checkSizes(OpCheck &c) {
  MixedParam sizes = viewResultSizes(c.op, c.kind);
  if (!sizes.dynamics.empty())
    requireSizes(c, c.list(sizes));
}

void checkPad(OpCheck &c) {
  TensorPadView view = viewTensorPad(c.op);
  Tensor source = c.operand(0, "source");
  SmallVector<Int, 6> low = c.list(view.low);
  SmallVector<Int, 6> high = c.list(view.high);
  SmallVector<Int, 6> sizes;
  bool holds = true;
  for (auto [before, after] : llvm::zip(low, high)) {
    holds &= c.require(before >= 0, "has negative padding");
    holds &= c.require(after >= 0, "has negative padding");
    sizes.push_back(before + source.dim(static_cast<int64_t>(sizes.size())) +
                    after);
  }
  if (holds)
    requireSizes(c, sizes);
}

void checkOperandCount(OpCheck &c) {
  auto require = [&](const MixedParam &list) {
    auto marked =
        static_cast<size_t>(llvm::count(list.statics, ShapedType::kDynamic));
    if (marked != list.dynamics.size())
      c.fail(
          "marks {0} entries of {1} as dynamic, but has {2} operands for them",
          marked, list.name, list.dynamics.size());
  };
  TensorPadView view = viewTensorPad(c.op);
  require(view.low);
  require(view.high);
  Tensor source = c.operand(0, "source");
  if (source.element != c.result().element) {
    c.fail("changes the element type from {0} to {1}", source.element,
           c.result().element);
    c.fix("convert the source first");
  }
}

} // namespace

void addTensorSizeRules(RuleRegistry &rules) {
  rules.addUndefined("tensor-size", Aspect::Extent)
      .on({OpKind::TensorEmpty, OpKind::TensorGenerate, OpKind::TensorSplat})
      .summary("A size operand is known to be negative, or impossibly large.")
      .fix("correct the size; -1 does not mean unknown here")
      .check(checkSizes);
  rules.addInvalid("tensor-pad-operands", Aspect::Form)
      .on(OpKind::TensorPad)
      .summary("A tensor.pad lacks an operand for a dynamic amount, or changes "
               "the element type.")
      .fix("give one operand for each dynamic amount")
      .check(checkOperandCount);
  rules.addUndefined("tensor-pad-amount", Aspect::Extent)
      .on(OpKind::TensorPad)
      .summary("Known padding is negative, or contradicts the result shape.")
      .fix("keep each amount at 0 or more; crop with tensor.extract_slice")
      .check(checkPad);
}

} // namespace mlir::guard
