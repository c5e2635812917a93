// The passes that compute on constants by themselves, outside the ops' folds.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowered.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::guard {
namespace {

/// The payload of operand #0, if it is a constant that nothing else uses.
ElementsAttr ownConstant(OpCheck &c) {
  Value input = c.op->getOperand(0);
  OpKind kind = c.facts.kindOf(input.getDefiningOp());
  bool isTaken = kind == OpKind::Const ||
                 (kind == OpKind::ArithConstant && c.kind == OpKind::Transpose);
  if (!isTaken || !input.hasOneUse())
    return {};
  return dyn_cast<ElementsAttr>(c.facts.payloadOf(input));
}

void checkReduction(OpCheck &c) {
  constexpr int64_t kTooMany = int64_t{1} << 28;
  ElementsAttr payload = ownConstant(c);
  Lowered op(c);
  if (!payload || !isa<IntegerType>(payload.getElementType()) ||
      !isStatic(op.result()) || !op.applies())
    return;
  if (isa<DenseResourceElementsAttr>(payload)) {
    c.fail("it iterates a dense_resource, which crashes or hangs");
    c.fix(kInlineFix);
  } else if (isQuantized(op.resultElement())) {
    c.fail("it makes a constant of {0}, which crashes", op.resultElement());
  } else if (Int count = c.operand(0, "").count();
             (count >= kTooMany).holds()) {
    c.fail("it visits each of {0} elements, which exhausts time or memory",
           count);
  }
}

bool isComputable(Type element) {
  return isa<FloatType>(element) ||
         (element.isSignlessInteger() &&
          llvm::is_contained({1U, 8U, 16U, 32U, 64U}, bitWidthOf(element)));
}

void checkLooseResult(OpCheck &c) {
  ElementsAttr payload = ownConstant(c);
  Lowered op(c);
  if (!payload || isStatic(op.result()) ||
      isa<DenseResourceElementsAttr>(payload) ||
      !isComputable(op.resultElement()))
    return;
  bool isComputed = c.kind == OpKind::Transpose
                        ? !op.model.transposeChain(c.op).perms.empty()
                        : op.model.operand(0).literal == Literal::Dense &&
                              isa<FloatType>(op.resultElement());
  // A user with a static result may be folded in turn, before any check.
  auto mayAbsorb = [&](Operation *user) {
    OpKind kind = c.facts.kindOf(user);
    if (!isTosa(kind) || user->getNumResults() != 1 ||
        !isStatic(user->getResult(0).getType()))
      return false;
    return kind == OpKind::Transpose ||
           (payload.isSplat() &&
            llvm::all_of(user->getOperands(), [&](Value value) {
              return value.getDefiningOp() == c.op || op.isConstant(value);
            }));
  };
  // A reciprocal becomes a constant of the operand's type, which only some
  // users mind.
  bool isHarmful =
      c.kind == OpKind::Transpose
          ? op.model.survives() && !llvm::all_of(c.op->getUsers(), mayAbsorb)
          : op.model.findStrictUser(op.operand(0)) != nullptr;
  if (isComputed && op.applies() && isHarmful)
    c.fail("it is folded to a constant of type {0}, but a constant needs a "
           "static shape",
           op.result());
}

/// Whether only transposes that cancel the current one use it.
bool isUndoneByUsers(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  SmallVector<int64_t, 6> first = model.transposeChain(c.op).perms;
  return !c.op->use_empty() &&
         llvm::all_of(c.op->getUsers(), [&](Operation *user) {
           if (c.facts.kindOf(user) != OpKind::Transpose)
             return false;
           TransposeChain second = model.transposeChain(user);
           if (!second.isMerged && second.perms.size() == first.size())
             for (int64_t &entry : second.perms)
               entry = first[entry];
           return second.isIdentity();
         });
}

/// The ops that the current transpose is hoisted through, up to and including
/// constants; none if the pass meets another kind, and gives up.
SmallVector<Operation *> findHoistedCone(OpCheck &c) {
  constexpr size_t kMaxVisited = 256;
  Lowered op(c);
  SmallVector<int64_t, 6> moved = op.model.transposeChain(c.op).perms;
  // canonicalize makes a reshape of one that moves only extents of 1.
  if (op.comesAfterPatterns())
    llvm::erase_if(
        moved, [&](int64_t dim) { return extentOf(op.operand(0), dim).is(1); });
  if (llvm::is_sorted(moved) || !isStatic(op.result()) || isUndoneByUsers(c))
    return {};
  SmallVector<Operation *> ops;
  llvm::SetVector<Value> cone;
  cone.insert(c.op->getOperand(0));
  for (size_t i = 0; i < cone.size(); ++i) {
    Operation *producer = ops.emplace_back(cone[i].getDefiningOp());
    OpKind kind = c.facts.kindOf(producer);
    if (i > kMaxVisited || !isStatic(cone[i].getType()) ||
        (kind != OpKind::Const && (kind < OpKind::Abs || kind > OpKind::Sub)))
      return {};
    cone.insert(producer->operand_begin(), producer->operand_end());
  }
  // The hoisted copy is thrown away if the original has to stay.
  auto isInCone = [&](Operation *user) {
    return c.facts.kindOf(user) == OpKind::Transpose ||
           llvm::is_contained(ops, user);
  };
  for (Operation *member : ops)
    if (member->getNumOperands() != 0 &&
        !llvm::all_of(member->getUsers(), isInCone))
      return {};
  return ops;
}

void checkPackedConstant(OpCheck &c) {
  for (Operation *op : findHoistedCone(c))
    if (Value result = op->getResult(0);
        op->getNumOperands() == 0 &&
        FoldModel::get(c).of(result).literal == Literal::Dense &&
        c.tensor(result, "").bitWidth() < 8) {
      c.fail("it permutes a constant of less than a byte an element as bytes, "
             "which crashes");
      return c.noteAt(op, "the constant");
    }
}

void checkHoistedNegate(OpCheck &c) {
  for (Operation *op : findHoistedCone(c))
    if (c.facts.kindOf(op) == OpKind::Negate && !c.op->use_empty()) {
      c.fail(
          "it is hoisted through a negate, whose zero points are permuted too");
      return c.noteAt(op, "the negate");
    }
}

} // namespace

void addConstantPassHazards(RuleRegistry &rules) {
  rules.addHazard("hazard-reduce-constant", {kLayerwisePass}, kAllReleases)
      .on(kReductions)
      .summary("The reduction of an integer constant that is a dense_resource, "
               "quantized or enormous crashes or hangs.")
      .fix("write the reduced constant in its place")
      .check(checkReduction);
  rules
      .addHazard("hazard-layerwise-dynamic-constant", {kLayerwisePass},
                 kAllReleases)
      .on({OpKind::Reciprocal, OpKind::Transpose})
      .summary("A transpose or reciprocal of a constant is folded into a "
               "dynamic or unranked type.")
      .fix(kExactTypeFix)
      .check(checkLooseResult);
  rules
      .addHazard("hazard-transpose-packed-constant", {kReduceTransposesPass},
                 {22})
      .on(OpKind::Transpose)
      .summary("A transpose of a constant of i1 or i4 crashes.")
      .fix("write the transposed constant in its place")
      .check(checkPackedConstant);
  rules.addHazard("hazard-transpose-negate", {kReduceTransposesPass}, {21, 22})
      .on(OpKind::Transpose)
      .summary("A transpose that is hoisted through a negate also permutes its "
               "zero points.")
      .fix("put the transpose ahead of the negate")
      .check(checkHoistedNegate);
}

} // namespace mlir::guard
