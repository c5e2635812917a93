// When each of upstream's folds applies, and what it gives.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compat/UpstreamRewrites.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

bool isRemovedClamp(Operation *clamp, Type inputType) {
  if (upstream::kClampRemovalNeedsStaticInput ? !isStatic(inputType)
                                              : !isRanked(inputType))
    return false;
  Type element = cast<RankedTensorType>(inputType).getElementType();
  ClampView view = viewClamp(clamp);
  if (isa<FloatAttr>(view.min) && isa<FloatAttr>(view.max)) {
    APFloat min = cast<FloatAttr>(view.min).getValue();
    APFloat max = cast<FloatAttr>(view.max).getValue();
    return min.isNegInfinity() &&
           (upstream::kRemovesClampToMinusInfinity ? max.isInfinity()
                                                   : max.isPosInfinity());
  }
  auto min = dyn_cast<IntegerAttr>(view.min);
  auto max = dyn_cast<IntegerAttr>(view.max);
  if (!min || !max || !isa<IntegerType>(element))
    return false;
  auto read = [&](IntegerAttr bound) {
    return Elements::ofPayload(bound, bound.getType().isUnsignedInteger())
        .splatInt();
  };
  auto [lowest, highest] = integerRange(element);
  // The highest ui64 is read as -1, and the maximum as signed too.
  bool coversTop = element.isUnsignedInteger(64)
                       ? max.getValue().sge(-1)
                       : (read(max) >= highest).holds();
  return (read(min) <= lowest).holds() && coversTop;
}

namespace {
class Predictor {
public:
  using Outcome = std::optional<Folded>;

  Predictor(OpCheck &c, FoldModel &model) : c(c), model(model), op(c.op) {}

  Outcome predict() {
    switch (c.kind) {
    case OpKind::Add:
    case OpKind::Sub:
      return addOrSub();
    case OpKind::Mul:
      return mul();
    case OpKind::IntDiv:
      return divide();
    case OpKind::Equal:
    case OpKind::Greater:
    case OpKind::GreaterEqual:
      return compare();
    case OpKind::Cast:
      return cast();
    case OpKind::Reciprocal:
      return constantIf(model.isSplat(0) && isa<FloatType>(element(0)));
    case OpKind::ArgMax:
      return constantIf(isStatic(type(0)) && isStatic(resultType()) &&
                        extentOf(type(0), viewAxis(op, c.kind)).is(1));
    case OpKind::Abs:
      return model.producer(op->getOperand(0), OpKind::Abs) ? forward(0)
                                                            : Outcome();
    case OpKind::Negate:
      return negate();
    case OpKind::Exp:
      return upstream::kFoldsExpOfLog ? undo(OpKind::Log) : Outcome();
    case OpKind::Log:
      return upstream::kFoldsExpOfLog ? undo(OpKind::Exp) : Outcome();
    case OpKind::Clamp:
      return isRemovedClamp(op, type(0)) ? byPattern(forward(0)) : Outcome();
    case OpKind::Select:
      return select();
    case OpKind::Concat:
      return op->getNumOperands() == 1 ? byPattern(forwardIfSameType())
                                       : Outcome();
    case OpKind::Pad:
      return allAre(viewPad(op).padding, 0) ? forwardIfSameType() : Outcome();
    case OpKind::Tile:
      return allAre(viewTileMultiples(op), 1) ? forwardIfSameType() : Outcome();
    case OpKind::Reshape:
      return reshape();
    case OpKind::Resize:
      return resize();
    case OpKind::Reverse:
      return reverse();
    case OpKind::Slice:
      return slice();
    case OpKind::Transpose:
      return transpose();
    case OpKind::TensorCast:
      return forwardIfSameType();
    case OpKind::TensorCollapseShape:
    case OpKind::TensorExpandShape:
      return regroup();
    case OpKind::TensorFromElements:
    case OpKind::TensorSplat:
      return fromScalars();
    case OpKind::TensorDim:
      return dim();
    case OpKind::TensorRank:
      return constantIf(isRanked(type(0)));
    case OpKind::ArithAddI:
    case OpKind::ArithMulI:
    case OpKind::ArithSubI:
      return constantIf(model.isSplat(0) && model.isSplat(1));
    case OpKind::ArithIndexCast:
    case OpKind::TensorExtract:
      return constantIf(model.isSplat(0));
    default: // The reductions.
      return hasUnitAxis() ? forwardIfSameType() : Outcome();
    }
  }

private:
  Type type(unsigned index) { return model.operandType(index); }
  Type resultType() { return model.resultType(); }
  Type element(unsigned index) {
    return getElementTypeOrSelf(op->getOperand(index));
  }
  bool keepsType(unsigned index) { return type(index) == resultType(); }
  bool isAllRanked() {
    return isRanked(type(0)) && isRanked(type(1)) && isRanked(resultType());
  }

