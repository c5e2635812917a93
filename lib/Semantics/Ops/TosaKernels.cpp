// The scalar kernels of TOSA's arithmetic, which the rules share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TosaKernels.h"

#include "Compat/ElementTypes.h"
#include "Guard/Compat/TosaViews.h"
#include "Semantics/Algebra.h"

#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::guard::eval {

namespace {

constexpr Sign kSigned = Sign::Signed, kUnsigned = Sign::Unsigned;

Extreme extremeFor(OpKind kind) {
  return kind == OpKind::Maximum || kind == OpKind::MaxShape ? Extreme::Greatest
                                                             : Extreme::Least;
}

Kernel compare(OpKind kind, const ScalarOp &op) {
  const Format &input = *op.operands[0];
  if (!input.storesLike(*op.operands[1]) || op.result->width != 1)
    return {};
  unsigned relations = (kind == OpKind::Greater ? 0 : kEqual) |
                       (kind == OpKind::Equal ? 0 : kGreater);
  if (input.isFloat())
    return kernelOf<Floats>(op, [=](const auto &d, Cell a, Cell b) {
      return d.compare(relations, a, b);
    });
  Sign sign = signOf(input);
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    if (kind == OpKind::Equal)
      return d.eq(a, b);
    return kind == OpKind::Greater ? d.lt(sign, b, a) : d.ge(sign, a, b);
  });
}

Kernel convert(const ScalarOp &op) {
  const Format &from = *op.operands[0], &to = *op.result;
  Sign sign = signOf(from);
  if (!from.isFloat() && !to.isFloat())
    return kernelOf<Integers>(
        op, [=, tests = to.width == 1](const auto &d, Cell x) {
          return tests ? d.ne(x, d.constant(0)) : d.resize(sign, x);
        });
  // Nothing says whether a cast between floats and a quantized type scales.
  if (isQuantized(getElementTypeOrSelf(op.op->getOperand(0))) ||
      isQuantized(getElementTypeOrSelf(op.op->getResult(0))))
    return {};
  auto of = [&](auto rule) { return kernelOf<Floats>(op, rule); };
  if (!from.isFloat())
    return of([=](const auto &d, Cell x) { return d.fromInteger(sign, x); });
  if (to.width == 1)
    return of([](const auto &d, Cell x) {
      return d.isFalse(d.compare(kEqual, x, d.constant(0)));
    });
  if (!to.isFloat())
    return of([](const auto &d, Cell x) { return d.toNearestInteger(x); });
  if (from.storesLike(to))
    return of([](const auto &, Cell x) { return x; });
  // It may round to nearest, or toward zero.
  return of([truncates = op.options.takesOtherChoices,
             largest = to.largest](const auto &d, Cell x) {
    Cell nearest = d.convert(llvm::RoundingMode::NearestTiesToEven, x);
    return truncates
               ? d.select(d.compare(kGreater, d.abs(x), d.constant(largest)),
                          nearest, d.convert(llvm::RoundingMode::TowardZero, x))
               : nearest;
  });
}

Kernel onFloats(OpKind kind, const ScalarOp &op) {
  auto of = [&](auto rule) { return kernelOf<Floats>(op, rule); };
  switch (kind) {
  case OpKind::Add:
    return of([](const auto &d, Cell a, Cell b) { return d.add(a, b); });
  case OpKind::Sub:
    return of([](const auto &d, Cell a, Cell b) { return d.add(a, d.neg(b)); });
  case OpKind::Mul:
    return of([](const auto &d, Cell a, Cell b) { return d.mul(a, b); });
  case OpKind::Abs:
    return of([](const auto &d, Cell x) { return d.abs(x); });
  case OpKind::Negate:
    return of([](const auto &d, Cell x) { return d.neg(x); });
  case OpKind::Floor:
    return of([](const auto &d, Cell x) { return d.step(::floor, x); });
  case OpKind::Ceil:
    return of([](const auto &d, Cell x) { return d.step(::ceil, x); });
  case OpKind::Maximum:
  case OpKind::Minimum:
    return of([which = extremeFor(kind), skipsNaN = ignoresNaN(op.op, kind)](
                  const auto &d, Cell a, Cell b) {
      return d.extreme(which, skipsNaN, a, b);
    });
  default:
    return {};
  }
}

