// TOSA's elementwise ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Families.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::guard::eval {

namespace {

/// Whether the first `count` operands hold what the result holds.
bool keepsType(Step &s, size_t count) {
  return s.requireTypes(
      llvm::all_of(ArrayRef(s.operands).take_front(count), [&](const Array &a) {
        return a.format.storesLike(s.format()) &&
               a.format.isUnsigned == s.format().isUnsigned;
      }));
}

bool onIntegers(Step &s, size_t count) {
  return keepsType(s, count) && s.requireTypes(!s.format().isFloat());
}

bool onFloats(Step &s, size_t count) {
  return keepsType(s, count) && s.requireTypes(s.format().isFloat());
}

bool approximated(Step &s) {
  Approximated function = *findApproximated(s.op->getName().stripDialect());
  // The specification asks of these only half the bits, times the operand.
  double slack = s.kind == OpKind::Sin || s.kind == OpKind::Cos
                     ? std::sqrt(2 * s.format().epsilon()) / (2 * kMargin)
                     : 0;
  return onFloats(s, 1) && mapUnary(s, [&](Cell x) {
           Cell y = function(s.format(), x);
           return y.isKnown() && slack > 0 && std::isfinite(x.real)
                      ? roundReal(s.format(), y.real,
                                  y.error + (slack * std::abs(x.real)))
                      : y;
         });
}

bool floorOrCeil(Step &s) {
  using Function = double (*)(double);
  Function function =
      s.kind == OpKind::Floor ? Function(std::floor) : Function(std::ceil);
  return onFloats(s, 1) &&
         mapUnary(s, [&](Cell x) { return stepFunction(function, x); });
}

bool absolute(Step &s) {
  const Format &format = s.format();
  return keepsType(s, 1) && mapUnary(s, [&](Cell x) {
           if (format.isFloat())
             return absoluteReal(x);
           WideInt value = format.valueOf(x);
           return format.exactlyOrWrapped(value < 0 ? -value : value);
         });
}

bool negate(Step &s) {
  const Format &format = s.format();
  int64_t inputZero = 0, outputZero = 0;
  return keepsType(s, 1) && s.readZeroPoints(inputZero, outputZero) &&
         mapUnary(s, [&](Cell x) {
           if (format.isFloat())
             return negateReal(x);
           WideInt value = inputZero - format.valueOf(x) + outputZero;
           return format.width < 32 ? format.saturate(value)
                                    : format.exactlyOrWrapped(value);
         });
}

bool invert(Step &s) {
  return onIntegers(s, 1) &&
         mapUnary(s, [&](Cell x) { return s.format().wrap(~x.integer); });
}

bool countLeadingZeros(Step &s) {
  const Format &format = s.format();
  return onIntegers(s, 1) && mapUnary(s, [&](Cell x) {
           return format.wrap(format.width -
                              llvm::bit_width(format.asUnsigned(x.integer)));
         });
}

std::optional<Cell> clampBound(const Format &format, Attribute bound) {
  if (auto real = dyn_cast<FloatAttr>(bound); real && format.isFloat())
    return convertReal(
        format,
        Cell::ofReal(std::isinf(real.getValueAsDouble()) || format.hasInfinity
                         ? real.getValueAsDouble()
                         : std::clamp(real.getValueAsDouble(), -format.largest,
                                      format.largest)));
  auto integer = dyn_cast<IntegerAttr>(bound);
  if (!integer || format.isFloat() || integer.getValue().getBitWidth() > 64)
    return std::nullopt;
  int64_t value = integer.getValue().getSExtValue();
  // A bound of a wider type may lie beyond the range of the elements.
  return integer.getValue().getBitWidth() == format.width
             ? format.wrap(value)
             : format.saturate(value);
}

bool clamp(Step &s) {
  const Format &format = s.format();
  ClampView view = viewClamp(s.op);
  std::optional<Cell> low = clampBound(format, view.min);
  std::optional<Cell> high = clampBound(format, view.max);
  if (!keepsType(s, 1) || !s.requireTypes(low && high) ||
      !s.require(format.isFloat()
                     ? low->real <= high->real
                     : format.valueOf(*low) <= format.valueOf(*high),
                 "has bad bounds"))
    return false;
  bool skipsNaN = ignoresNaN(s.op, s.kind);
  return mapUnary(s, [&](Cell x) {
    x = extremeOf(format, Extreme::Greatest, skipsNaN, x, *low);
    return extremeOf(format, Extreme::Least, skipsNaN, x, *high);
  });
}

bool addOrSubtract(Step &s) {
  const Format &format = s.format();
  bool adds = s.kind == OpKind::Add;
  return keepsType(s, 2) && mapBinary(s, [&](Cell a, Cell b) {
           if (format.isFloat())
             return addReals(format, a, adds ? b : negateReal(b));
           WideInt rhs = format.valueOf(b);
           return format.exactlyOrWrapped(format.valueOf(a) +
                                          (adds ? rhs : -rhs));
         });
}

bool multiply(Step &s) {
  const Format &format = s.format();
  Format input = s[0].format;
  Extents shifts;
  if (!s.read(viewMulShift(s.op), 1, shifts))
    return false;
  int64_t shift = shifts[0];
  if (!s.require(shift == 0 || (shift > 0 && shift < 64 && !input.isFloat() &&
                                input.width == 32),
                 "has a bad shift"))
    return false;
  if (format.isFloat())
    return onFloats(s, 2) && mapBinary(s, [&](Cell a, Cell b) {
             return multiplyReals(format, a, b);
           });
  return s.requireTypes(!input.isFloat() && input.storesLike(s[1].format) &&
                        input.width <= format.width) &&
         mapBinary(s, [&](Cell a, Cell b) {
           WideInt product = WideInt(a.integer) * b.integer;
           if (shift > 0) {
             Cell rounded =
                 Format().exactly(product + (WideInt(1) << (shift - 1)));
             return rounded.isKnown() ? format.exactly(rounded.integer >> shift)
                                      : rounded;
           }
           // Only a product of full width is specified to wrap.
           return format.width >= 32 ? format.wrap(product)
                                     : format.exactlyOrWrapped(product);
         });
}

bool divide(Step &s) {
  const Format &format = s.format();
  auto quotient = [&](Cell a, Cell b) {
    return b.integer == 0
               ? Cell::lacking(Status::BadOperand)
               : format.exactly(format.valueOf(a) / format.valueOf(b));
  };
  return onIntegers(s, 2) && mapBinary(s, quotient) && noteFaults(s);
}

bool power(Step &s) {
  return onFloats(s, 2) && mapBinary(s, [&](Cell a, Cell b) {
           bool isAllowed = std::isfinite(a.real) && std::isfinite(b.real) &&
                            (a.real > 0 || (a.real == 0 && b.real > 0));
           // TOSA leaves it open, but every GELU cubes negative numbers. Only
           // by way of a logarithm does that fail.
           if (std::isfinite(a.real) && a.real <= 0 && b.error == 0 &&
               b.real > 0 && b.real == std::floor(b.real))
             return s.interpreter.options.takesOtherChoices && a.real < 0
                        ? Cell::ofReal(std::nan(""))
                        : powerOfReals(s.format(), a, b);
           if (kFollowsTosa1 && !isAllowed && a.error == 0)
             return Cell::lacking(Status::BadOperand);
           return kFollowsTosa1 && !isAllowed ? unstable()
                                              : powerOfReals(s.format(), a, b);
         });
}

bool maximumOrMinimum(Step &s) {
  Extreme which =
      s.kind == OpKind::Maximum ? Extreme::Greatest : Extreme::Least;
  bool skipsNaN = ignoresNaN(s.op, s.kind);
  return keepsType(s, 2) && mapBinary(s, [&](Cell a, Cell b) {
           return extremeOf(s.format(), which, skipsNaN, a, b);
         });
}

bool shift(Step &s) {
  const Format &format = s.format();
  bool rounds =
      s.kind == OpKind::ArithmeticRightShift && viewRightShiftRounds(s.op);
  return onIntegers(s, 2) && mapBinary(s, [&](Cell a, Cell b) {
           int64_t amount = b.integer;
           if (amount < 0 || amount >= format.width)
             return Cell::lacking(Status::BadShift);
           if (s.kind == OpKind::LogicalLeftShift)
             return format.wrap(format.asUnsigned(a.integer) << amount);
           if (s.kind == OpKind::LogicalRightShift)
             return format.wrap(format.asUnsigned(a.integer) >> amount);
           int64_t value = format.asSigned(a.integer);
           int64_t carry =
               rounds && amount > 0 ? (value >> (amount - 1)) & 1 : 0;
           return format.wrap((value >> amount) + carry);
         });
}

template <typename Operator>
bool bitwise(Step &s) {
  return onIntegers(s, 2) && mapBinary(s, [&](Cell a, Cell b) {
           return s.format().wrap(Operator()(a.integer, b.integer));
         });
}

template <typename Operator>
bool compare(Step &s) {
  Format input = s[0].format;
  return s.requireTypes(input.storesLike(s[1].format) &&
                        s.format().width == 1) &&
         mapBinary(s, [&](Cell a, Cell b) {
           if (!input.isFloat())
             return Cell::ofInteger(
                 Operator()(input.valueOf(a), input.valueOf(b)));
           return areTooClose(a, b)
                      ? unstable()
                      : Cell::ofInteger(Operator()(a.real, b.real));
         });
}

bool select(Step &s) {
  if (!s.requireTypes(s[0].format.width == 1 &&
                      s[1].format.storesLike(s.format()) &&
                      s[2].format.storesLike(s.format())) ||
      !broadcastOperands(s, 3) || !s.addResult(s[0].shape))
    return false;
  Array onTrue = s[1].readAs(s.format());
  Array onFalse = s[2].readAs(s.format());
  for (auto [out, condition, a, b] :
       llvm::zip(s.results[0].cells(), s[0].cells(), onTrue.cells(),
                 onFalse.cells())) {
    out = condition.integer ? a : b;
    if (!condition.isKnown())
      out = Cell::lacking(condition.status);
  }
  return true;
}

bool lookUp(Step &s) {
  const Format &input = s[0].format;
  const Array &table = s[1];
  bool interpolates = input.width == 16;
  if (!s.requireTypes(!input.isFloat() && !input.isUnsigned &&
                      table.format.storesLike(input) && !s.format().isFloat() &&
                      (interpolates || input.width == 8) &&
                      s.format().width == (interpolates ? 32U : 8U)) ||
      !s.require(table.size() == (interpolates ? 513 : 256),
                 "has a table of the wrong length"))
    return false;
  return mapUnary(s, [&](Cell x) {
    if (!interpolates)
      return table[x.integer + 128];
    int64_t position = x.integer + 32768;
    Cell base = table[position >> 7];
    Cell next = table[(position >> 7) + 1];
    if (!base.isKnown() || !next.isKnown())
      return Cell::lacking(std::max(base.status, next.status));
    int64_t slope = next.integer - base.integer;
    if (!llvm::isInt<16>(slope))
      return Cell::lacking(Status::Overflow);
    return s.format().wrap((base.integer * 128) + (slope * (position & 127)));
  });
}

} // namespace

