// tosa-to-tensor, tosa-to-scf, tosa-to-arith and tosa-to-mlprogram.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

#include "../Tosa/Variables.h"

namespace mlir::guard {
namespace {

void checkUnranked(OpCheck &c) {
  Lowered op(c);
  switch (c.kind) {
  case OpKind::Concat:
    return op.requireRanked(
        llvm::to_vector(llvm::seq(0U, c.op->getNumOperands())),
        /*withResult=*/true);
  case OpKind::Pad:
    return op.requireRanked({0, 1, 2}, /*withResult=*/true);
  case OpKind::Scatter:
    return op.requireRanked({0, 1, 2}, /*withResult=*/false);
  default:
    // A reshape to an unranked result works.
    op.requireRanked({0}, /*withResult=*/c.kind == OpKind::Slice);
  }
}

void checkSliceResult(OpCheck &c) {
  Lowered op(c);
  auto size = op.model.constants(viewSlice(c.op).size);
  if (!size || !isRanked(op.result()) || op.hasInferredResult())
    return;
  bool isResolved = upstream::kResolvesSliceSize && op.comesAfterPatterns();
  for (auto [index, entry] : llvm::enumerate(*size)) {
    auto dim = static_cast<int64_t>(index);
    bool isOpen = entry < 0;
    if (isOpen != isDynamicAt(op.result(), dim) && !(isOpen && isResolved) &&
        op.applies())
      return c.fail("size[{0}] is {1}, but that extent of the result is {2}, "
                    "which fails to verify",
                    dim, entry, extentOf(op.result(), dim));
  }
}

void checkUnsigned(OpCheck &c) {
  Lowered op(c);
  bool makesZero = c.kind == OpKind::Pad && !viewPad(c.op).padConst &&
                   !op.comesAfterPatterns();
  if (op.resultElement().isUnsignedInteger() &&
      (c.kind != OpKind::Pad || makesZero) && op.keepsElements() &&
      op.applies())
    c.fail("the pass makes only some of its types signless, so {0} fails to "
           "verify",
           op.resultElement());
}

void checkControlFlow(OpCheck &c) {
  Lowered op(c);
  // Shape inference rewrites the signatures of the regions.
  if (c.hazard().afterShapeInference ||
      (c.hazard().afterCleanup && !op.model.isLive()))
    return;
  bool isLoop = c.kind == OpKind::WhileLoop;
  Operation *decider = isLoop && !c.op->getRegion(0).empty()
                           ? &c.op->getRegion(0).front().back()
                           : c.op;
  if (decider->getNumOperands() == 0)
    return;
  Type condition = decider->getOperand(0).getType();
  if (Shape shape = declaredShapeOf(condition); !shape || !shape->empty()) {
    c.fail("its condition is {0}, and the pass can read only rank 0",
           condition);
    return c.fix("reshape the condition to tensor<i1>");
  }
  // In a branch, the op's operands take the place of the arguments.
  auto yieldedType = [&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    bool isReplaced = !isLoop && argument &&
                      argument.getOwner()->getParentOp() == c.op &&
                      argument.getArgNumber() + 1 < c.op->getNumOperands();
    return (isReplaced ? c.op->getOperand(argument.getArgNumber() + 1) : value)
        .getType();
  };
  TypeRange results = c.op->getResultTypes();
  bool agrees = !isLoop || llvm::equal(c.op->getOperandTypes(), results);
  for (Region &region : c.op->getRegions()) {
    if (region.empty() || region.front().empty())
      return;
    agrees &= !isLoop || llvm::equal(region.getArgumentTypes(), results);
    agrees &= &region.front().back() == decider ||
              llvm::equal(llvm::map_range(region.front().back().getOperands(),
                                          yieldedType),
                          results);
  }
  if (!agrees)
    c.fail(
        "the types that it passes on are compatible, but scf needs them equal");
}

void checkResourcePadding(OpCheck &c) {
  Lowered op(c);
  // Where the type stays, the fold gets there first, and misreads the padding.
  if (op.operand(0) == op.result() &&
      op.model.operand(1).literal == Literal::Resource)
    return;
  for (unsigned i = 1; i < c.op->getNumOperands(); ++i)
    if (op.model.operand(i).literal == Literal::Resource && op.applies())
      return c.fail("the pass reads operand #{0} from a dense_resource, which "
                    "crashes or hangs",
                    i);
}

void checkQuantizedReshape(OpCheck &c) {
  Lowered op(c);
  if (!isQuantized(op.operandElement(0)) || !op.isDense(c.op->getOperand(0)))
    return;
  auto target = op.model.constants(viewReshapeTarget(c.op));
  Shape source = declaredShapeOf(op.operand(0));
  if (target && source && !llvm::equal(*target, *source) &&
      isRanked(op.result()) && !op.comesAfter(kToArithPass) && op.applies())
    c.fail("it is lowered to a reshape that is folded to a constant of {0}, "
           "which crashes",
           op.operandElement(0));
}

void checkApplyScale(OpCheck &c) {
  if (!c.selection.mayHaveFlag(kToArithPass, "include-apply-rescale"))
    return;
  Lowered op(c);
  for (unsigned i = 0; i <= 3; ++i) {
    std::optional<unsigned> index = i < 3 ? std::optional(i) : std::nullopt;
    Type type = index ? op.operand(i) : op.result();
    if (isa<TensorType>(type) && !isStatic(type) && op.applies())
      return op.failOnShape(index, "a static shape");
    if (Type element = getElementTypeOrSelf(type);
        isa<IntegerType>(element) && !element.isSignlessInteger() &&
        (index || !c.op->use_empty()) && op.keepsElements() && op.applies()) {
      c.fail("it is lowered to arith ops on {0}, which take only signless "
             "integers",
             element);
      return c.fix(kSignlessFix);
    }
    if (i == 1 && bitWidthOf(getElementTypeOrSelf(type)) >= 64 &&
        op.keepsElements() && op.applies()) {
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
  Type used =
      c.kind == OpKind::VariableWrite ? Lowered(c).operand(0) : view.type;
  if (used == declared)
    return;
  c.fail("it uses a variable of {0} as {1}, but ml_program needs the two equal",
         declared, used);
  c.noteAt(declaration, "declared here");
}

} // namespace

void addLoweringHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-tensor-unranked", {kToTensorPass}, kAllReleases)
      .on({OpKind::Concat, OpKind::Pad, OpKind::Reshape, OpKind::Slice})
      .summary("A concat, pad, reshape or slice without a rank crashes the "
               "lowering, or leaves invalid IR.")
      .fix(kRankFix)
      .check(checkUnranked);
  rules.addHazard("hazard-slice-result", {kToTensorPass}, kAllReleases)
      .on(OpKind::Slice)
      .summary("A slice whose result is not dynamic just where its size is -1 "
               "is lowered to invalid IR.")
      .fix("write a size with a static extent, or -1 with ?")
      .check(checkSliceResult);
  rules.addHazard("hazard-tensor-unsigned", {kToTensorPass}, kAllReleases)
      .on({OpKind::Concat, OpKind::Pad, OpKind::Slice})
      .summary("A concat, pad or slice of unsigned integers is lowered to "
               "invalid IR.")
      .fix(kSignlessFix)
      .check(checkUnsigned);
  rules.addHazard("hazard-scatter-unranked", {kToScfPass}, kAllReleases)
      .on(OpKind::Scatter)
      .summary("A scatter of an unranked operand crashes the lowering, or "
               "leaves invalid IR.")
      .fix(kRankFix)
      .check(checkUnranked);
  rules.addHazard("hazard-control-flow-types", {kToScfPass}, kAllReleases)
      .on({OpKind::CondIf, OpKind::WhileLoop})
      .summary("A condition above rank 0, or types that are merely compatible, "
               "are lowered to invalid IR.")
      .fix(
          "use one type for each value throughout, converting with tensor.cast")
      .check(checkControlFlow);
  rules.addHazard("hazard-lower-pad-resource", {kToTensorPass}, {19})
      .on(OpKind::Pad)
      .summary(
          "The lowering of a pad whose padding or value is a dense_resource "
          "crashes or hangs.")
      .fix(kInlineFix)
      .check(checkResourcePadding);
  rules
      .addHazard("hazard-lower-quantized-reshape", {kToTensorPass},
                 kAllReleases)
      .on(OpKind::Reshape)
      .summary("The lowering of a reshape of a quantized constant crashes.")
      .fix("write the reshaped constant in its place")
      .check(checkQuantizedReshape);
  rules.addHazard("hazard-apply-scale", {kToArithPass}, kAllReleases)
      .on(OpKind::ApplyScale)
      .summary("An apply_scale of dynamic tensors, or of unsigned integers, is "
               "lowered to invalid IR.")
      .explanation("That takes the pass's option include-apply-rescale.")
      .fix("give all tensors static shapes, or write it as a tosa.rescale")
      .check(checkApplyScale);
  rules.addHazard("hazard-variable-type", {kToMLProgramPass}, kAllReleases)
      .on({OpKind::VariableRead, OpKind::VariableWrite})
      .summary("A variable that is read or written as a less static type is "
               "lowered to invalid IR.")
      .fix("use the declared type, and convert with tensor.cast")
      .check(checkVariableType);
}

} // namespace mlir::guard
