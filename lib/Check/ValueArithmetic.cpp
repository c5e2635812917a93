// Follows known values through the ops that compute with them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Guard/Check/Operands.h"
#include "Guard/Compat/TensorViews.h"
#include "Guard/Compat/TosaViews.h"
#include "Guard/Support/Constraint.h"
#include "ValueFlow.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/APSInt.h"

namespace mlir::guard {

static Int ceilDiv(Int lhs, Int rhs) { return floorDiv(lhs + (rhs - 1), rhs); }

static Int modulo(Int lhs, Int rhs) { return lhs - floorDiv(lhs, rhs) * rhs; }

Int computeInteger(OpKind kind, Int lhs, Int rhs) {
  if (!lhs.isKnown() || !rhs.isKnown())
    return {};
  switch (kind) {
  case OpKind::Add:
  case OpKind::AddShape:
  case OpKind::ArithAddI:
  case OpKind::IndexAdd:
    return lhs + rhs;
  case OpKind::Sub:
  case OpKind::SubShape:
  case OpKind::ArithSubI:
  case OpKind::IndexSub:
    return lhs - rhs;
  case OpKind::MulShape:
  case OpKind::ArithMulI:
  case OpKind::IndexMul:
    return lhs * rhs;
  case OpKind::IntDiv:
  case OpKind::ArithDivSI:
    if (rhs.is(-1))
      return Int(0) - lhs;
    return rhs.is(0) ? Int() : Int(*lhs / *rhs);
  case OpKind::DivFloorShape:
    return floorDiv(lhs, rhs);
  case OpKind::DivCeilShape:
    return ceilDiv(lhs, rhs);
  case OpKind::ModShape:
    return modulo(lhs, rhs);
  case OpKind::Maximum:
  case OpKind::MaxShape:
  case OpKind::ArithMaxSI:
    return std::max(*lhs, *rhs);
  case OpKind::Minimum:
  case OpKind::MinShape:
  case OpKind::ArithMinSI:
    return std::min(*lhs, *rhs);
  case OpKind::BitwiseAnd:
  case OpKind::LogicalAnd:
    return *lhs & *rhs;
  case OpKind::BitwiseOr:
  case OpKind::LogicalOr:
    return *lhs | *rhs;
  case OpKind::BitwiseXor:
  case OpKind::LogicalXor:
    return *lhs ^ *rhs;
  case OpKind::Equal:
    return *lhs == *rhs;
  case OpKind::Greater:
    return *lhs > *rhs;
  case OpKind::GreaterEqual:
    return *lhs >= *rhs;
  default:
    return {};
  }
}

Int shiftedProduct(Int lhs, Int rhs, Int shift) {
  if (shift.is(0))
    return lhs * rhs;
  if (!shift.isKnown() || *shift < 0 || *shift > 62)
    return {};
  return floorDiv(lhs * rhs + (int64_t{1} << (*shift - 1)),
                  int64_t{1} << *shift);
}

static Int evaluate(AffineExpr expr, ArrayRef<Int> dims,
                    ArrayRef<Int> symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Int lhs = evaluate(binary.getLHS(), dims, symbols);
  Int rhs = evaluate(binary.getRHS(), dims, symbols);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return lhs + rhs;
  case AffineExprKind::Mul:
    return lhs * rhs;
  case AffineExprKind::FloorDiv:
    return floorDiv(lhs, rhs);
  case AffineExprKind::CeilDiv:
    return ceilDiv(lhs, rhs);
  default:
    return modulo(lhs, rhs);
  }
}

namespace {
class ElementComputer {
public:
  ElementComputer(Operation *op, OpKind kind, Facts &facts)
      : op(op), kind(kind), facts(facts) {}