void addElementwiseOps(Handlers &handlers) {
  handlers.add({OpKind::Cos, OpKind::Erf, OpKind::Exp, OpKind::Log,
                OpKind::Reciprocal, OpKind::Rsqrt, OpKind::Sigmoid, OpKind::Sin,
                OpKind::Tanh},
               approximated);
  handlers.add({OpKind::Ceil, OpKind::Floor}, floorOrCeil);
  handlers.add({OpKind::Abs}, absolute);
  handlers.add({OpKind::Negate}, negate);
  handlers.add({OpKind::BitwiseNot, OpKind::LogicalNot}, invert);
  handlers.add({OpKind::Clz}, countLeadingZeros);
  handlers.add({OpKind::Clamp}, clamp);
  handlers.add({OpKind::Add, OpKind::Sub}, addOrSubtract);
  handlers.add({OpKind::Mul}, multiply);
  handlers.add({OpKind::IntDiv}, divide);
  handlers.add({OpKind::Pow}, power);
  handlers.add({OpKind::Maximum, OpKind::Minimum}, maximumOrMinimum);
  handlers.add({OpKind::ArithmeticRightShift, OpKind::LogicalLeftShift,
                OpKind::LogicalRightShift},
               shift);
  handlers.add({OpKind::BitwiseAnd, OpKind::LogicalAnd},
               bitwise<std::bit_and<>>);
  handlers.add({OpKind::BitwiseOr, OpKind::LogicalOr}, bitwise<std::bit_or<>>);
  handlers.add({OpKind::BitwiseXor, OpKind::LogicalXor},
               bitwise<std::bit_xor<>>);
  handlers.add({OpKind::Equal}, compare<std::equal_to<>>);
  handlers.add({OpKind::Greater}, compare<std::greater<>>);
  handlers.add({OpKind::GreaterEqual}, compare<std::greater_equal<>>);
  handlers.add({OpKind::Select}, select);
  handlers.add({OpKind::Table}, lookUp);
}

} // namespace mlir::guard::eval
