// TOSA's elementwise ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Families.h"
#include "TosaKernels.h"

#include "mlir/IR/BuiltinAttributes.h"

#include <array>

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

bool power(Step &s) {
  return onFloats(s, 2) && mapBinary(s, [&](Cell a, Cell b) {
           bool isAllowed = std::isfinite(a.real) && std::isfinite(b.real) &&
                            (a.real > 0 || (a.real == 0 && b.real > 0));
           // TOSA leaves it open, but every GELU cubes negative numbers. Only
           // by way of a logarithm does that fail.
           if (std::isfinite(a.real) && a.real <= 0 && b.error == 0 &&
               (b.real > 0 || a.real < 0) && b.real == std::floor(b.real))
             return s.interpreter.options.takesOtherChoices && a.real < 0
                        ? Cell::ofReal(std::nan(""))
                        : powerOfReals(s.format(), a, b);
           if (kFollowsTosa1 && !isAllowed && a.error == 0)
             return Cell::lacking(Status::BadOperand);
           return kFollowsTosa1 && !isAllowed ? unstable()
                                              : powerOfReals(s.format(), a, b);
         });
}

bool arithmetic(Step &s) {
  TosaParameters parameters;
  if (s.kind == OpKind::Negate &&
      !s.readZeroPoints(parameters.inputZero, parameters.outputZero))
    return false;
  if (s.kind == OpKind::Mul) {
    Extents shifts;
    if (!s.read(viewMulShift(s.op), 1, shifts) ||
        !s.require(takesShift(s[0].format, shifts[0]), "has a bad shift"))
      return false;
    parameters.shift = shifts[0];
  }
  size_t count = countElementwiseOperands(s.op, s.kind);
  ScalarOp scalar{s.op, {}, &s.format(), 0, s.interpreter.options};
  for (size_t i = 0; i < count; ++i)
    scalar.operands.push_back(&s[i].format);
  Kernel kernel = tosaKernel(s.kind, scalar, parameters);
  if (!s.requireTypes(bool(kernel)) || !broadcastOperands(s, count) ||
      !s.addResult(s[0].shape))
    return false;
  for (auto [out, a, b] :
       llvm::zip(s.results[0].cells(), s[0].cells(), s[count - 1].cells()))
    out = kernel(std::array{a, b}.data());
  return s.kind != OpKind::IntDiv || noteFaults(s);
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
  handlers.add({OpKind::Abs,
                OpKind::Add,
                OpKind::ArithmeticRightShift,
                OpKind::BitwiseAnd,
                OpKind::BitwiseNot,
                OpKind::BitwiseOr,
                OpKind::BitwiseXor,
                OpKind::Cast,
                OpKind::Ceil,
                OpKind::Clz,
                OpKind::Equal,
                OpKind::Floor,
                OpKind::Greater,
                OpKind::GreaterEqual,
                OpKind::IntDiv,
                OpKind::LogicalAnd,
                OpKind::LogicalLeftShift,
                OpKind::LogicalNot,
                OpKind::LogicalOr,
                OpKind::LogicalRightShift,
                OpKind::LogicalXor,
                OpKind::Maximum,
                OpKind::Minimum,
                OpKind::Mul,
                OpKind::Negate,
                OpKind::Sub},
               arithmetic);
  handlers.add({OpKind::AddShape, OpKind::DivCeilShape, OpKind::DivFloorShape,
                OpKind::Exp2Shape, OpKind::Log2CeilShape,
                OpKind::Log2FloorShape, OpKind::MaxShape, OpKind::MinShape,
                OpKind::ModShape, OpKind::MulShape, OpKind::SubShape},
               arithmetic);
  handlers.add({OpKind::Clamp}, clamp);
  handlers.add({OpKind::Pow}, power);
  handlers.add({OpKind::Select}, select);
  handlers.add({OpKind::Table}, lookUp);
}

} // namespace mlir::guard::eval
