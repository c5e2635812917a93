// The lowerings to tensor, scf, arith and ml_program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Repairs/Restatement.h"
#include "Rules/Tosa/Variables.h"
#include "Suspicion.h"

namespace mlir::guard {
namespace {

void checkSliceResult(OpCheck &c) {
  IntList size = c.list(viewSlice(c.op).size);
  for (int64_t dim = 0; isRanked(resultType(c)) && dim < size.size(); ++dim)
    if (Int extent = extentOf(resultType(c), dim);
        (size[dim] < 0).holds() == extent.isKnown())
      return c.fail("size[{0}] is {1}, but that extent of the result is {2}, "
                    "which fails to verify",
                    dim, size[dim], extent);
}

void checkUnsigned(OpCheck &c) {
  if (resultElement(c).isUnsignedInteger())
    c.fail("the pass makes only some of its types signless, so {0} fails to "
           "verify",
           resultElement(c));
}

void checkEmptyTail(OpCheck &c) {
  int64_t axis = viewAxis(c.op, c.kind);
  Int room = extentOf(resultType(c), axis);
  for (OpOperand &operand : c.op->getOpOperands()) {
    if (room.is(0) && operand.getOperandNumber() != 0)
      return c.fail("operand #{0} must be empty, and is inserted past the end "
                    "of the result, which fails to verify",
                    operand.getOperandNumber());
    room = room - extentOf(operand.get().getType(), axis);
  }
}

void checkControlFlow(OpCheck &c) {
  bool isLoop = c.kind == OpKind::WhileLoop;
  TypeRange results = c.op->getResultTypes();
  Operation *decider = c.op;
  bool agrees = !isLoop || llvm::equal(c.op->getOperandTypes(), results);
  for (Region &region : c.op->getRegions()) {
    if (region.empty() || region.front().empty())
      return;
    agrees &= llvm::equal(region.getArgumentTypes(),
                          TypeRange(c.op->getOperands().drop_front(!isLoop))) ||
              region.getNumArguments() == 0;
    if (Operation *last = &region.front().back(); isLoop && decider == c.op)
      decider = last;
    else
      agrees &= llvm::equal(last->getOperandTypes(), results);
  }
  if (decider->getNumOperands() == 0)
    return;
  Type condition = decider->getOperand(0).getType();
  if (Shape shape = declaredShapeOf(condition); !shape || !shape->empty()) {
    c.fail("its condition is {0}, and the pass can read only rank 0",
           condition);
    c.fix("reshape the condition to tensor<i1>");
  } else if (!agrees) {
    c.fail(
        "the types that it passes on are compatible, but scf needs them equal");
  }
}

void checkResourcePadding(OpCheck &c) {
  for (unsigned i = 1; i < c.op->getNumOperands(); ++i)
    if (isResource(c, c.op->getOperand(i)))
      return c.fail("the pass reads operand #{0} from a dense_resource, which "
                    "crashes or hangs",
                    i);
}

void checkQuantizedReshape(OpCheck &c) {
  if (isQuantized(operandElement(c, 0)) && mayFoldToConstant(c))
    c.fail("it is lowered to a reshape that is folded to a constant of {0}, "
           "which crashes",
           operandElement(c, 0));
}

void checkApplyScale(OpCheck &c) {
  for (unsigned i = 0; i <= 3; ++i) {
    std::optional<unsigned> index = i < 3 ? std::optional(i) : std::nullopt;
    Type type = index ? operandType(c, i) : resultType(c);
    Type element = getElementTypeOrSelf(type);
    if (hasUnknownShape(type))
      return suspectShape(c, index, "a static shape");
    if (!element.isSignlessInteger()) {
      c.fail("it is lowered to arith ops on {0}, which take only signless "
             "integers",
             element);
      return c.fix(kSignlessFix);
    }
    if (i == 1 && bitWidthOf(element) >= 64) {
      c.fail("its multiplier is {0}, which cannot be widened to 64 bits", type);
      return c.fix("convert the multiplier to i32, with tosa.cast");
    }
  }
}

void checkVariableType(OpCheck &c) {
  VariableView view = viewVariable(c.op, c.kind);
  Operation *declaration =
      c.shared<VariableTable>()[view.name].findDeclaration(c.op);
  if (!declaration)
    return;
  Type declared = viewVariable(declaration, OpKind::Variable).type;
  Type used = c.kind == OpKind::VariableWrite ? operandType(c, 0) : view.type;
  if (used == declared)
    return;
  c.fail("it uses a variable of {0} as {1}, but ml_program needs the two equal",
         declared, used);
  c.noteAt(declaration, "declared here");
}

bool unifyTypes(Operation *op) {
  if (kindOf(op->getName()) == OpKind::Yield)
    op = op->getParentOp();
  Restatement edit(op);
  bool isLoop = edit.kind == OpKind::WhileLoop;
  SmallVector<Type> inputs(isLoop ? TypeRange(op->getResultTypes())
                                  : TypeRange(op->getOperands().drop_front()));
  auto castOperands = [&](Operation *user) {
    edit.builder.setInsertionPoint(user);
    for (auto [operand, type] :
         llvm::zip(user->getOpOperands(), op->getResultTypes()))
      operand.set(edit.castShape(operand.get(), type));
  };
  if (isLoop)
    castOperands(op);
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      for (auto [argument, type] : llvm::zip(block.getArguments(), inputs)) {
        Type declared = argument.getType();
        edit.retype(argument, type, [&](Value value) {
          return edit.castShape(value, declared);
        });
      }
      if (!isLoop || region.getRegionNumber() == 1)
        castOperands(&block.back());
    }
  return true;
}

bool useDeclaredType(Operation *op) {
  Restatement edit(op);
  VariableView use = viewVariable(op, edit.kind);
  Type declared;
  for (Block *block = op->getBlock(); block && !declared;
       block = block->getParentOp()->getBlock())
    for (Operation &other : *block)
      if (kindOf(other.getName()) == OpKind::Variable)
        if (VariableView view = viewVariable(&other, OpKind::Variable);
            view.name == use.name)
          declared = view.type;
  if (!declared || declared == use.type)
    return false;
  if (edit.kind == OpKind::VariableWrite)
    op->setOperand(0, edit.castShape(op->getOperand(0), declared));
  else
    edit.retype(op->getResult(0), declared,
                [&](Value value) { return edit.castShape(value, use.type); });
  return true;
}

} // namespace

void addLoweringHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-tensor-unranked", Symptom::Failure, "tosa-to-tensor")
      .on({OpKind::Concat, OpKind::Pad, OpKind::Reshape, OpKind::Slice})
      .summary("A concat, pad, reshape or slice without a rank crashes the "
               "lowering, or leaves invalid IR.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(suspectUnranked);
  rules.addHazard("hazard-slice-result", Symptom::Failure, "tosa-to-tensor")
      .on(OpKind::Slice)
      .summary("A slice whose result is not dynamic just where its size is -1 "
               "is lowered to invalid IR.")
      .fix("write a size with a static extent, or -1 with ?")
      .repair(kSizeWrittenOut)
      .check(checkSliceResult);
  rules.addHazard("hazard-tensor-unsigned", Symptom::Failure, "tosa-to-tensor")
      .on({OpKind::Concat, OpKind::Pad, OpKind::Slice})
      .summary("A concat, pad or slice of unsigned integers is lowered to "
               "invalid IR.")
      .fix(kSignlessFix)
      .repair(kStorageTypes)
      .repair(kWidening)
      .check(checkUnsigned);
  rules
      .addHazard("hazard-concat-empty-tail", Symptom::Failure, "tosa-to-tensor")
      .on(OpKind::Concat)
      .summary("A concat whose result is full before its last operand is "
               "lowered to invalid IR.")
      .fix("leave the empty operand out")
      .check(checkEmptyTail);
  rules.addHazard("hazard-scatter-unranked", Symptom::Failure, "tosa-to-scf")
      .on(OpKind::Scatter)
      .summary("A scatter of an unranked operand crashes the lowering, or "
               "leaves invalid IR.")
      .fix(kRankFix)
      .repair(kExactResultType)
      .repair(kRankedOperands)
      .check(suspectUnranked);
  rules.addHazard("hazard-control-flow-types", Symptom::Failure, "tosa-to-scf")
      .on({OpKind::CondIf, OpKind::WhileLoop})
      .summary("A condition above rank 0, or types that are merely compatible, "
               "are lowered to invalid IR.")
      .fix(
          "use one type for each value throughout, converting with tensor.cast")
      .repair(kScalarCondition)
      .repair(
          {"cast what enters and leaves its regions to one type", unifyTypes})
      .check(checkControlFlow);
  rules
      .addHazard("hazard-lower-pad-resource", Symptom::UndefinedInPass,
                 "tosa-to-tensor")
      .on(OpKind::Pad)
      .summary(
          "The lowering of a pad whose padding or value is a dense_resource "
          "crashes or hangs.")
      .fix(kInlineFix)
      .repair(kDenseConstants)
      .check(checkResourcePadding);
  rules
      .addHazard("hazard-lower-quantized-reshape", Symptom::Failure,
                 "tosa-to-tensor")
      .on(OpKind::Reshape)
      .summary("The lowering of a reshape of a quantized constant crashes.")
      .fix("write the reshaped constant in its place")
      .repair(kStorageTypes)
      .check(checkQuantizedReshape);
  rules
      .addHazard("hazard-apply-scale", Symptom::Failure,
                 "tosa-to-arith{include-apply-rescale=true}")
      .on(OpKind::ApplyScale)
      .summary("An apply_scale of dynamic tensors, or of unsigned integers, is "
               "lowered to invalid IR.")
      .explanation("That takes the pass's option include-apply-rescale.")
      .fix("give all tensors static shapes, or write it as a tosa.rescale")
      .check(checkApplyScale);
  rules.addHazard("hazard-variable-type", Symptom::Failure, "tosa-to-mlprogram")
      .on({OpKind::VariableRead, OpKind::VariableWrite})
      .summary("A variable that is read or written as a less static type is "
               "lowered to invalid IR.")
      .fix("use the declared type, and convert with tensor.cast")
      .repair({"use the declared type, and cast it", useDeclaredType})
      .check(checkVariableType);
}

} // namespace mlir::guard
