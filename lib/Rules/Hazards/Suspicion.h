// What hazards ask about an op. The answers err towards yes: a trial of the
// real passes decides.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_HAZARDS_SUSPICION_H
#define GUARD_LIB_RULES_HAZARDS_SUSPICION_H

#include "Compat/ElementTypes.h"
#include "Rules/Families.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

inline Type operandType(OpCheck &c, unsigned index) {
  return c.op->getOperand(index).getType();
}
inline Type resultType(OpCheck &c) { return c.op->getResult(0).getType(); }
inline Type operandElement(OpCheck &c, unsigned index) {
  return getElementTypeOrSelf(operandType(c, index));
}
inline Type resultElement(OpCheck &c) {
  return getElementTypeOrSelf(resultType(c));
}

inline bool isRanked(Type type) { return isa<RankedTensorType>(type); }
inline int64_t countDynamic(ArrayRef<int64_t> extents) {
  return llvm::count(extents, ShapedType::kDynamic);
}
inline int64_t countDynamic(Type type) {
  return countDynamic(declaredShapeOf(type).value_or(ArrayRef<int64_t>()));
}
inline bool isStatic(Type type) {
  return isRanked(type) && countDynamic(type) == 0;
}
/// Whether an operand or a result has a type of which `test` holds.
inline bool anyType(OpCheck &c, function_ref<bool(Type)> test) {
  return llvm::any_of(c.op->getOperandTypes(), test) ||
         llvm::any_of(c.op->getResultTypes(), test);
}
inline bool hasUnknownShape(Type type) {
  return isa<TensorType>(type) && !isStatic(type);
}

/// Of an elementwise op: those that are no shift or zero point.
inline unsigned countDataOperands(OpKind kind) {
  if (kind == OpKind::Select)
    return 3;
  return kind >= OpKind::Add && kind <= OpKind::Sub ? 2 : 1;
}

/// Whether `value` is a constant, or folding or inlining may make it one.
bool mayBeConstant(OpCheck &c, Value value);
inline bool mayFoldToConstant(OpCheck &c) {
  return mayBeConstant(c, c.op->getResult(0));
}
inline bool isConstant(OpCheck &c, Value value) {
  return bool(c.facts.payloadOf(value));
}
bool isResource(OpCheck &c, Value value);
/// Also if it is one only once the ops in between have folded away. They may
/// not, so then it takes a real failure to confirm the suspicion.
bool mayBeResource(OpCheck &c, Value value);

/// The op of this kind that produces `value`, or will once the ops in between
/// have folded away. It involves them all.
Operation *producer(OpCheck &c, Value value, OpKind kind);

/// Suspects the op if a tensor of it has no rank.
void suspectUnranked(OpCheck &c);
/// Suspects the op since that operand, or without an index the result, lacks
/// `need`, and says how to give it a shape.
void suspectShape(OpCheck &c, std::optional<unsigned> index, StringRef need);

constexpr const char *kBarrierFix =
    "keep the fold from happening: pass the operand through tosa.identity";
constexpr const char *kExactTypeFix =
    "give the op its exact result type, and loosen it after with tensor.cast";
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

#endif // GUARD_LIB_RULES_HAZARDS_SUSPICION_H
