// An op as a lowering pass meets it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::guard {

bool Lowered::applies() const {
  return !isFoldedAway() && model.isReached() &&
         (!c.hazard().afterCleanup || model.survives()) && !isDecomposed() &&
         !isCanonicalizedAway();
}

bool Lowered::isFoldedAway() const {
  if (model.stays())
    return false;
  if (comesAfterAny(kFoldingPasses))
    return true;
  // Of `all`, this pass may be the only one, and then nothing has been folded.
  if (c.selection.isOneOfAll(c.hazard().pass) && model.needsEarlierFolds())
    return false;
  // A conversion takes back a fold whose constant is not legal for it.
  return c.hazard().pass != kToTensorPass || !model.becomesConstant();
}

/// Errs towards yes: a slice of a concat may become one of its inputs.
bool Lowered::isCanonicalizedAway() const {
  if (!comesAfterPatterns())
    return false;
  if (c.kind == OpKind::MaxPool2D)
    return extentOf(operand(0), 1).is(1) && extentOf(operand(0), 2).is(1);
  if (c.kind == OpKind::Slice)
    return model.producer(c.op->getOperand(0), OpKind::Concat);
  return c.kind == OpKind::Concat && model.isUsedOnlyBy(OpKind::Slice);
}

bool Lowered::isDecomposed() const {
  if ((c.kind != OpKind::Conv2D && c.kind != OpKind::DepthwiseConv2D) ||
      !comesAfter(kDecompositionsPass))
    return false;
  int64_t first = c.kind == OpKind::Conv2D ? 1 : 0;
  return extentOf(operand(1), first).is(1) &&
         extentOf(operand(1), first + 1).is(1);
}

void Lowered::requireRanked(ArrayRef<unsigned> operands,
                            bool withResult) const {
  // The pattern is handed what the same pass has folded the operand to.
  auto getsRank = [&](Value value) {
    return lowersAway(c.hazard().pass, c.facts.kindOf(value.getDefiningOp())) &&
           isRanked(c.typeAtPass(model.finalValue(value)));
  };
  for (unsigned index : operands)
    if (index < c.op->getNumOperands() &&
        isa<UnrankedTensorType>(operand(index)) &&
        !getsRank(c.op->getOperand(index)) && applies())
      return failOnShape(index, "a rank");
  if (withResult && !isRanked(result()) && applies())
    failOnShape(std::nullopt, "a rank");
}

void Lowered::failOnShape(std::optional<unsigned> index, StringRef need) const {
  Value value = index ? model.operand(*index).value : c.op->getResult(0);
  Type type = c.typeAtPass(value);
  if (index)
    c.fail("operand #{0} is {1}, and the pass needs {2}", *index, type, need);
  else
    c.fail("its result is {0}, and the pass needs {1}", type, need);

  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && isa<FunctionOpInterface>(argument.getOwner()->getParentOp()))
    c.fix("it is argument #{0} of the function: give it a shape in the "
          "signature, or with tensor.cast, and then run tosa-infer-shapes",
          argument.getArgNumber());
  else if (Type known = c.tensor(value, "").type();
           known != type && isTosa(c.facts.kindOf(value.getDefiningOp())))
    c.fix("run tosa-infer-shapes first, or give it the type {0}", known);
  else if (!index)
    c.fix("give the result that shape, or run tosa-infer-shapes first");
  else if (Operation *producer = value.getDefiningOp())
    c.noteAt(producer, "it comes from here");
}

} // namespace mlir::guard
