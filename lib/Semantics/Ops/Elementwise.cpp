// TOSA's elementwise ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Families.h"
#include "Semantics/Algebra.h"
#include "TosaKernels.h"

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

bool onFloats(Step &s, size_t count) {
  return keepsType(s, count) && s.requireTypes(s.format().isFloat());
}

bool approximated(Step &s) {
  Approximated function = *findApproximated(s.op->getName().stripDialect());
  function.isCoarse = s.kind == OpKind::Sin || s.kind == OpKind::Cos;
  return onFloats(s, 1) && mapFunction(s, function);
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
  ScalarOp scalar = scalarOpOf(s, 1);
  scalar.operands.append(2, &format);
  auto ofFloats = [skipsNaN = ignoresNaN(s.op, s.kind)](const auto &d, Cell x,
                                                        Cell least, Cell most) {
    return d.extreme(Extreme::Least, skipsNaN,
                     d.extreme(Extreme::Greatest, skipsNaN, x, least), most);
  };
  auto ofIntegers = [sign = signOf(format)](const auto &d, Cell x, Cell least,
                                            Cell most) {
    return extreme(d, Extreme::Least, sign,
                   extreme(d, Extreme::Greatest, sign, x, least), most);
  };
  return mapKernel(s,
                   format.isFloat() ? kernelOf<Floats>(scalar, ofFloats)
                                    : kernelOf<Integers>(scalar, ofIntegers),
                   1, {*low, *high});
}

Cell powerOf(const Step &s, Cell a, Cell b) {
  if (!a.isKnown() || !b.isKnown())
    return Cell::lacking(std::max(a.status, b.status));
  bool isAllowed = std::isfinite(a.real) && std::isfinite(b.real) &&
                   (a.real > 0 || (a.real == 0 && b.real > 0));
  // TOSA leaves it open, but every GELU cubes negative numbers. Only by way of
  // a logarithm does that fail.
  if (std::isfinite(a.real) && a.real <= 0 && b.error == 0 &&
      (b.real > 0 || a.real < 0) && b.real == std::floor(b.real))
    return s.interpreter.options.takesOtherChoices && a.real < 0
               ? Cell::ofReal(std::nan(""))
               : powerOfReals(s.format(), a, b);
  if (kFollowsTosa1 && !isAllowed)
    return a.error == 0 ? Cell::lacking(Status::BadOperand) : unstable();
  return powerOfReals(s.format(), a, b);
}

bool power(Step &s) {
  return onFloats(s, 2) &&
         mapKernel(
             s,
             [&](const Cell *x) {
               if (!x[0].isSymbolic() && !x[1].isSymbolic())
                 return powerOf(s, x[0], x[1]);
               // Wherever it is defined, it is C's.
               TermFloats d(scalarOpOf(s, 2));
               Cell a = s.path()->lift(x[0], s.format()),
                    b = s.path()->lift(x[1], s.format());
               return d.poisonIf(d.test("no power", {a, b}), d.pow(a, b));
             },
             2);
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
  return mapKernel(s, tosaKernel(s.kind, scalarOpOf(s, count), parameters),
                   count) &&
         (s.kind != OpKind::IntDiv || noteFaults(s));
}

bool select(Step &s) {
  if (!s.requireTypes(s[0].format.width == 1 &&
                      s[1].format.storesLike(s.format()) &&
                      s[2].format.storesLike(s.format())))
    return false;
  for (size_t choice : {1, 2})
    s.operands[choice] = s[choice].readAs(s.format());
  return mapKernel(s, findKernelMaker("arith.select")(scalarOpOf(s, 3)), 3);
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
  if (s.holdsTerms(table))
    return runUninterpreted(s);
  auto rule = [&](const auto &d, Cell x) {
    auto w = d.wide();
    Cell position =
        w.sub(d.widen(Sign::Signed, x), d.widen(Sign::Signed, d.lowest()));
    if (!interpolates)
      return d.pick(table, position);
    Cell index = w.shr(Sign::Unsigned, position, w.constant(7));
    Cell base = d.widen(Sign::Signed, d.pick(table, index));
    Cell slope =
        w.sub(d.widen(Sign::Signed, d.pick(table, w.add(index, w.constant(1)))),
              base);
    Cell sum = w.add(w.mul(base, w.constant(128)),
                     w.mul(slope, w.bitAnd(position, w.constant(127))));
    return w.poisonIf(exceeds(w, slope, 16), w.resize(Sign::Signed, sum),
                      Status::Overflow);
  };
  return mapKernel(s, kernelOf<Integers>(scalarOpOf(s, 1), rule), 1);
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
