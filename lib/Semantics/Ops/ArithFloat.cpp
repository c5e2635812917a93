// The float ops of the arith and math dialects.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::guard::eval {

namespace {

/// With fast-math flags, an op may do anything with infinities and NaN.
bool applyFastMath(Step &s) {
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(s.op);
  arith::FastMathFlagsAttr flags =
      flagged ? flagged.getFastMathFlagsAttr() : nullptr;
  if (!flags || flags.getValue() == arith::FastMathFlags::none)
    return true;
  const Array &result = s.results[0];
  for (int64_t i = 0, e = result.size(); i < e; ++i) {
    auto isSpecial = [&](const Array &array) {
      return array.format.isFloat() && !std::isfinite(array[i].real);
    };
    if (result[i].isKnown() &&
        (isSpecial(result) || llvm::any_of(s.operands, isSpecial)))
      result[i] = unstable();
  }
  return true;
}

template <Cell (*Apply)(const Format &, Cell, Cell)>
bool binary(Step &s) {
  return mapBinary(s,
                   [&](Cell a, Cell b) { return Apply(s.format(), a, b); }) &&
         applyFastMath(s);
}

template <Cell (*Apply)(Cell)>
bool unary(Step &s) {
  return mapUnary(s, Apply) && applyFastMath(s);
}

Cell subtract(const Format &format, Cell a, Cell b) {
  return addReals(format, a, negateReal(b));
}

template <Extreme Which, bool IgnoresNaN>
Cell extreme(const Format &, Cell a, Cell b) {
  return extremeOfReals(Which, IgnoresNaN, a, b);
}

Cell remainder(const Format &format, Cell a, Cell b) {
  return a.error > 0 || b.error > 0
             ? unstable()
             : roundReal(format, std::fmod(a.real, b.real), 0);
}

bool hasUnsureSign(Cell x) { return !(std::abs(x.real) > marginOf(x)); }

Cell copySign(const Format &, Cell a, Cell b) {
  a.real = std::copysign(a.real, b.real);
  return hasUnsureSign(b) ? unstable() : a;
}

Cell arcTangent(const Format &format, Cell y, Cell x) {
  if (hasUnsureSign(y))
    return unstable();
  return roundReal(format, std::atan2(y.real, x.real),
                   (2 * (y.error + x.error) / std::hypot(y.real, x.real)) +
                       (8 * format.epsilon()));
}

Cell integerPower(const Format &format, Cell base, Cell exponent) {
  auto times = static_cast<double>(exponent.integer);
  Cell power = powerOfReals(format, base, Cell::ofReal(times));
  // It may be computed by repeated multiplication.
  return power.isKnown() ? roundReal(format, power.real,
                                     power.error + std::abs(times * power.real *
                                                            format.epsilon()))
                         : power;
}

bool fusedMultiplyAdd(Step &s) {
  const Format &format = s.format();
  if (!broadcastOperands(s, 3) || !s.addResult(s[0].shape))
    return false;
  for (auto [out, a, b, c] : llvm::zip(s.results[0].cells(), s[0].cells(),
                                       s[1].cells(), s[2].cells())) {
    out = Cell::lacking(std::max({a.status, b.status, c.status}));
    if (out.isKnown())
      out = multiplyReals(format, a, b);
    if (out.isKnown())
      out = addReals(format, out, c);
  }
  return applyFastMath(s);
}

bool approximated(Step &s) {
  Approximated function = *findApproximated(s.op->getName().stripDialect());
  return mapUnary(s, [&](Cell x) { return function(s.format(), x); }) &&
         applyFastMath(s);
}

Cell roundDown(Cell x) { return stepFunction(std::floor, x); }
Cell roundUp(Cell x) { return stepFunction(std::ceil, x); }
Cell roundToZero(Cell x) { return stepFunction(std::trunc, x); }
Cell roundHalfAway(Cell x) { return stepFunction(std::round, x); }
Cell roundHalfEven(Cell x) { return stepFunction(std::nearbyint, x); }

bool holds(arith::CmpFPredicate predicate, double a, double b) {
  using Predicate = arith::CmpFPredicate;
  bool isUnordered = std::isunordered(a, b);
  switch (predicate) {
  case Predicate::OEQ:
    return a == b;
  case Predicate::OGT:
    return a > b;
  case Predicate::OGE:
    return a >= b;
  case Predicate::OLT:
    return a < b;
  case Predicate::OLE:
    return a <= b;
  case Predicate::ONE:
    return !isUnordered && a != b;
  case Predicate::ORD:
    return !isUnordered;
  case Predicate::UEQ:
    return isUnordered || a == b;
  case Predicate::UGT:
    return isUnordered || a > b;
  case Predicate::UGE:
    return isUnordered || a >= b;
  case Predicate::ULT:
    return isUnordered || a < b;
  case Predicate::ULE:
    return isUnordered || a <= b;
  case Predicate::UNE:
    return a != b;
  case Predicate::UNO:
    return isUnordered;
  default:
    return predicate == Predicate::AlwaysTrue;
  }
}

bool compare(Step &s) {
  arith::CmpFPredicate predicate = cast<arith::CmpFOp>(s.op).getPredicate();
  // Comparing a value with itself tests for NaN.
  bool testsOrder = s.op->getOperand(0) != s.op->getOperand(1) &&
                    predicate != arith::CmpFPredicate::ORD &&
                    predicate != arith::CmpFPredicate::UNO;
  auto test = [&](Cell a, Cell b) {
    return testsOrder && areTooClose(a, b)
               ? unstable()
               : Cell::ofInteger(holds(predicate, a.real, b.real));
  };
  return mapBinary(s, test) && applyFastMath(s);
}

bool convert(Step &s) {
  auto truncation = dyn_cast<arith::TruncFOp>(s.op);
  return s.requireTypes(!truncation || !truncation.getRoundingmodeAttr()) &&
         mapUnary(s, [&](Cell x) { return convertReal(s.format(), x); }) &&
         applyFastMath(s);
}

template <bool IsUnsigned>
bool fromInteger(Step &s) {
  const Format &input = s[0].format;
  return mapUnary(s, [&](Cell x) {
    return integerToReal(s.format(), IsUnsigned
                                         ? WideInt(input.asUnsigned(x.integer))
                                         : WideInt(input.asSigned(x.integer)));
  });
}

template <bool IsUnsigned>
bool toInteger(Step &s) {
  Format range = s.format();
  range.isUnsigned = IsUnsigned;
  return mapUnary(s, [&](Cell x) {
    Cell whole = roundToZero(x);
    if (!whole.isKnown())
      return whole;
    if (!(std::abs(whole.real) < 0x1p65))
      return Cell::lacking(Status::Overflow);
    Cell result = range.exactly(static_cast<WideInt>(whole.real));
    return result.isKnown() ? s.format().wrap(result.integer) : result;
  });
}

bool bitcast(Step &s) {
  const Format &input = s[0].format;
  return mapUnary(s, [&](Cell x) {
    // Neither the sign of a zero nor the bits of a NaN are kept track of.
    if (input.isFloat() && (x.error > 0 || hasUnsureSign(x)))
      return unstable();
    return s.format().fromBits(input.toBits(x));
  });
}

} // namespace