  Elements compute() {
    switch (kind) {
    case OpKind::Cast:
      return cast();
    case OpKind::ArithExtSI:
    case OpKind::ArithIndexCast:
    case OpKind::ArithTruncI:
      // These read an i1 as 0 or -1.
      if (elementOf(op->getOperand(0)).isInteger(1))
        return {};
      return mapUnary([&](int64_t value) { return wrap(value); });
    case OpKind::Abs:
      return mapUnary([](int64_t v) { return v < 0 ? Int(0) - v : Int(v); });
    case OpKind::LogicalNot:
      return mapUnary([](int64_t value) { return Int(value == 0); });
    case OpKind::Negate:
      return negate();
    case OpKind::Reciprocal:
      return reciprocal();
    case OpKind::Exp2Shape:
      return mapUnary([](int64_t v) {
        return v >= 0 && v < 63 ? Int(int64_t{1} << v) : Int();
      });
    case OpKind::Log2CeilShape:
      return mapUnary(
          [](int64_t v) { return v > 0 ? Int(llvm::Log2_64_Ceil(v)) : Int(); });
    case OpKind::Log2FloorShape:
      return mapUnary(
          [](int64_t v) { return v > 0 ? Int(llvm::Log2_64(v)) : Int(); });
    case OpKind::AffineApply:
      return applyAffineMap();
    case OpKind::Mul:
      return binary([&](Int lhs, Int rhs) {
        return shiftedProduct(lhs, rhs, valueOf(viewMulShift(op)));
      });
    case OpKind::Equal:
      if (op->getOperand(0) == op->getOperand(1) &&
          isa<IntegerType>(elementOf(op->getOperand(0))))
        return facts.keepSplat(1);
      [[fallthrough]];
    default:
      // Only the arithmetic kinds have an answer for 1 and 1.
      if (op->getNumOperands() != 2 || !computeInteger(kind, 1, 1).isKnown())
        return {};
      return binary(
          [&](Int lhs, Int rhs) { return computeInteger(kind, lhs, rhs); });
    }
  }

private:
  static Type elementOf(Value value) { return getElementTypeOrSelf(value); }
  Type resultElement() { return elementOf(op->getResult(0)); }
  Elements operand(unsigned index) {
    return facts.elementsOf(op->getOperand(index));
  }
  Int valueOf(const Param &param) {
    const int64_t *value = std::get_if<int64_t>(&param.source);
    return value ? Int(*value) : facts.elementsOf(param.getOperand()).at(0);
  }

  /// What does not fit the result type is undefined, and so unknown.
  Int fit(Int value) {
    auto [lowest, highest] = integerRange(resultElement());
    bool fits =
        !(value >= lowest).isViolated() && !(value <= highest).isViolated();
    return fits ? value : Int();
  }

  Int wrap(int64_t value) {
    unsigned width = bitWidthOf(resultElement());
    if (width == 0 || width >= 64)
      return value;
    if (width == 1 || isUnsignedElement(resultElement()))
      return static_cast<int64_t>(value & llvm::maxUIntN(width));
    return llvm::SignExtend64(value, width);
  }

  Elements floatSplat(const APFloat &value) {
    auto type = dyn_cast<FloatType>(resultElement());
    if (!type || &type.getFloatSemantics() != &value.getSemantics())
      return {};
    return Elements::ofPayload(FloatAttr::get(type, value), false);
  }

  template <typename Fn>
  Elements mapUnary(Fn fn) {
    Elements source = operand(0);
    if (!source || source.storedCount() > kMaxComputedElements)
      return {};
    SmallVector<Int> values;
    for (int64_t i = 0; i < source.storedCount(); ++i) {
      Int value = source.storedInt(i);
      values.push_back(value.isKnown() ? fit(fn(*value)) : Int());
    }
    Elements result =
        Elements::ofList(facts.keep<Int>(values), source.isSplat());
    return source.isOrdered() ? result : result.unordered();
  }

  template <typename Fn>
  Elements binary(Fn fn) {
    Elements lhs = operand(0);
    Elements rhs = lhs ? operand(1) : Elements();
    if (!rhs)
      return {};
    if (isa<FloatType>(elementOf(op->getOperand(0))))
      return binaryFloat(lhs.splatFloat(), rhs.splatFloat());
    // The signed arith ops read an i1 as 0 or -1.
    if (!isTosa(kind) && resultElement().isInteger(1))
      return {};
    if (lhs.isSplat() && rhs.isSplat())
      return facts.keepSplat(fit(fn(lhs.splatInt(), rhs.splatInt())));

    // Elements pair up by position only where nothing is broadcast.
    Shape shape = facts.shapeOf(op->getResult(0));
    auto linesUp = [&](const Elements &elements, unsigned index) {
      return elements.isSplat() ||
             (elements.isOrdered() &&
              facts.shapeOf(op->getOperand(index)) == shape &&
              (shape ? elementCount(*shape).is(elements.storedCount())
                     : !isa<ShapedType>(op->getResult(0).getType())));
    };
    int64_t count = std::max(lhs.storedCount(), rhs.storedCount());
    if (count > kMaxComputedElements || !linesUp(lhs, 0) || !linesUp(rhs, 1))
      return {};
    SmallVector<Int> values;
    for (int64_t i = 0; i < count; ++i)
      values.push_back(fit(fn(lhs.at(i), rhs.at(i))));
    return Elements::ofList(facts.keep<Int>(values));
  }

