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
  bool applies() const;
  bool comesAfter(StringRef pass) const {
    return c.selection.precedes(pass, c.hazard().pass);
  }
  bool comesAfterAny(ArrayRef<StringRef> passes) const {
    return llvm::any_of(passes,
                        [&](StringRef pass) { return comesAfter(pass); });
  }
  bool comesAfterPatterns() const { return comesAfterAny(kPatternPasses); }
  /// Whether the op still has the element types that it was written with.
  bool keepsElements() const { return !comesAfterAny(kRetypingPasses); }
  /// An inferred result is as static as its operands make it.
  bool hasInferredResult() const {
    return result() != c.op->getResult(0).getType();
  }
  bool isConstant(Value value) const {
    return model.of(value).literal != Literal::None;
  }
  bool isDense(Value value) const {
    Literal literal = model.of(value).literal;
    return literal == Literal::Splat || literal == Literal::Dense;
  }

  /// Fails if one of these operands, or with `withResult` the result, has no
  /// rank.
  void requireRanked(ArrayRef<unsigned> operands, bool withResult) const;
  /// Fails because that operand, or without an index the result, lacks `need`,
  /// and says how to give it a shape.
  void failOnShape(std::optional<unsigned> index, StringRef need) const;

  OpCheck &c;
  FoldModel &model;

private:
  bool isFoldedAway() const;
  bool isCanonicalizedAway() const;
  bool isDecomposed() const;
};

inline bool isDynamicAt(Type type, int64_t dim) {
  return !extentOf(type, dim).isKnown();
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