void addArithFloatOps(Handlers &handlers) {
  handlers.add({"arith.addf"}, binary<addReals>);
  handlers.add({"arith.subf"}, binary<subtract>);
  handlers.add({"arith.mulf"}, binary<multiplyReals>);
  handlers.add({"arith.divf"}, binary<divideReals>);
  handlers.add({"arith.remf"}, binary<remainder>);
  handlers.add({"arith.maximumf"}, binary<extreme<Extreme::Greatest, false>>);
  handlers.add({"arith.maxnumf"}, binary<extreme<Extreme::Greatest, true>>);
  handlers.add({"arith.minimumf"}, binary<extreme<Extreme::Least, false>>);
  handlers.add({"arith.minnumf"}, binary<extreme<Extreme::Least, true>>);
  handlers.add({"arith.negf"}, unary<negateReal>);
  handlers.add({"arith.cmpf"}, compare);
  handlers.add({"arith.extf", "arith.truncf"}, convert);
  handlers.add({"arith.sitofp"}, fromInteger<false>);
  handlers.add({"arith.uitofp"}, fromInteger<true>);
  handlers.add({"arith.fptosi"}, toInteger<false>);
  handlers.add({"arith.fptoui"}, toInteger<true>);
  handlers.add({"arith.bitcast", "tensor.bitcast"}, bitcast);
  handlers.add({"math.absf"}, unary<absoluteReal>);
  handlers.add({"math.floor"}, unary<roundDown>);
  handlers.add({"math.ceil"}, unary<roundUp>);
  handlers.add({"math.trunc"}, unary<roundToZero>);
  handlers.add({"math.round"}, unary<roundHalfAway>);
  handlers.add({"math.roundeven"}, unary<roundHalfEven>);
  handlers.add({"math.copysign"}, binary<copySign>);
  handlers.add({"math.atan2"}, binary<arcTangent>);
  handlers.add({"math.powf"}, binary<powerOfReals>);
  handlers.add({"math.fpowi"}, binary<integerPower>);
  handlers.add({"math.fma", "vector.fma"}, fusedMultiplyAdd);
  handlers.add({"math.acos",  "math.acosh", "math.asin",  "math.asinh",
                "math.atan",  "math.atanh", "math.cbrt",  "math.cos",
                "math.cosh",  "math.erf",   "math.erfc",  "math.exp",
                "math.exp2",  "math.expm1", "math.log",   "math.log10",
                "math.log1p", "math.log2",  "math.rsqrt", "math.sin",
                "math.sinh",  "math.sqrt",  "math.tan",   "math.tanh"},
               approximated);
}

} // namespace mlir::guard::eval
