// An op as a lowering pass meets it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_HAZARDS_LOWERED_H
#define GUARD_LIB_RULES_HAZARDS_LOWERED_H

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compat/TosaPasses.h"
#include "Guard/Compat/UpstreamRewrites.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

struct Lowered {
  explicit Lowered(OpCheck &c) : c(c), model(FoldModel::get(c)) {}

  Type operand(unsigned index) const { return model.operandType(index); }
  Type result(unsigned index = 0) const {
    return c.typeAtPass(c.op->getResult(index));
  }
  Type operandElement(unsigned index) const {
    return getElementTypeOrSelf(c.op->getOperand(index));
  }
  Type resultElement() const {
    return getElementTypeOrSelf(c.op->getResult(0));
  }

  /// Whether the op gets as far as its pattern: a conversion tries the fold
  /// first.
  bool applies() const {
    return model.stays() && model.isReached() &&
           (!c.hazard().afterCleanup || model.survives()) && !isDecomposed() &&
           !isCanonicalizedAway();
  }
  bool comesAfter(StringRef pass) const {
    return c.selection.firstOf({pass, c.hazard().pass}) == pass;
  }
  bool comesAfterPatterns() const {
    return llvm::any_of(kPatternPasses, [&](StringRef pass) {
      return pass != c.hazard().pass && comesAfter(pass);
    });
  }
  /// Whether the op still has the element types that it was written with.
  bool keepsElements() const {
    return llvm::none_of(kRetypingPasses,
                         [&](StringRef pass) { return comesAfter(pass); });
  }
  /// An inferred result is as static as its operands make it.
  bool hasInferredResult() const {
    return result() != c.op->getResult(0).getType();
  }
  bool isConstant(Value value) const {
    return model.of(value).literal != Literal::None;
  }

  /// Fails if one of these operands, or with `withResult` the result, has no
  /// rank.
  void requireRanked(ArrayRef<unsigned> operands, bool withResult) const {
    for (unsigned index : operands)
      if (index < c.op->getNumOperands() && !isRanked(operand(index)) &&
          applies())
        return c.fail("operand #{0} is {1}, and the pass needs a rank", index,
                      operand(index));
    if (withResult && !isRanked(result()) && applies()) {
      c.fail("its result is {0}, and the pass needs a rank", result());
      c.fix("give the result a rank, or run tosa-infer-shapes first");
    }
  }

  OpCheck &c;
  FoldModel &model;

private:
  /// Errs towards yes: a slice of a concat may become one of its inputs.
  bool isCanonicalizedAway() const {
    if (!comesAfterPatterns())
      return false;
    if (c.kind == OpKind::MaxPool2D)
      return extentOf(operand(0), 1).is(1) && extentOf(operand(0), 2).is(1);
    if (c.kind == OpKind::Slice)
      return model.producer(c.op->getOperand(0), OpKind::Concat);
    return c.kind == OpKind::Concat && model.isUsedOnlyBy(OpKind::Slice);
  }

  bool isDecomposed() const {
    if ((c.kind != OpKind::Conv2D && c.kind != OpKind::DepthwiseConv2D) ||
        !comesAfter(kDecompositionsPass))
      return false;
    int64_t first = c.kind == OpKind::Conv2D ? 1 : 0;
    return extentOf(operand(1), first).is(1) &&
           extentOf(operand(1), first + 1).is(1);
  }
};

inline bool isDynamicAt(Type type, int64_t dim) {
  return !extentOf(type, dim).isKnown();
}

inline int64_t countDynamic(Type type) {
  return llvm::count(declaredShapeOf(type).value_or(ArrayRef<int64_t>()),
                     ShapedType::kDynamic);
}

/// Such as f16 and bf16, between which arith has no conversion.
inline bool areRivalFloats(Type a, Type b) {
  return a != b && isa<FloatType>(a) && isa<FloatType>(b) &&
         bitWidthOf(a) == bitWidthOf(b);
}

constexpr const char *kRankFix =
    "give the operand a shape: in the function's signature, with tensor.cast, "
    "or by running tosa-infer-shapes first";
constexpr const char *kMirrorFix =
    "make the result exactly as static as the operands make it, and convert it "
    "after with tensor.cast";
constexpr const char *kSignlessFix =
    "use signless integers; convert ui8 and ui16 at the edges with "
    "tosa.rescale, setting input_unsigned or output_unsigned where it has them";

} // namespace mlir::guard

#endif // GUARD_LIB_RULES_HAZARDS_LOWERED_H
