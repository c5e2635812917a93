// Repairs that spell a rounding shift out, so that a shift by 0 is not also one
// by -1.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Restatement.h"
#include "Rules/Hazards/Suspicion.h"

namespace mlir::guard {

static Value shiftAndRound(Restatement &edit, Value value, Value amount,
                           Type type) {
  Type element = getElementTypeOrSelf(type);
  auto shift = [&](Value by) {
    return TosaOp(edit.builder, OpKind::ArithmeticRightShift, {value, by})
        .flag("round", false)
        .create(type)
        ->getResult(0);
  };
  // 1, or 0 where nothing is shifted out.
  Value step =
      edit.add(OpKind::Minimum, {amount, edit.splat(1, element, amount)},
               amount.getType());
  Value almost = shift(edit.add(OpKind::Sub, {amount, step}, amount.getType()));
  Value lastOut = edit.add(OpKind::BitwiseAnd, {almost, step}, type);
  return edit.add(OpKind::Add, {shift(amount), lastOut}, type);
}

static bool hasPlainRankedTypes(Operation *op) {
  auto isPlain = [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return isRanked(type) && element.isSignlessInteger() &&
           bitWidthOf(element) > 1;
  };
  return llvm::all_of(op->getOperandTypes(), isPlain) &&
         llvm::all_of(op->getResultTypes(), isPlain);
}

static bool spellRoundingOut(Operation *op) {
  Restatement edit(op);
  if (edit.kind != OpKind::ArithmeticRightShift || !viewRightShiftRounds(op) ||
      !hasPlainRankedTypes(op))
    return false;
  edit.replaceWith(shiftAndRound(edit, op->getOperand(0), op->getOperand(1),
                                 op->getResult(0).getType()));
  return true;
}

static bool spellShiftOut(Operation *op) {
  Restatement edit(op);
  Value amount =
      edit.kind == OpKind::Mul ? viewMulShift(op).getOperand() : Value();
  if (!amount || isa_and_present<DenseElementsAttr>(payloadOf(amount)))
    return false;
  auto declared = cast<ShapedType>(op->getResult(0).getType());
  auto multiply = [&](Value lhs, Value rhs, Type type) {
    return TosaOp(edit.builder, OpKind::Mul, {lhs, rhs})
        .mulShift(0)
        .create(type)
        ->getResult(0);
  };
  // The shift of floats must be 0.
  if (isa<FloatType>(declared.getElementType())) {
    edit.replaceWith(multiply(op->getOperand(0), op->getOperand(1), declared));
    return true;
  }
  if (!hasPlainRankedTypes(op))
    return false;
  Type i64 = edit.builder.getI64Type();
  Value lhs = edit.convert(op->getOperand(0), i64);
  Value product =
      multiply(lhs, edit.convert(op->getOperand(1), i64), declared.clone(i64));
  amount = edit.convert(edit.reshapeToOnes(amount, declared.getRank()), i64);
  edit.replaceWith(
      edit.convert(shiftAndRound(edit, product, amount, product.getType()),
                   declared.getElementType()));
  return true;
}

const Repair kRoundingSpelledOut{
    "shift without rounding, and add the last bit that is shifted out",
    spellRoundingOut};
const Repair kShiftSpelledOut{"multiply without a shift, and shift after that",
                              spellShiftOut};

} // namespace mlir::guard
