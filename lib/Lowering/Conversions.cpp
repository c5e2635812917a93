// Elementwise ops that saturate. MLIR gets their limits wrong, or the signs of
// their zero points, in one way or another on each release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Compat/EvaluationViews.h"
#include "Guard/Semantics/Elements.h"
#include "LinalgBuilder.h"
#include "OwnLowering.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::guard {
namespace {

/// Computes in i64, which holds every product that TOSA defines.
class ConversionBuilder : LinalgBuilder {
public:
  explicit ConversionBuilder(Operation *op)
      : LinalgBuilder(op), from(getElementTypeOrSelf(op->getOperand(0))),
        to(getElementTypeOrSelf(op->getResult(0))), i64(builder.getI64Type()) {}

  bool run() {
    if (!isa<IntegerType>(to) || bitWidthOf(to) < 2 || bitWidthOf(to) > 64)
      return false;
    if (kind == OpKind::Cast)
      return isa<FloatType>(from) && bitWidthOf(from) <= 64 &&
             to.isSignlessInteger() && roundToInteger();
    if (!isa<IntegerType>(from) || bitWidthOf(from) > 64)
      return false;
    return kind == OpKind::Negate ? negate() : isUnusualRescale() && rescale();
  }

private:
  bool isUnusualRescale() const {
    RescaleView view = viewRescale(op);
    // It may round in any way, and rounds once.
    return viewScaleRounding(op) == ScaleRounding::Inexact ||
           bitWidthOf(from) + (view.inputUnsigned ? 1 : 0) > 32 ||
           bitWidthOf(to) + (view.outputUnsigned ? 1 : 0) > 32 ||
           !llvm::all_of(op->getOperands().drop_front(), [](Value operand) {
             return isa_and_present<DenseElementsAttr>(payloadOf(operand));
           });
  }

  Type signless(Type type) { return builder.getIntegerType(bitWidthOf(type)); }
  Value plain(Value tensor) {
    return reinterpret(tensor,
                       signless(storageTypeOf(getElementTypeOrSelf(tensor))));
  }

  Value widen(Value value, bool isUnsigned) {
    if (value.getType() == i64)
      return value;
    return isUnsigned ? make<arith::ExtUIOp>(i64, value)
                      : make<arith::ExtSIOp>(i64, value);
  }

  Value saturate(Value value, bool isUnsigned) {
    unsigned width = bitWidthOf(to);
    if (width == 64)
      return isUnsigned ? make<arith::MaxSIOp>(value, integer(i64, 0)) : value;
    value = make<arith::MaxSIOp>(
        value, integer(i64, isUnsigned ? 0 : llvm::minIntN(width)));
    value = make<arith::MinSIOp>(
        value, integer(i64, llvm::maxIntN(width + (isUnsigned ? 1 : 0))));
    return make<arith::TruncIOp>(signless(to), value);
  }

  /// A parameter that may be an attribute, as a tensor.
  Value tensorOf(const Param &param) {
    if (Value operand = param.getOperand())
      return plain(operand);
    SmallVector<int64_t> values;
    std::visit(
        [&](auto source) {
          if constexpr (std::is_same_v<decltype(source), int64_t>)
            values.push_back(source);
          else if constexpr (!std::is_same_v<decltype(source), Value>)
            values.assign(source.begin(), source.end());
        },
        param.source);
    return constant(builder.getI64TensorAttr(values));
  }

  Value read(Value tensor, Value position, bool isUnsigned) {
    SmallVector<Value> indices(cast<ShapedType>(tensor.getType()).getRank(),
                               position);
    return widen(
        create<tensor::ExtractOp>(builder, op->getLoc(), tensor, indices),
        isUnsigned);
  }

  std::array<Value, 2> zeroPoints(std::array<bool, 2> isUnsigned) {
    std::array<Value, 2> values{integer(i64, 0), integer(i64, 0)};
    for (auto [value, view, sign] :
         llvm::zip(values, viewZeroPoints(op, kind), isUnsigned))
      value = read(tensorOf(view.zeroPoint), index(0), sign);
    return values;
  }

  bool negate() {
    bool isUnsigned = from.isUnsignedInteger();
    std::array<Value, 2> zero = zeroPoints({isUnsigned, isUnsigned});
    Value offset = make<arith::AddIOp>(zero[0], zero[1]);
    return finish(map(plain(op->getOperand(0)), signless(to), [&](Value value) {
      return saturate(make<arith::SubIOp>(offset, widen(value, isUnsigned)),
                      isUnsigned);
    }));
  }

  bool rescale() {
    using Predicate = arith::CmpIPredicate;
    RescaleView view = viewRescale(op);
    Value input = plain(op->getOperand(0));
    int64_t rank = cast<ShapedType>(input.getType()).getRank();
    std::array<Value, 2> zero =
        zeroPoints({view.inputUnsigned, view.outputUnsigned});
    Value multipliers = tensorOf(view.multiplier);
    Value shifts = tensorOf(view.shift);
    return finish(map(input, signless(to), [&](Value value) {
      Value channel =
          view.perChannel && rank > 0 ? loopIndex(rank - 1) : index(0);
      Value shift = read(shifts, channel, /*isUnsigned=*/false);
      Value one = integer(i64, 1);
      value = make<arith::SubIOp>(widen(value, view.inputUnsigned), zero[0]);
      Value half = make<arith::ShRUIOp>(make<arith::ShLIOp>(one, shift), one);
      if (view.doubleRound && view.scale32) {
        Value away = select(compare(Predicate::sge, value, integer(i64, 0)),
                            integer(i64, 1 << 30), integer(i64, -(1 << 30)));
        half = select(compare(Predicate::sgt, shift, integer(i64, 31)),
                      make<arith::AddIOp>(half, away), half);
      }
      value = make<arith::MulIOp>(
          value, read(multipliers, channel, /*isUnsigned=*/false));
      value = make<arith::ShRSIOp>(make<arith::AddIOp>(value, half), shift);
      return saturate(make<arith::AddIOp>(value, zero[1]), view.outputUnsigned);
    }));
  }

  bool roundToInteger() {
    using Predicate = arith::CmpFPredicate;
    unsigned width = bitWidthOf(to);
    // It holds the limits, which are powers of two, exactly.
    Type real = from.isF64() ? from : builder.getF32Type();
    Value limit =
        constant(builder.getFloatAttr(real, std::ldexp(1.0, width - 1)));
    Value lowest = make<arith::NegFOp>(limit);
    return finish(map(op->getOperand(0), to, [&](Value value) {
      if (from != real)
        value = make<arith::ExtFOp>(real, value);
      value = make<math::RoundEvenOp>(value);
      Value isHigh = compare(Predicate::OGE, value, limit);
      Value isInside = compare(Predicate::OGE, value, lowest);
      return select(isHigh, integer(to, llvm::maxIntN(width)),
                    select(isInside, make<arith::FPToSIOp>(to, value),
                           integer(to, llvm::minIntN(width))));
    }));
  }

  Type from, to, i64;
};

} // namespace

bool lowerConversion(Operation *op) {
  return llvm::is_contained({OpKind::Cast, OpKind::Negate, OpKind::Rescale},
                            kindOf(op->getName())) &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>) &&
         ConversionBuilder(op).run();
}

} // namespace mlir::guard