Kernel multiply(const ScalarOp &op, int64_t shift) {
  const Format &input = *op.operands[0];
  if (input.isFloat() || !input.storesLike(*op.operands[1]) ||
      input.width > op.result->width)
    return {};
  Sign left = signOf(input), right = signOf(*op.operands[1]);
  Sign sign = signOf(*op.result);
  // Only a product of full width is specified to wrap.
  bool wraps = op.result->width >= 32;
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    auto w = d.wide();
    a = d.widen(left, a);
    b = d.widen(right, b);
    Cell product = w.mul(a, b);
    if (shift == 0)
      return wraps ? w.resize(sign, product)
                   : w.poisonIf(w.resizeOverflows(sign, product),
                                w.resize(sign, product), Status::Wrapped);
    Cell half = w.constant(int64_t{1} << (shift - 1));
    Cell rounded = w.shr(kSigned, w.add(product, half), w.constant(shift));
    Cell overflows = w.either(w.mulOverflows(kSigned, a, b),
                              w.addOverflows(kSigned, product, half));
    return w.poisonIf(w.either(overflows, w.resizeOverflows(sign, rounded)),
                      w.resize(sign, rounded), Status::Overflow);
  });
}

Kernel negate(const ScalarOp &op, int64_t zeros) {
  Sign sign = signOf(*op.result);
  auto lowest = static_cast<int64_t>(op.result->lowest());
  auto highest = static_cast<int64_t>(op.result->highest());
  return kernelOf<Integers>(op, [=](const auto &d, Cell x) {
    auto w = d.wide();
    x = d.widen(sign, x);
    Cell value = w.sub(w.constant(zeros), x);
    if (d.width() < 32) {
      value = extreme(w, Extreme::Greatest, kSigned, value, w.constant(lowest));
      value = extreme(w, Extreme::Least, kSigned, value, w.constant(highest));
    }
    return w.poisonIf(d.width() == 64
                          ? w.subOverflows(sign, w.constant(zeros), x)
                          : w.resizeOverflows(sign, value),
                      w.resize(sign, value), Status::Wrapped);
  });
}

Kernel shiftRight(const ScalarOp &op) {
  bool rounds = viewRightShiftRounds(op.op);
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell n) {
    Cell result = d.shr(kSigned, a, n), one = d.constant(1);
    if (rounds)
      result = d.select(
          d.eq(n, d.constant(0)), result,
          d.add(result, d.bitAnd(d.shr(kSigned, a, d.sub(n, one)), one)));
    return checkShift(d, n, result);
  });
}

Kernel divideExtents(OpKind kind, const ScalarOp &op) {
  Toward toward = kind == OpKind::DivCeilShape ? Toward::Ceiling : Toward::Zero;
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    return d.poisonIf(
        d.either(isNegative(d, a), d.lt(kSigned, b, d.constant(1))),
        kind == OpKind::ModShape ? d.rem(kSigned, a, b)
                                 : quotient(d, kSigned, toward, a, b),
        Status::BadOperand);
  });
}

Kernel logarithm(const ScalarOp &op, bool roundsUp) {
  return kernelOf<Integers>(op, [=](const auto &d, Cell x) {
    Cell one = d.constant(1);
    Cell zeros = d.countLeadingZeros(roundsUp ? d.sub(x, one) : x);
    return d.poisonIf(d.lt(kSigned, x, one),
                      d.sub(d.constant(d.width() - !roundsUp), zeros),
                      Status::BadOperand);
  });
}

