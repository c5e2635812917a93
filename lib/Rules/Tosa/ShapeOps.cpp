// The ops that compute !tosa.shape values.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

IntList shapeOperand(OpCheck &c, unsigned index, StringRef name) {
  return c.list(Param{name, c.op->getOperand(index)});
}

void checkLength(OpCheck &c) {
  constexpr const char *kWhat = "has a shape of the wrong length";
  Int length = c.list(Param{"result", c.op->getResult(0)}).length();
  switch (c.kind) {
  case OpKind::ConstShape: {
    auto payload = cast<ElementsAttr>(viewConstPayload(c.op, c.kind));
    // A shape of no entries is spelled with one, or with none.
    if (!length.is(0))
      c.require(length == elementCount(payload.getShapedType().getShape()),
                kWhat);
    return;
  }
  case OpKind::Dim:
    c.require(length == 1, kWhat);
    return;
  case OpKind::ConcatShape: {
    Int total = 0;
    for (unsigned i = 0, e = c.op->getNumOperands(); i < e; ++i)
      total = total + shapeOperand(c, i, "input").length();
    c.require(length == total, kWhat);
    return;
  }
  case OpKind::SliceShape: {
    Int start = c.scalar(Param{"start", c.op->getOperand(1)});
    Int size = c.scalar(Param{"size", c.op->getOperand(2)});
    if (c.require(start >= 0, "starts before its input") &&
        c.require(length == size, kWhat))
      c.require(start + length <= shapeOperand(c, 0, "input").length(),
                "reads past the end of its input");
    return;
  }
  default:
    for (unsigned i = 0, e = c.op->getNumOperands(); i < e; ++i)
      c.require(shapeOperand(c, i, i ? "input2" : "input1").length() == length,
                kWhat);
  }
}

void checkValues(OpCheck &c) {
  bool isBinary = c.op->getNumOperands() == 2;
  constexpr const char *kNoResult = "has no possible result";
  IntList lhs = shapeOperand(c, 0, isBinary ? "input1" : "input");
  IntList rhs = shapeOperand(c, isBinary ? 1 : 0, "input2");
  for (int64_t i = 0; i < lhs.size(); ++i) {
    switch (c.kind) {
    case OpKind::DivCeilShape:
    case OpKind::DivFloorShape:
    case OpKind::ModShape:
      c.require(rhs[i] >= 1, "has a bad divisor");
      c.require(lhs[i] >= 0, "has a negative dividend");
      break;
    case OpKind::Exp2Shape:
      c.requireWithin(lhs[i], 0, 62, "has a bad exponent");
      break;
    case OpKind::Log2CeilShape:
    case OpKind::Log2FloorShape:
      c.require(lhs[i] >= 1, "has no logarithm");
      break;
    case OpKind::AddShape:
      c.require(lhs[i] + rhs[i] <= INT64_MAX, kNoResult);
      break;
    case OpKind::SubShape:
      c.require(lhs[i] - rhs[i] <= INT64_MAX, kNoResult);
      break;
    default:
      c.require(lhs[i] * rhs[i] <= INT64_MAX, kNoResult);
    }
  }
}

constexpr OpKind kPartial[] = {
    OpKind::AddShape,  OpKind::DivCeilShape,  OpKind::DivFloorShape,
    OpKind::Exp2Shape, OpKind::Log2CeilShape, OpKind::Log2FloorShape,
    OpKind::ModShape,  OpKind::MulShape,      OpKind::SubShape};

} // namespace

void addShapeOpRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-shape-length", Aspect::Form)
      .on(kPartial)
      .on({OpKind::ConcatShape, OpKind::ConstShape, OpKind::Dim,
           OpKind::MaxShape, OpKind::MinShape, OpKind::SliceShape})
      .summary("The lengths in a shape op do not go together.")
      .fix("correct the length of the !tosa.shape type, or the range taken")
      .check(checkLength);
  rules.addUndefined("tosa-shape-arithmetic")
      .on(kPartial)
      .summary("A shape op is given values that it has no result for.")
      .explanation("Divisors and the inputs of a logarithm are positive. "
                   "Dividends and exponents are not negative. Nothing "
                   "overflows 64 bits.")
      .fix("correct the shape that feeds this op")
      .check(checkValues);
}

} // namespace mlir::guard