  Outcome constantIf(bool applies, Literal literal = Literal::Splat) {
    return applies ? Outcome(Folded{op->getResult(0), literal}) : Outcome();
  }
  Outcome forward(unsigned index) { return model.operand(index); }
  Outcome forwardIfSameType() { return keepsType(0) ? forward(0) : Outcome(); }
  static Outcome byPattern(Outcome outcome) {
    if (outcome)
      outcome->needsPattern = true;
    return outcome;
  }
  Outcome undo(OpKind inverse) {
    Operation *inner = model.producer(op->getOperand(0), inverse);
    return inner ? model.of(inner->getOperand(0)) : Outcome();
  }

  bool isSplatOf(unsigned index, int64_t value) {
    Elements elements = model.splat(index);
    if (!elements || isQuantized(element(index)))
      return false;
    if (value == 0)
      return elements.isZeroSplat();
    std::optional<APFloat> number = elements.splatFloat();
    return number ? number->isExactlyValue(1.0) : elements.splatInt().is(value);
  }
  bool allAre(const Param &param, int64_t value) {
    auto entries = model.constants(param);
    return entries &&
           llvm::all_of(*entries, [&](int64_t e) { return e == value; });
  }
  bool hasUnitAxis() {
    Shape shape = declaredShapeOf(type(0));
    return shape &&
           (shape->empty() || extentOf(type(0), viewAxis(op, c.kind)).is(1));
  }

  Outcome addOrSub() {
    bool left = model.isSplat(0);
    bool right = model.isSplat(1);
    if ((!left && !right) || !isAllRanked() || isQuantized(element(0)))
      return {};
    if (keepsType(0) && isSplatOf(1, 0))
      return forward(0);
    if (c.kind == OpKind::Add && keepsType(1) && isSplatOf(0, 0))
      return forward(1);
    return constantIf(left && right);
  }

  Outcome mul() {
    bool left = model.isSplat(0);
    bool right = model.isSplat(1);
    if ((!left && !right) || !isAllRanked())
      return {};
    Type result = getElementTypeOrSelf(resultType());
    Int shift = 0;
    if (upstream::kMulShiftsOnlyI32 ? result.isInteger(32)
                                    : isa<IntegerType>(result)) {
      auto entries = model.constants(viewMulShift(op));
      if (!entries || entries->size() != 1)
        return {};
      shift = entries->front();
    }
    for (unsigned other : {1U, 0U}) {
      if (!keepsType(other))
        continue;
      if (isSplatOf(1 - other, 0) &&
          (!upstream::kMulByZeroNeedsStaticResult || isStatic(resultType())))
        return constantIf(true);
      if (*shift >= 0 && *shift < 63 &&
          isSplatOf(1 - other, int64_t{1} << *shift))
        return forward(other);
    }
    return constantIf(left && right && !isQuantized(result));
  }

  Outcome divide() {
    if (!isAllRanked() || type(0) != type(1))
      return {};
    if (isSplatOf(0, 0))
      return constantIf(true);
    if (isSplatOf(1, 1))
      return forward(0);
    return constantIf(model.isSplat(0) && model.isSplat(1) &&
                      (upstream::kFoldsDivisionByZero || !isSplatOf(1, 0)));
  }

  Outcome compare() {
    bool isSelf = c.kind == OpKind::Equal &&
                  model.operand(0).value == model.operand(1).value &&
                  isa<IntegerType>(element(0)) && isStatic(resultType());
    return constantIf(isSelf || (model.isSplat(0) && model.isSplat(1)));
  }

  Outcome cast() {
    if (keepsType(0))
      return forward(0);
    Literal literal = model.operand(0).literal;
    if (literal == Literal::None || isQuantized(element(0)) ||
        isQuantized(getElementTypeOrSelf(resultType())))
      return {};
    return constantIf(
        literal == Literal::Splat ||
        (literal == Literal::Sparse && c.operand(0, "").count().is(1)));
  }

