// avg_pool2d and max_pool2d.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"
#include "Window.h"

namespace mlir::guard {
namespace {

struct Pool {
  explicit Pool(OpCheck &c) : Pool(c, viewPool(c.op, c.kind)) {}
  Pool(OpCheck &c, const PoolView &view)
      : input(c.operand(0, "input")), kernel(c.list(view.kernel)),
        stride(c.list(view.stride)), pad(c.list(view.pad)) {}

  Window window(int64_t axis) const {
    return {input.dim(axis + 1), pad[2 * axis], pad[(2 * axis) + 1],
            kernel[axis], stride[axis]};
  }

  Tensor input;
  IntList kernel, stride, pad;
};

void checkParameters(OpCheck &c) {
  Pool pool(c);
  bool holds = c.requireRank(pool.input, 4);
  holds &= c.requireEachAtLeast(pool.kernel, 1, "has a bad kernel");
  holds &= c.requireEachAtLeast(pool.stride, 1, "has a bad stride");
  holds &= c.requireEachAtLeast(pool.pad, 0, "has negative padding");
  for (int64_t axis = 0; holds && axis < 2; ++axis) {
    constexpr const char *kWhat = "has a window that holds nothing but padding";
    Window window = pool.window(axis);
    c.require(window.before < window.span, kWhat);
    // The last window may stop short of the trailing padding.
    Int lastStart = (window.outputExtent() - 1) * window.stride - window.before;
    c.unless(lastStart < window.input,
             [&] { return c.require(window.after < window.span, kWhat); });
  }
}

void checkShape(OpCheck &c) {
  Pool pool(c);
  Window height = pool.window(0);
  Window width = pool.window(1);
  if (height.requireFits(c) && width.requireFits(c))
    c.requireResultShape({pool.input.dim(0), height.outputExtent(),
                          width.outputExtent(), pool.input.dim(3)});
}

void checkElements(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  c.requireResultElement(input);
  requireAccumulator(c, viewPool(c.op, c.kind).accumulator, input);
}

void checkExactWindow(OpCheck &c) {
  Pool pool(c);
  for (int64_t axis = 0; axis < 2; ++axis) {
    Window window = pool.window(axis);
    window.requireExactStride(c);
    c.require(window.after < window.span, "pads by a whole kernel");
  }
}

} // namespace

void addPoolingRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-pool-parameters", Aspect::Form)
      .on(kPools)
      .summary("A pooling has a bad rank, kernel, stride or padding.")
      .explanation("Kernel and stride are at least 1. Padding is at least 0, "
                   "and so small that every window holds a real element.")
      .fix("keep kernel and stride at 1 or more, and each pad from 0 to one "
           "less than the kernel")
      .check(checkParameters);
  rules.addInvalid("tosa-pool-element-type", Aspect::Element)
      .on(kPools)
      .summary("A pooling changes the element type.")
      .explanation("The result has the input's element type. The accumulator "
                   "is an integer for integers and a float for floats.")
      .fix("convert with tosa.cast")
      .repair(kResultConverted)
      .check(checkElements);
  rules.addInvalid("tosa-pool-shape", Aspect::Extent)
      .on(kPools)
      .summary("The result shape of a pooling contradicts its input.")
      .explanation("On each axis the result extent is (I + pads - K) / stride "
                   "+ 1, rounded down. To round up, as ceil_mode does, add "
                   "trailing padding.")
      .fix("correct the kernel, the stride or the padding")
      .check(checkShape);
  rules.addNonconforming("spec-pool-exact-stride")
      .on(kPools)
      .summary("The stride of a pooling does not divide its input exactly.")
      .explanation("MLIR rounds down and ignores the rest of the input.")
      .fix("reduce the trailing padding, or slice the unused input off")
      .check(checkExactWindow);
}

} // namespace mlir::guard
