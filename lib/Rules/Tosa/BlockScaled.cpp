// The ops on block-scaled tensors: data, and a scale for each block of its last
// dimension.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

constexpr const char *kMismatch = "has operands that do not go together";

Int blockSize(OpCheck &c) {
  return c.named(viewBlockSize(c.op, c.kind), "block_size");
}

/// The shape of the scales of `data`; nothing if it has none or is unranked.
std::optional<SmallVector<Int, 6>> scaleShapeOf(OpCheck &c,
                                                const Tensor &data) {
  if (!data.hasRank() ||
      !c.require(data.rank() >= 1, "has a tensor of the wrong rank"))
    return std::nullopt;
  SmallVector<Int, 6> shape = data.dims();
  if (!c.require(multipleOf(shape.back(), blockSize(c)), "has a partial block"))
    return std::nullopt;
  shape.back() = floorDiv(shape.back(), blockSize(c));
  return shape;
}

bool requireScalesFit(OpCheck &c, const Tensor &data, const Tensor &scale) {
  std::optional<SmallVector<Int, 6>> shape = scaleShapeOf(c, data);
  if (!shape)
    return !data.hasRank();
  if (!c.require(scale.rank() == data.rank(), kMismatch))
    return false;
  return llvm::all_of(llvm::seq<int64_t>(0, data.numDims()), [&](int64_t i) {
    return c.require(scale.dim(i) == (*shape)[i], kMismatch);
  });
}

void checkCast(OpCheck &c) {
  Tensor data = c.operand(0, "input_data");
  if (c.kind == OpKind::CastFromBlockScaled) {
    if (requireScalesFit(c, data, c.operand(1, "input_scale")) &&
        data.hasRank())
      c.requireResultShape(data.dims());
  } else if (auto scaleShape = scaleShapeOf(c, data)) {
    c.requireResultShape(data.dims(), 0);
    c.requireResultShape(*scaleShape, 1);
  }
}

void checkMatMul(OpCheck &c) {
  Tensor a = c.operand(0, "a_data");
  Tensor b = c.operand(2, "b_data");
  if (c.requireRank(a, 3) && c.requireRank(b, 3) &&
      requireScalesFit(c, a, c.operand(1, "a_scale")) &&
      requireScalesFit(c, b, c.operand(3, "b_scale")) &&
      c.require(equalOrOne(b.dim(0), a.dim(0)), kMismatch) &&
      c.require(b.dim(2) == a.dim(2), kMismatch))
    c.requireResultShape({a.dim(0), a.dim(1), b.dim(1)});
}

void checkElements(OpCheck &c) {
  if (c.kind == OpKind::MatMulTBlockScaled)
    c.requireSameElement(c.operand(2, "b_data"), c.operand(0, "a_data"));
  Tensor plain = c.kind == OpKind::CastToBlockScaled
                     ? c.operand(0, "input_data")
                     : c.result();
  if (!plain.isFloat())
    c.fail("needs floats, but its {0} holds {1}", plain, plain.element);
}

constexpr OpKind kCasts[] = {OpKind::CastFromBlockScaled,
                             OpKind::CastToBlockScaled};

} // namespace

void addBlockScaledRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-block-scaled-element-type", Aspect::Element)
      .on(kCasts)
      .on(OpKind::MatMulTBlockScaled)
      .summary("The element types of a block-scaled op do not go together.")
      .explanation("The side without scales holds floats, and both sides of a "
                   "product have one data type.")
      .fix("use f32 for the tensor without scales")
      .check(checkElements);
  rules.addInvalid("tosa-block-scaled-cast-shape", Aspect::Extent)
      .on(kCasts)
      .summary("The data and scales of a block-scaled cast do not go together.")
      .fix("make the last extent a multiple of the block size, with one scale "
           "per block")
      .check(checkCast);
  rules.addInvalid("tosa-block-scaled-matmul-shape", Aspect::Extent)
      .on(OpKind::MatMulTBlockScaled)
      .summary("The shapes of a block-scaled matmul do not go together.")
      .explanation("N,H,C times D,W,C gives N,H,W, where D is N or 1.")
      .fix("use data of N,H,C and N,W,C, with one scale per block of C")
      .check(checkMatMul);
}

} // namespace mlir::guard
