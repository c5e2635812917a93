// The complex dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Algebra.h"
#include "Semantics/OpFlags.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

#include <array>
#include <cmath>
#include <complex>

namespace mlir::guard::eval {

namespace {

using Number = std::complex<double>;

struct Parts {
  Cell re, im;

  Status status() const { return std::max(re.status, im.status); }
  Number number() const { return {re.real, im.real}; }
};

Parts partsOf(Step &s, size_t operand) {
  auto [re, im] = s.interpreter.partsOf(s[operand][0]);
  return {re, im};
}

bool addParts(Step &s, Cell re, Cell im) {
  return s.addScalar(s.interpreter.complexOf(re, im));
}

const Format &partFormatOf(Step &s, Value complex) {
  return *s.interpreter.formatOf(
      cast<ComplexType>(complex.getType()).getElementType());
}

/// The kernel of an arith op on the parts of the first operand, with this op's
/// flags.
Kernel onParts(Step &s, StringRef name, size_t count) {
  const Format &part = partFormatOf(s, s.op->getOperand(0));
  return findKernelMaker(name)({s.op,
                                SmallVector<const Format *, 3>(count, &part),
                                &part, 0, s.interpreter.options});
}

Cell call(const Kernel &kernel, Cell a, Cell b = {}) {
  return kernel(std::array{a, b}.data());
}

bool create(Step &s) { return addParts(s, s[0][0], s[1][0]); }
bool realPart(Step &s) { return s.addScalar(partsOf(s, 0).re); }
bool imaginaryPart(Step &s) { return s.addScalar(partsOf(s, 0).im); }

bool constant(Step &s) {
  auto value = s.op->getAttrOfType<ArrayAttr>("value");
  Format part = s.format().partFormat();
  Array re = Array::make(part, {}), im = Array::make(part, {});
  return s.requireTypes(value && value.size() == 2 &&
                        readPayload(value[0], 0, re) &&
                        readPayload(value[1], 0, im)) &&
         addParts(s, re[0], im[0]);
}

template <bool Subtracts>
bool add(Step &s) {
  const Kernel &kernel = s.remember(
      [&] { return onParts(s, Subtracts ? "arith.subf" : "arith.addf", 2); });
  Parts a = partsOf(s, 0), b = partsOf(s, 1);
  return addParts(s, call(kernel, a.re, b.re), call(kernel, a.im, b.im));
}

template <bool KeepsReal>
bool negate(Step &s) {
  const Kernel &kernel =
      s.remember([&] { return onParts(s, "arith.negf", 1); });
  Parts z = partsOf(s, 0);
  return addParts(s, KeepsReal ? z.re : call(kernel, z.re), call(kernel, z.im));
}

/// C recovers infinities that the plain formula turns into NaN, and the dialect
/// does not say whether it does.
bool multiply(Step &s) {
  const auto &[times, plus, minus] = s.remember([&] {
    return std::tuple(onParts(s, "arith.mulf", 2), onParts(s, "arith.addf", 2),
                      onParts(s, "arith.subf", 2));
  });
  Parts a = partsOf(s, 0), b = partsOf(s, 1);
  Cell re = call(minus, call(times, a.re, b.re), call(times, a.im, b.im));
  Cell im = call(plus, call(times, a.re, b.im), call(times, a.im, b.re));
  for (Cell *part : {&re, &im})
    if (part->isKnown() && std::isnan(part->real))
      *part = unstable();
  return addParts(s, re, im);
}

template <bool IsNegated>
bool equal(Step &s) {
  Parts a = partsOf(s, 0), b = partsOf(s, 1);
  return s.addScalar(
      Logic::differ(Logic::both(Floats::compare(kEqual, a.re, b.re),
                                Floats::compare(kEqual, a.im, b.im)),
                    Logic::truth(IsNegated)));
}

bool angle(Step &s) {
  Parts z = partsOf(s, 0);
  return s.addScalar(call(
      s.remember([&] { return onParts(s, "math.atan2", 2); }), z.im, z.re));
}

/// Plain formulas square the parts. Where that leaves the normal range, as for
/// infinities and NaN, they differ from careful ones, and both are in use.
bool canBeSquared(const Format &part, Number z) {
  double square = std::norm(z);
  return z == 0.0 || (square >= std::ldexp(1.0, part.minExponent) &&
                      square <= part.largest / 4);
}

using Function = Number (*)(Number, Number);

/// Whether the error is a few roundings of the result, or also of 1.
enum class Accuracy : uint8_t { Relative, Absolute };

/// Both parts get the error of the whole number, since no method is accurate in
/// a small part beside a large one. The operands count as rounded once more,
/// which also leaves either side of a branch cut open.
Parts approximate(const Format &part, Function function, Accuracy accuracy,
                  std::array<Parts, 2> operands) {
  Status status = std::max(operands[0].status(), operands[1].status());
  if (status != Status::Known)
    return {Cell::lacking(status), Cell::lacking(status)};
  std::array<Number, 2> at = {operands[0].number(), operands[1].number()};
  Number exact = function(at[0], at[1]);
  if (!canBeSquared(part, at[0]) || !canBeSquared(part, at[1]) ||
      !(std::norm(exact) <= part.largest))
    return {unstable(), unstable()};

  double error = 0;
  for (size_t i = 0; i < at.size(); ++i) {
    double reach = marginOf(operands[i].re) + marginOf(operands[i].im) +
                   (kMargin * part.epsilon() * std::abs(at[i]));
    double worst = 0;
    for (Number direction :
         {Number(1, 0), Number(-1, 0), Number(0, 1), Number(0, -1)}) {
      std::array<Number, 2> moved = at;
      moved[i] += reach * direction;
      double change = std::abs(function(moved[0], moved[1]) - exact);
      worst = std::isnan(change) ? HUGE_VAL : std::max(worst, change);
    }
    error += worst / kMargin;
  }
  double scale =
      std::max(std::abs(exact), accuracy == Accuracy::Absolute ? 1.0 : 0.0);
  error +=
      (2 * part.epsilon() * scale) + std::ldexp(1 / kMargin, part.minExponent);
  return {roundReal(part, exact.real(), error),
          roundReal(part, exact.imag(), error)};
}

template <Function Apply, Accuracy How = Accuracy::Relative>
bool approximated(Step &s) {
  const Format &part = partFormatOf(s, s.op->getOperand(0));
  std::array<Parts, 2> operands = {partsOf(s, 0), Parts()};
  if (s.operands.size() > 1 && s[1].format.isComplex())
    operands[1] = partsOf(s, 1);
  else if (s.operands.size() > 1)
    operands[1].re =
        s[1][0].isKnown()
            ? integerToReal(part, s[1].format.asSigned(s[1][0].integer))
            : s[1][0];
  Parts result = approximate(part, Apply, How, operands);
  if (fastMathOf(s.op).afn && result.status() == Status::Known)
    result = {roughReal(part, result.re), roughReal(part, result.im)};
  return s.format().isComplex() ? addParts(s, result.re, result.im)
                                : s.addScalar(result.re);
}

Number quotientOf(Number a, Number b) { return a / b; }
Number magnitude(Number z, Number) { return std::abs(z); }
Number direction(Number z, Number) { return z == 0.0 ? z : z / std::abs(z); }
Number root(Number z, Number) { return std::sqrt(z); }
Number inverseRoot(Number z, Number) { return 1.0 / std::sqrt(z); }
Number exponential(Number z, Number) { return std::exp(z); }
Number exponentialLessOne(Number z, Number) { return std::exp(z) - 1.0; }
Number logarithm(Number z, Number) { return std::log(z); }
Number logarithmOfOneMore(Number z, Number) { return std::log(z + 1.0); }
Number sine(Number z, Number) { return std::sin(z); }
Number cosine(Number z, Number) { return std::cos(z); }
Number tangent(Number z, Number) { return std::tan(z); }
Number hyperbolicTangent(Number z, Number) { return std::tanh(z); }
/// Libraries disagree on the powers of 0.
Number power(Number z, Number w) {
  return z == 0.0 ? std::nan("") : std::exp(w * std::log(z));
}
Number arcTangent(Number y, Number x) {
  Number i(0, 1);
  return -i * std::log((x + (i * y)) / std::sqrt((x * x) + (y * y)));
}

/// The real part has the low bits, as in memory on a little-endian machine.
bool bitcast(Step &s) {
  const Format &from = s[0].format, &to = s.format();
  auto convert = [](const Format &in, const Format &out, Cell x) {
    return x.isKnown() ? reinterpret(in, out, x) : Cell::lacking(x.status);
  };
  if (from.isComplex() == to.isComplex())
    return s.requireTypes(from.storesLike(to)) && s.addResult(s[0]);
  Format part = (from.isComplex() ? from : to).partFormat();
  Format half = Format::ofInteger(part.width, /*isUnsigned=*/true);
  const Format &whole = from.isComplex() ? to : from;
  if (!s.requireTypes(whole.width == 2 * part.width))
    return false;
  Format bits = Format::ofInteger(whole.width, /*isUnsigned=*/true);
  if (from.isComplex()) {
    Parts z = partsOf(s, 0);
    Cell high = convert(part, half, z.im);
    high.integer = static_cast<int64_t>(half.toBits(high) << part.width);
    return s.addScalar(
        convert(bits, to, Logic::either(convert(part, half, z.re), high)));
  }
  Cell low = convert(from, bits, s[0][0]), high = low;
  high.integer = static_cast<int64_t>(bits.toBits(low) >> part.width);
  return addParts(s, convert(half, part, low), convert(half, part, high));
}

} // namespace

void addComplexOps(Handlers &handlers) {
  constexpr Accuracy kAbsolute = Accuracy::Absolute;
  handlers.add({"complex.create"}, create);
  handlers.add({"complex.constant"}, constant);
  handlers.add({"complex.re"}, realPart);
  handlers.add({"complex.im"}, imaginaryPart);
  handlers.add({"complex.bitcast"}, bitcast);
  handlers.add({"complex.add"}, add<false>);
  handlers.add({"complex.sub"}, add<true>);
  handlers.add({"complex.neg"}, negate<false>);
  handlers.add({"complex.conj"}, negate<true>);
  handlers.add({"complex.mul"}, multiply);
  handlers.add({"complex.eq"}, equal<false>);
  handlers.add({"complex.neq"}, equal<true>);
  handlers.add({"complex.angle"}, angle);
  handlers.add({"complex.div"}, approximated<quotientOf>);
  handlers.add({"complex.abs"}, approximated<magnitude>);
  handlers.add({"complex.sign"}, approximated<direction>);
  handlers.add({"complex.sqrt"}, approximated<root>);
  handlers.add({"complex.rsqrt"}, approximated<inverseRoot>);
  handlers.add({"complex.exp"}, approximated<exponential>);
  handlers.add({"complex.pow", "complex.powi"}, approximated<power>);
  handlers.add({"complex.expm1"}, approximated<exponentialLessOne, kAbsolute>);
  handlers.add({"complex.log"}, approximated<logarithm, kAbsolute>);
  handlers.add({"complex.log1p"}, approximated<logarithmOfOneMore, kAbsolute>);
  handlers.add({"complex.sin"}, approximated<sine, kAbsolute>);
  handlers.add({"complex.cos"}, approximated<cosine, kAbsolute>);
  handlers.add({"complex.tan"}, approximated<tangent, kAbsolute>);
  handlers.add({"complex.tanh"}, approximated<hyperbolicTangent, kAbsolute>);
  handlers.add({"complex.atan2"}, approximated<arcTangent, kAbsolute>);
  handlers.allowTerms({"complex.create", "complex.re", "complex.im",
                       "complex.add", "complex.sub", "complex.neg",
                       "complex.conj", "complex.mul", "complex.angle"});
}

} // namespace mlir::guard::eval
