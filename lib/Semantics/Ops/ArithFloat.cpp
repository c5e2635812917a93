// The float ops of the arith and math dialects, and their twins in the LLVM
// dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Algebra.h"
#include "Semantics/OpFlags.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <array>
#include <cmath>

namespace mlir::guard::eval {

namespace {

using llvm::RoundingMode;
constexpr RoundingMode kNearest = RoundingMode::NearestTiesToEven;

/// Adds what `nnan`, `ninf` and `nsz` say, which is the same for every op.
Kernel withSpecialValues(const ScalarOp &op, Kernel strict) {
  FastMath flags = fastMathOf(op.op);
  if (!flags.nnan && !flags.ninf && !flags.nsz)
    return strict;
  auto isFloat = llvm::map_to_vector<3>(
      op.operands, [](const Format *format) { return format->isFloat(); });
  bool givesFloat = op.result->isFloat();
  return kernelOf<Floats>(op, [=](const auto &d, const Cell *x) {
    Cell isRuledOut = d.truth(false);
    auto admit = [&](Cell value) {
      if (flags.nnan)
        isRuledOut = d.either(isRuledOut, d.isNaN(value));
      if (flags.ninf)
        isRuledOut = d.either(isRuledOut, d.isInfinite(value));
      return flags.nsz && givesFloat
                 ? d.select(d.isZero(value), d.anyOf(value, d.neg(value)),
                            value)
                 : value;
    };
    std::array<Cell, 3> operands;
    for (size_t i = 0; i < isFloat.size(); ++i)
      operands[i] = isFloat[i] ? admit(x[i]) : x[i];
    Cell result = strict(operands.data());
    if (givesFloat)
      result = admit(result);
    return d.poisonIf(isRuledOut, result);
  });
}

template <typename Rule>
Kernel onFloats(const ScalarOp &op, const Rule &rule) {
  return withSpecialValues(op, kernelOf<Floats>(op, rule));
}

/// For a function that `afn` lets be approximated.
template <typename Rule>
Kernel onFunction(const ScalarOp &op, const Rule &rule) {
  if (!fastMathOf(op.op).afn)
    return onFloats(op, rule);
  return onFloats(
      op, [close = kernelOf<Floats>(op, rule)](const auto &d, const Cell *x) {
        return d.roughly(close(x));
      });
}

template <bool Subtracts>
Kernel add(const ScalarOp &op) {
  bool regroups = fastMathOf(op.op).reassoc;
  return onFloats(op, [=](const auto &d, Cell a, Cell b) {
    Cell sum = d.add(a, Subtracts ? d.neg(b) : b);
    return regroups ? d.regroupedSum(sum, a, b) : sum;
  });
}

Kernel multiply(const ScalarOp &op) {
  bool regroups = fastMathOf(op.op).reassoc;
  return onFloats(op, [=](const auto &d, Cell a, Cell b) {
    return regroups ? d.regroupedProduct(d.mul(a, b), a, b) : d.mul(a, b);
  });
}

Kernel divide(const ScalarOp &op) {
  FastMath flags = fastMathOf(op.op);
  return onFloats(op, [=](const auto &d, Cell a, Cell b) {
    Cell result = d.div(a, b);
    if (flags.arcp)
      result = d.anyOf(result, d.mul(a, d.div(d.constant(1), b)));
    return flags.reassoc ? d.regroupedProduct(result, a, b) : result;
  });
}

Kernel remainder(const ScalarOp &op) {
  return onFloats(op,
                  [](const auto &d, Cell a, Cell b) { return d.rem(a, b); });
}

template <bool MustFuse>
Kernel multiplyAdd(const ScalarOp &op) {
  bool maySplit = !MustFuse || fastMathOf(op.op).reassoc;
  return onFloats(op, [=](const auto &d, Cell a, Cell b, Cell c) {
    return maySplit ? d.anyOf(d.fma(a, b, c), d.add(d.mul(a, b), c))
                    : d.fma(a, b, c);
  });
}

template <Extreme Which, bool IgnoresNaN>
Kernel pick(const ScalarOp &op) {
  return onFloats(op, [](const auto &d, Cell a, Cell b) {
    Cell result = d.extreme(Which, IgnoresNaN, a, b);
    // These may give either of two zeros.
    return IgnoresNaN ? d.select(d.both(d.isZero(a), d.isZero(b)),
                                 d.anyOf(result, d.anyOf(a, b)), result)
                      : result;
  });
}

/// The formula in the op's description swaps the bounds, and so gives the upper
/// one for every value. This follows the names of the operands.
Kernel clamp(const ScalarOp &op) {
  return onFloats(op, [](const auto &d, Cell x, Cell low, Cell high) {
    return d.poisonIf(d.compare(kGreater, low, high),
                      d.extreme(Extreme::Greatest, false, low,
                                d.extreme(Extreme::Least, false, x, high)));
  });
}

Kernel negate(const ScalarOp &op) {
  return onFloats(op, [](const auto &d, Cell x) { return d.neg(x); });
}

Kernel magnitude(const ScalarOp &op) {
  return onFloats(op, [](const auto &d, Cell x) { return d.abs(x); });
}

Kernel copySign(const ScalarOp &op) {
  return onFloats(
      op, [](const auto &d, Cell a, Cell b) { return d.copySign(a, b); });
}

template <double (*Round)(double)>
Kernel toWhole(const ScalarOp &op) {
  return onFloats(op, [](const auto &d, Cell x) { return d.step(Round, x); });
}

Kernel functionNamed(const ScalarOp &op, StringRef name) {
  return onFunction(
      op, [function = *findApproximated(name)](const auto &d, Cell x) {
        return d.apply(function, x);
      });
}

Kernel function(const ScalarOp &op) {
  return functionNamed(op, op.op->getName().getStringRef().rsplit('.').second);
}

Kernel sineAndCosine(const ScalarOp &op) {
  return functionNamed(op, op.resultNumber == 0 ? "sin" : "cos");
}

Kernel arcTangent(const ScalarOp &op) {
  return onFunction(
      op, [](const auto &d, Cell y, Cell x) { return d.atan2(y, x); });
}

Kernel power(const ScalarOp &op) {
  return onFunction(op,
                    [](const auto &d, Cell a, Cell b) { return d.pow(a, b); });
}

Kernel integerPower(const ScalarOp &op) {
  // The one bit of an i1 is its sign.
  if (op.operands[1]->isUnsigned)
    return {};
  return onFunction(op,
                    [](const auto &d, Cell a, Cell n) { return d.powi(a, n); });
}

Kernel compare(const ScalarOp &op) {
  // false, oeq, ogt, oge, olt, ole, one, ord; then ueq to une, uno and true.
  constexpr unsigned kOrdered = kLess | kEqual | kGreater;
  constexpr std::array<unsigned, 8> kOrders = {
      0,     kEqual,         kGreater,         kGreater | kEqual,
      kLess, kLess | kEqual, kLess | kGreater, kOrdered};
  unsigned predicate = predicateOf(op.op);
  unsigned relations = kUnordered;
  if (predicate < 8)
    relations = kOrders[predicate];
  else if (predicate != 14)
    relations |= kOrders[std::min(predicate, 14U) - 7];
  // No rounding error can tell a value from itself.
  if (op.op->getOperand(0) == op.op->getOperand(1))
    relations = (relations & kUnordered) | (relations & kEqual ? kOrdered : 0);
  return onFloats(op, [=](const auto &d, Cell a, Cell b) {
    return d.compare(relations, a, b);
  });
}

/// Whether a value is in one of these classes, each of which has both signs.
Kernel testClasses(const ScalarOp &op, uint64_t classes) {
  double least = std::ldexp(1.0, op.operands[0]->minExponent);
  return onFloats(op, [=](const auto &d, Cell x) {
    auto has = [&](llvm::FPClassTest one) { return (classes & one) != 0; };
    Cell result = d.truth(has(llvm::fcNormal));
    // A bound between two classes that count alike is never too close.
    if (has(llvm::fcSubnormal) != has(llvm::fcNormal))
      result = d.differ(result, d.compare(kLess, d.abs(x), d.constant(least)));
    if (has(llvm::fcZero) != has(llvm::fcSubnormal))
      result = d.differ(result, d.compare(kEqual, x, d.constant(0)));
    result = d.select(d.isInfinite(x), d.truth(has(llvm::fcInf)), result);
    return d.select(d.isNaN(x), d.truth(has(llvm::fcNan)), result);
  });
}

template <llvm::FPClassTest Classes>
Kernel isIn(const ScalarOp &op) {
  return testClasses(op, Classes);
}

Kernel isInGivenClasses(const ScalarOp &op) {
  auto bits = op.op->getAttrOfType<IntegerAttr>("bit");
  if (!bits)
    return {};
  uint64_t classes = bits.getValue().getLimitedValue();
  for (uint64_t pair : {llvm::fcNan, llvm::fcInf, llvm::fcNormal,
                        llvm::fcSubnormal, llvm::fcZero})
    if ((classes & pair) != 0 && (classes & pair) != pair)
      return {};
  return testClasses(op, classes);
}

RoundingMode roundingModeOf(Operation *op) {
  constexpr std::array kModes = {
      kNearest, RoundingMode::TowardNegative, RoundingMode::TowardPositive,
      RoundingMode::TowardZero, RoundingMode::NearestTiesToAway};
  auto mode = dyn_cast_or_null<IntegerAttr>(
      op->getInherentAttr("roundingmode").value_or(nullptr));
  return mode ? kModes[mode.getValue().getLimitedValue(kModes.size() - 1)]
              : kNearest;
}

Kernel convert(const ScalarOp &op) {
  RoundingMode mode = roundingModeOf(op.op);
  bool maySkip = fastMathOf(op.op).contract;
  return onFloats(op, [=](const auto &d, Cell x) {
    return maySkip ? d.anyOf(d.convert(mode, x), x) : d.convert(mode, x);
  });
}

/// The arithmetic is that of the wider side, and a scale counts only by its
/// exponent. How that is rounded is open.
template <bool Extends>
Kernel convertScaled(const ScalarOp &op) {
  Format wide = Extends ? *op.result : *op.operands[0];
  // That is f8E8M0FNU, which not every release has.
  Format exponent = wide;
  exponent.precision = 1;
  exponent.minExponent = -127;
  exponent.largest = 0x1p127;
  exponent.unitRoundoff = 0.5;
  exponent.width = 8;
  exponent.hasInfinity = exponent.showsOverflow = false;
  bool isExponent = op.operands[1]->precision == 1;
  RoundingMode mode = roundingModeOf(op.op);
  return onFloats(op, [=](const auto &d, Cell x, Cell scale) {
    auto inWide = d.roundingTo(wide);
    if (!isExponent)
      scale = d.roundingTo(exponent).convert(kNearest, scale);
    scale = inWide.convert(kNearest, scale);
    return Extends ? d.mul(d.convert(kNearest, x), scale)
                   : d.convert(mode, inWide.div(x, scale));
  });
}

template <Sign Reading>
Kernel fromInteger(const ScalarOp &op) {
  Kernel converted = onFloats(
      op, [](const auto &d, Cell x) { return d.fromInteger(Reading, x); });
  if (!hasFlag(op.op, "nonNeg"))
    return converted;
  return kernelOf<Integers>(op, [=](const auto &d, const Cell *x) {
    return d.poisonIf(isNegative(d, x[0]), converted(x));
  });
}

template <Sign Reading>
Kernel toInteger(const ScalarOp &op) {
  return onFloats(
      op, [](const auto &d, Cell x) { return d.toInteger(Reading, x); });
}

Kernel bitcast(const ScalarOp &op) {
  // LLVM's can also regroup the bits of a vector.
  if (op.operands[0]->width != op.result->width ||
      isa<ShapedType>(op.op->getOperand(0).getType()) !=
          isa<ShapedType>(op.op->getResult(0).getType()))
    return {};
  return kernelOf<Floats>(op,
                          [](const auto &d, Cell x) { return d.bitcast(x); });
}

} // namespace

void addArithFloatOps(Handlers &handlers) {
  handlers.add({"arith.addf", "llvm.fadd"}, add<false>);
  handlers.add({"arith.subf", "llvm.fsub"}, add<true>);
  handlers.add({"arith.mulf", "llvm.fmul"}, multiply);
  handlers.add({"arith.divf", "llvm.fdiv"}, divide);
  handlers.add({"arith.remf", "llvm.frem"}, remainder);
  handlers.add({"math.fma", "vector.fma", "llvm.intr.fma"}, multiplyAdd<true>);
  handlers.add({"llvm.intr.fmuladd"}, multiplyAdd<false>);
  handlers.add({"arith.maximumf", "llvm.intr.maximum"},
               pick<Extreme::Greatest, false>);
  handlers.add({"arith.maxnumf", "llvm.intr.maxnum"},
               pick<Extreme::Greatest, true>);
  handlers.add({"arith.minimumf", "llvm.intr.minimum"},
               pick<Extreme::Least, false>);
  handlers.add({"arith.minnumf", "llvm.intr.minnum"},
               pick<Extreme::Least, true>);
  handlers.add({"math.clampf"}, clamp);
  handlers.add({"arith.negf", "llvm.fneg"}, negate);
  handlers.add({"math.absf", "llvm.intr.fabs"}, magnitude);
  handlers.add({"math.copysign", "llvm.intr.copysign"}, copySign);
  handlers.add({"math.floor", "llvm.intr.floor"}, toWhole<::floor>);
  handlers.add({"math.ceil", "llvm.intr.ceil"}, toWhole<::ceil>);
  handlers.add({"math.trunc", "llvm.intr.trunc"}, toWhole<::trunc>);
  handlers.add({"math.round", "llvm.intr.round"}, toWhole<::round>);
  handlers.add({"math.roundeven", "llvm.intr.roundeven", "llvm.intr.rint",
                "llvm.intr.nearbyint"},
               toWhole<::nearbyint>);
  handlers.add({"math.acos",  "math.acosh", "math.asin",  "math.asinh",
                "math.atan",  "math.atanh", "math.cbrt",  "math.cos",
                "math.cosh",  "math.erf",   "math.erfc",  "math.exp",
                "math.exp2",  "math.expm1", "math.log",   "math.log10",
                "math.log1p", "math.log2",  "math.rsqrt", "math.sin",
                "math.sinh",  "math.sqrt",  "math.tan",   "math.tanh"},
               function);
  handlers.add({"llvm.intr.acos", "llvm.intr.asin", "llvm.intr.atan",
                "llvm.intr.cos", "llvm.intr.cosh", "llvm.intr.exp",
                "llvm.intr.exp2", "llvm.intr.log", "llvm.intr.log10",
                "llvm.intr.log2", "llvm.intr.sin", "llvm.intr.sinh",
                "llvm.intr.sqrt", "llvm.intr.tan", "llvm.intr.tanh"},
               function);
  handlers.add({"math.sincos"}, sineAndCosine);
  handlers.add({"math.atan2", "llvm.intr.atan2"}, arcTangent);
  handlers.add({"math.powf", "llvm.intr.pow"}, power);
  handlers.add({"math.fpowi", "llvm.intr.powi"}, integerPower);
  handlers.add({"arith.cmpf", "llvm.fcmp"}, compare);
  handlers.add({"math.isnan"}, isIn<llvm::fcNan>);
  handlers.add({"math.isinf"}, isIn<llvm::fcInf>);
  handlers.add({"math.isfinite"}, isIn<llvm::fcFinite>);
  handlers.add({"math.isnormal"}, isIn<llvm::fcNormal>);
  handlers.add({"llvm.intr.is.fpclass"}, isInGivenClasses);
  handlers.add({"arith.extf", "arith.truncf", "llvm.fpext", "llvm.fptrunc"},
               convert);
  handlers.add({"arith.scaling_extf"}, convertScaled<true>);
  handlers.add({"arith.scaling_truncf"}, convertScaled<false>);
  handlers.add({"arith.sitofp", "llvm.sitofp"}, fromInteger<Sign::Signed>);
  handlers.add({"arith.uitofp", "llvm.uitofp"}, fromInteger<Sign::Unsigned>);
  handlers.add({"arith.fptosi", "llvm.fptosi"}, toInteger<Sign::Signed>);
  handlers.add({"arith.fptoui", "llvm.fptoui"}, toInteger<Sign::Unsigned>);
  handlers.add({"arith.bitcast", "tensor.bitcast", "llvm.bitcast"}, bitcast);
}

} // namespace mlir::guard::eval