  Elements binaryFloat(std::optional<APFloat> lhs, std::optional<APFloat> rhs) {
    if (!lhs || !rhs || &lhs->getSemantics() != &rhs->getSemantics())
      return {};
    switch (kind) {
    case OpKind::Add:
      return floatSplat(*lhs + *rhs);
    case OpKind::Sub:
      return floatSplat(*lhs - *rhs);
    case OpKind::Mul:
      return floatSplat(*lhs * *rhs);
    case OpKind::Equal:
      return facts.keepSplat(*lhs == *rhs);
    case OpKind::Greater:
      return facts.keepSplat(*lhs > *rhs);
    case OpKind::GreaterEqual:
      return facts.keepSplat(*lhs >= *rhs);
    default:
      return {};
    }
  }

  Elements negate() {
    if (!operand(0))
      return {};
    for (const ZeroPointView &view : viewZeroPoints(op, kind))
      if (!valueOf(view.zeroPoint).is(0))
        return {};
    return mapUnary([](int64_t value) { return Int(0) - value; });
  }

  Elements reciprocal() {
    std::optional<APFloat> value = operand(0).splatFloat();
    if (!value)
      return {};
    APFloat quotient = APFloat(value->getSemantics(), 1) / *value;
    // What a format without an infinity gives in its place is open.
    return quotient.isNaN() && !value->isNaN() ? Elements()
                                               : floatSplat(quotient);
  }

  Elements cast() {
    Type from = elementOf(op->getOperand(0));
    Type to = resultElement();
    Elements source = operand(0);
    if (!source || from == to)
      return source;
    if (isQuantized(from) || isQuantized(to) || bitWidthOf(to) == 0)
      return {};
    if (isa<FloatType>(from) || isa<FloatType>(to))
      return source.isSplat() ? castSplat(source, to) : Elements();
    if (to.isInteger(1))
      return mapUnary([](int64_t value) { return Int(value != 0); });
    // Widening keeps every value, however many there are.
    if (bitWidthOf(to) > bitWidthOf(from) && !to.isUnsignedInteger())
      return source;
    return mapUnary([&](int64_t value) { return wrap(value); });
  }

  Elements castSplat(const Elements &source, Type to) {
    constexpr auto kRounding = APFloat::rmNearestTiesToEven;
    std::optional<APFloat> number = source.splatFloat();
    bool ignored = false;
    if (auto type = dyn_cast<FloatType>(to)) {
      // The narrowest formats lack zeros, signs or NaNs to convert to.
      if (type.getWidth() < 16 || (!number && !source.splatInt().isKnown()))
        return {};
      APFloat result = number.value_or(APFloat(type.getFloatSemantics()));
      if (number)
        result.convert(type.getFloatSemantics(), kRounding, &ignored);
      else
        result.convertFromAPInt(APInt(64, *source.splatInt(), true), true,
                                kRounding);
      return floatSplat(result);
    }
    if (number && to.isInteger(1))
      return facts.keepSplat(!number->isZero());
    if (!number || number->isNaN() || bitWidthOf(to) > 64)
      return {};
    APSInt result(bitWidthOf(to), to.isUnsignedInteger());
    number->convertToInteger(result, kRounding, &ignored);
    return facts.keepSplat(
        result.isRepresentableByInt64() ? Int(result.getExtValue()) : Int());
  }

  Elements applyAffineMap() {
    AffineMap map = viewAffineApplyMap(op);
    SmallVector<Int> inputs;
    for (Value input : op->getOperands())
      inputs.push_back(facts.elementsOf(input).splatInt());
    if (map.getNumResults() != 1 || map.getNumInputs() != inputs.size())
      return {};
    Int value = evaluate(map.getResult(0), inputs,
                         ArrayRef(inputs).drop_front(map.getNumDims()));
    return value.isKnown() ? facts.keepSplat(value) : Elements();
  }

  Operation *op;
  OpKind kind;
  Facts &facts;
};
} // namespace

Elements detail::computeElements(Operation *op, OpKind kind, Facts &facts) {
  return ElementComputer(op, kind, facts).compute();
}

} // namespace mlir::guard
