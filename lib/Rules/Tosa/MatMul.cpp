// matmul, and the Fourier transforms.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

void checkMatMulShape(OpCheck &c) {
  Tensor a = c.operand(0, "a");
  Tensor b = c.operand(1, "b");
  if (!c.requireRank(a, 3) || !c.requireRank(b, 3))
    return;
  bool holds = c.require(b.dim(0) == a.dim(0), "has unequal batch sizes");
  c.fix("the batch does not broadcast; repeat the smaller with tosa.tile");
  holds &= c.require(b.dim(1) == a.dim(2), "has unequal inner extents");
  if (holds)
    c.requireResultShape({a.dim(0).orElse(b.dim(0)), a.dim(1), b.dim(2)});
}

void checkMatMulElements(OpCheck &c) {
  Tensor a = c.operand(0, "a");
  Tensor b = c.operand(1, "b");
  Tensor result = c.result();
  // The lowering widens each operand to the result, so widths may differ.
  if (a.isFloat() != b.isFloat())
    c.requireSameElement(b, a);
  else if (a.isFloat() != result.isFloat())
    c.requireResultElement(a);
}

void checkTransformShape(OpCheck &c) {
  Tensor real = c.operand(0, "input_real");
  if (!c.requireRank(real, 3))
    return;
  SmallVector<Int, 3> shape{real.dim(0), real.dim(1), real.dim(2)};
  if (c.kind == OpKind::RFFT2D) {
    shape[2] = floorDiv(shape[2], 2) + 1;
  } else {
    Tensor imaginary = c.operand(1, "input_imag");
    if (!c.requireRank(imaginary, 3) ||
        !c.requireSameShape(imaginary, real, "has inputs of unequal shape"))
      return;
    for (int64_t i = 0; i < 3; ++i)
      shape[i] = shape[i].orElse(imaginary.dim(i));
  }
  c.requireResultShape(shape, 0);
  c.requireResultShape(shape, 1);
}

void checkTransformElements(OpCheck &c) {
  Tensor real = c.operand(0, "input_real");
  if (!real.isFloat())
    return c.fail("needs floats, but input_real holds {0}", real.element);
  if (c.kind == OpKind::FFT2D)
    c.requireSameElement(c.operand(1, "input_imag"), real);
  c.requireResultElement(real, 0);
  c.requireResultElement(real, 1);
}

void checkPowerOfTwo(OpCheck &c) {
  Tensor real = c.operand(0, "input_real");
  for (int64_t axis : {1, 2})
    if (Int extent = real.dim(axis);
        extent.isKnown() && !llvm::isPowerOf2_64(*extent))
      c.fail("transforms an extent that is no power of two: {0} is {1}",
             formulaOf(extent), extent);
}

constexpr OpKind kTransforms[] = {OpKind::FFT2D, OpKind::RFFT2D};

} // namespace

void addMatMulRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-matmul-element-type", Aspect::Element)
      .on(OpKind::MatMul)
      .summary("A matmul mixes integers and floats.")
      .fix("convert with tosa.cast")
      .check(checkMatMulElements);
  rules.addInvalid("tosa-matmul-shape", Aspect::Extent)
      .on(OpKind::MatMul)
      .summary("The shapes of a matmul do not go together.")
      .explanation("N,H,C times N,C,W gives N,H,W. The batch N does not "
                   "broadcast.")
      .fix("reshape or transpose the operands to N,H,C and N,C,W")
      .check(checkMatMulShape);
  rules.addInvalid("tosa-fft-element-type", Aspect::Element)
      .on(kTransforms)
      .summary("A Fourier transform does not keep to one float type.")
      .fix("convert to f32 with tosa.cast")
      .check(checkTransformElements);
  rules.addInvalid("tosa-fft-shape", Aspect::Extent)
      .on(kTransforms)
      .summary("The shapes of a Fourier transform do not go together.")
      .explanation("All tensors of fft2d are N,H,W. rfft2d turns N,H,W into "
                   "N,H,W/2+1.")
      .fix("give the real and imaginary parts one N,H,W shape")
      .check(checkTransformShape);
  rules.addNonconforming("spec-fft-power-of-two")
      .on(kTransforms)
      .summary("The height or width of a Fourier transform is no power of two.")
      .fix("pad the input to the next power of two")
      .check(checkPowerOfTwo);
}

} // namespace mlir::guard