Kernel onIntegers(OpKind kind, const ScalarOp &op) {
  auto of = [&](auto rule) { return kernelOf<Integers>(op, rule); };
  Sign sign = signOf(*op.result);
  // A shape is never lowered to arithmetic that wraps.
  Status overflow = kind == OpKind::Add || kind == OpKind::Sub
                        ? Status::Wrapped
                        : Status::Overflow;
  switch (kind) {
  case OpKind::Add:
  case OpKind::AddShape:
    return of([=](const auto &d, Cell a, Cell b) {
      return d.poisonIf(d.addOverflows(sign, a, b), d.add(a, b), overflow);
    });
  case OpKind::Sub:
  case OpKind::SubShape:
    return of([=](const auto &d, Cell a, Cell b) {
      return d.poisonIf(d.subOverflows(sign, a, b), d.sub(a, b), overflow);
    });
  case OpKind::MulShape:
    return of([=](const auto &d, Cell a, Cell b) {
      return d.poisonIf(d.mulOverflows(sign, a, b), d.mul(a, b), overflow);
    });
  case OpKind::IntDiv:
    return of([=](const auto &d, Cell a, Cell b) {
      return d.poisonIf(d.eq(b, d.constant(0)),
                        d.poisonIf(quotientOverflows(d, sign, a, b),
                                   d.div(sign, a, b), overflow),
                        Status::BadOperand);
    });
  case OpKind::DivCeilShape:
  case OpKind::DivFloorShape:
  case OpKind::ModShape:
    return divideExtents(kind, op);
  case OpKind::Abs:
    return of([=](const auto &d, Cell x) {
      return sign == kUnsigned ? d.resize(sign, x)
                               : d.poisonIf(d.eq(x, d.lowest()), absolute(d, x),
                                            Status::Wrapped);
    });
  case OpKind::Maximum:
  case OpKind::MaxShape:
  case OpKind::Minimum:
  case OpKind::MinShape:
    return of([=, which = extremeFor(kind)](const auto &d, Cell a, Cell b) {
      return extreme(d, which, sign, a, b);
    });
  case OpKind::BitwiseAnd:
  case OpKind::LogicalAnd:
    return of([](const auto &d, Cell a, Cell b) { return d.bitAnd(a, b); });
  case OpKind::BitwiseOr:
  case OpKind::LogicalOr:
    return of([](const auto &d, Cell a, Cell b) { return d.bitOr(a, b); });
  case OpKind::BitwiseXor:
  case OpKind::LogicalXor:
    return of([](const auto &d, Cell a, Cell b) { return d.bitXor(a, b); });
  case OpKind::BitwiseNot:
  case OpKind::LogicalNot:
    return of(
        [](const auto &d, Cell x) { return d.bitXor(x, d.constant(-1)); });
  case OpKind::Clz:
    return of([](const auto &d, Cell x) { return d.countLeadingZeros(x); });
  case OpKind::LogicalLeftShift:
    return of([](const auto &d, Cell a, Cell n) {
      return checkShift(d, n, d.shl(a, n));
    });
  case OpKind::LogicalRightShift:
    return of([](const auto &d, Cell a, Cell n) {
      return checkShift(d, n, d.shr(kUnsigned, a, n));
    });
  case OpKind::ArithmeticRightShift:
    return shiftRight(op);
  case OpKind::Exp2Shape:
    return of([](const auto &d, Cell n) {
      return d.poisonIf(d.ge(kUnsigned, n, d.constant(63)),
                        d.shl(d.constant(1), n), Status::BadOperand);
    });
  case OpKind::Log2CeilShape:
  case OpKind::Log2FloorShape:
    return logarithm(op, kind == OpKind::Log2CeilShape);
  default:
    return {};
  }
}

} // namespace

bool takesShift(const Format &input, int64_t shift) {
  return shift == 0 ||
         (shift > 0 && shift < 64 && !input.isFloat() && input.width == 32);
}

Kernel tosaKernel(OpKind kind, const ScalarOp &op,
                  const TosaParameters &parameters) {
  const Format &result = *op.result;
  if (kind == OpKind::Cast)
    return convert(op);
  if (kind == OpKind::Equal || kind == OpKind::Greater ||
      kind == OpKind::GreaterEqual)
    return compare(kind, op);
  if (!takesShift(*op.operands[0], parameters.shift))
    return {};
  if (kind == OpKind::Mul && !result.isFloat())
    return multiply(op, parameters.shift);
  for (const Format *operand : op.operands)
    if (!operand->storesLike(result) ||
        operand->isUnsigned != result.isUnsigned)
      return {};
  if (result.isFloat())
    return onFloats(kind, op);
  return kind == OpKind::Negate
             ? negate(op, parameters.inputZero + parameters.outputZero)
             : onIntegers(kind, op);
}

} // namespace mlir::guard::eval