  Outcome negate() {
    Operation *inner = model.producer(op->getOperand(0), OpKind::Negate);
    if (!inner)
      return {};
    if (upstream::kNegateFoldChecksZeroPoints)
      for (Operation *each : {inner, op})
        for (const ZeroPointView &view : viewZeroPoints(each, c.kind))
          if (Value zeroPoint = view.zeroPoint.getOperand();
              model.of(zeroPoint).literal == Literal::None ||
              *c.facts.elementsOf(zeroPoint).at(0) != 0)
            return {};
    return model.of(inner->getOperand(0));
  }

  Outcome select() {
    if (upstream::kSelectFoldNeedsEqualShapes) {
      Shape shape = declaredShapeOf(type(0));
      if (!isStatic(type(0)) || shape != declaredShapeOf(type(1)) ||
          shape != declaredShapeOf(type(2)))
        return {};
    }
    if (model.operand(1).value == model.operand(2).value)
      return forward(1);
    Int condition = model.splat(0).splatInt();
    return condition.isKnown() ? forward(condition.is(0) ? 2 : 1) : Outcome();
  }

  Outcome reshape() {
    Folded source = model.operand(0);
    Type result = resultType();
    if (Shape shape = declaredShapeOf(result);
        shape && c.typeAtPass(source.value) == result &&
        llvm::count(*shape, ShapedType::kDynamic) < 2)
      return source;
    bool isFoldable =
        source.literal == Literal::Splat ||
        (source.literal == Literal::Dense && source.value.hasOneUse());
    return constantIf(isFoldable && isStatic(result) &&
                          !isQuantized(element(0)),
                      source.literal);
  }

  Outcome fromScalars() {
    auto payloads = llvm::map_to_vector(
        op->getOperands(), [&](Value v) { return c.facts.payloadOf(v); });
    return constantIf(isStatic(resultType()) && !payloads.empty() &&
                          !llvm::is_contained(payloads, Attribute()),
                      llvm::all_equal(payloads) ? Literal::Splat
                                                : Literal::Dense);
  }

  Outcome regroup() {
    Literal literal = model.operand(0).literal;
    return constantIf(
        (literal == Literal::Splat || literal == Literal::Dense) &&
            isStatic(resultType()) && !isQuantized(element(0)),
        literal);
  }

  Outcome reverse() {
    // Bottom-up, it is visited before its operand has become a constant.
    bool seesSplat = model.isSplat(0) && (!model.isBottomUp() ||
                                          c.facts.payloadOf(op->getOperand(0)));
    if (!seesSplat && hasUnitAxis())
      return forward(0);
    return constantIf(model.isSplat(0));
  }

  Outcome resize() {
    ResizeView view = viewResize(op);
    auto scale = model.constants(view.scale);
    bool isIdentity = scale && scale->size() == 4 &&
                      (*scale)[0] == (*scale)[1] &&
                      (*scale)[2] == (*scale)[3] && allAre(view.offset, 0) &&
                      allAre(view.border, 0);
    return isIdentity ? forwardIfSameType() : Outcome();
  }

  Outcome slice() {
    if (!isStatic(resultType()) || !isRanked(type(0)))
      return {};
    if (keepsType(0))
      return forward(0);
    Literal literal = model.operand(0).literal;
    if (literal == Literal::None || literal == Literal::Resource ||
        isQuantized(element(0)))
      return {};
    return constantIf(
        literal == Literal::Splat ||
        (c.result().count().is(1) && model.constants(viewSlice(op).start)));
  }

  Outcome transpose() {
    if (model.isSplat(0) && isStatic(resultType()) && !isQuantized(element(0)))
      return constantIf(true);
    // The op's own fold comes before any merging.
    auto perms = model.constants(viewTransposePerms(op));
    if (perms && !perms->empty() && llvm::is_sorted(*perms) &&
        (!upstream::kIdentityTransposeChecksType || keepsType(0)))
      return forward(0);
    TransposeChain chain = model.transposeChain(op);
    if (!chain.isMerged || !chain.isIdentity() ||
        (upstream::kIdentityTransposeChecksType &&
         model.typeOf(chain.source) != resultType()))
      return {};
    return byPattern(model.of(chain.source));
  }

  Outcome dim() {
    Int index = model.constant(op->getOperand(1));
    Operation *cast = model.producer(op->getOperand(0), OpKind::TensorCast);
    return constantIf(
        index.isKnown() &&
        (extentOf(type(0), *index).isKnown() ||
         (cast &&
          extentOf(model.typeOf(cast->getOperand(0)), *index).isKnown())));
  }

  OpCheck &c;
  FoldModel &model;
  Operation *op;
};
} // namespace

std::optional<Folded> predictFold(OpCheck &c, FoldModel &model) {
  return Predictor(c, model).predict();
}

} // namespace mlir::guard
