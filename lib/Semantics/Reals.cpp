// Float arithmetic that rounds as specified and keeps track of the error.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reals.h"

#include "llvm/ADT/StringSwitch.h"

#include <limits>

namespace mlir::guard::eval {

static Cell withError(double value, double error) {
  using FloatLimits = std::numeric_limits<float>;
  if (!(error <= FloatLimits::max()))
    return unstable();
  Cell cell = Cell::ofReal(value);
  if (error > 0 && std::isfinite(value))
    cell.error = std::max(static_cast<float>(error), FloatLimits::denorm_min());
  return cell;
}

static double oneRounding(const Format &format, double value) {
  return std::max(format.epsilon() * std::abs(value), format.smallest);
}

Cell roundReal(const Format &format, double exact, double error) {
  if (!std::isfinite(exact))
    return format.hasInfinity ? withError(exact, error) : unstable();
  double value = format.round(exact);
  if (std::isinf(value) && format.showsOverflow &&
      std::isinf(format.round(std::abs(exact) - (kMargin * error))))
    return Cell::ofReal(value);
  if (!(std::abs(value) + (kMargin * error) <= format.largest) ||
      (format.precision == 1 && value <= 0))
    return unstable();
  // `exact` is itself a rounded f64.
  if (value != exact || error > 0 || format.width == 64)
    error += oneRounding(format, value);
  return withError(value, error);
}

/// For a result that the host has computed without rounding it.
static Cell roundExact(const Format &format, double exact) {
  return format.width == 64 && exact == 0 ? Cell::ofReal(exact)
                                          : roundReal(format, exact, 0);
}

/// The sign of a NaN is open, and some of the narrowest floats have one zero.
static bool hasSureSign(const Format &format, Cell x) {
  return std::abs(x.real) > marginOf(x) ||
         (x.real == 0 && x.error == 0 && format.hasInfinity);
}

Cell addReals(const Format &format, Cell a, Cell b) {
  double sum = a.real + b.real;
  double error = static_cast<double>(a.error) + b.error;
  // Adding an exact zero rounds nothing.
  if (sum != 0 && format.round(sum) == sum &&
      ((a.real == 0 && a.error == 0) || (b.real == 0 && b.error == 0)))
    return withError(sum, error);
  if (sum == 0 && error == 0)
    return roundExact(format, sum);
  if (std::isfinite(sum) && (sum - a.real != b.real || sum - b.real != a.real))
    error += format.smallest;
  return roundReal(format, sum, error);
}

/// An exact operand passes on no error, even beside an infinity.
static double scaled(double error, double factor) {
  return error == 0 ? 0 : error * std::abs(factor);
}

static bool eitherIsNaN(Cell a, Cell b) {
  return std::isnan(a.real) || std::isnan(b.real);
}

static double errorOfProduct(Cell a, Cell b) {
  return scaled(a.error, b.real) + scaled(b.error, a.real) +
         (marginOf(a) * b.error);
}

Cell multiplyReals(const Format &format, Cell a, Cell b) {
  if (eitherIsNaN(a, b) ||
      ((a.real == 0 || b.real == 0) && a.error == 0 && b.error == 0))
    return roundExact(format, a.real * b.real);
  return roundReal(format, a.real * b.real, errorOfProduct(a, b));
}

Cell fuseReals(const Format &format, Cell a, Cell b, Cell c) {
  double fused = std::fma(a.real, b.real, c.real);
  if (eitherIsNaN(a, b) || std::isnan(c.real))
    return roundExact(format, fused);
  double error = errorOfProduct(a, b) + c.error;
  // Below f64 the product is exact, but the sum need not be.
  double product = a.real * b.real;
  if (std::isfinite(fused) &&
      (fused - product != c.real || fused - c.real != product))
    error += format.smallest;
  return roundReal(format, fused, error);
}

Cell divideReals(const Format &format, Cell a, Cell b) {
  if (eitherIsNaN(a, b))
    return roundReal(format, a.real * b.real, 0);
  double least = std::abs(b.real) - marginOf(b);
  if (least <= 0)
    return unstable();
  double quotient = a.real / b.real;
  return roundReal(format, quotient,
                   (a.error + scaled(b.error, quotient)) / least);
}

Cell divideBySigned(const Format &format, Cell a, Cell b) {
  if (b.real == 0 && hasSureSign(format, b) && hasSureSign(format, a))
    return roundExact(format, a.real / b.real);
  return divideReals(format, a, b);
}

Cell remainderOfReals(const Format &format, Cell a, Cell b) {
  return a.error > 0 || b.error > 0
             ? unstable()
             : roundExact(format, std::fmod(a.real, b.real));
}

Cell powerOfReals(const Format &format, Cell base, Cell exponent) {
  double power = std::pow(base.real, exponent.real);
  bool isNatural = exponent.error == 0 && exponent.real >= 1 &&
                   exponent.real == std::floor(exponent.real);
  // Near 0 a relative error says nothing.
  constexpr double kNearZero = 16;
  if (isNatural && base.error > 0 &&
      std::abs(base.real) <= kNearZero * marginOf(base))
    return roundReal(
        format, power,
        std::pow(std::abs(base.real) + marginOf(base), exponent.real));
  if (std::abs(base.real) <= marginOf(base))
    return base.error == 0 && exponent.real > marginOf(exponent)
               ? Cell::ofReal(0)
               : unstable();
  if (!std::isfinite(power) || !std::isfinite(base.real) ||
      !std::isfinite(exponent.real) || (base.real < 0 && exponent.error > 0))
    return unstable();
  double logarithm = std::abs(std::log(std::abs(base.real)));
  double relative =
      scaled(base.error / (std::abs(base.real) - marginOf(base)),
             exponent.real) +
      scaled(exponent.error, logarithm) +
      (2 * format.epsilon() * (1 + (logarithm * std::abs(exponent.real))));
  return roundReal(
      format, power,
      (std::abs(power) * std::expm1(kMargin * relative) / kMargin) +
          format.smallest);
}

Cell powerAsInC(const Format &format, Cell base, Cell exponent) {
  double power = std::pow(base.real, exponent.real);
  bool isSpecial = exponent.real == 0 || std::isnan(power) ||
                   (base.real == 0 && exponent.real > 0);
  return isSpecial && base.error == 0 && exponent.error == 0
             ? roundExact(format, power)
             : powerOfReals(format, base, exponent);
}

Cell wholePower(const Format &format, Cell base, Cell exponent) {
  auto times = static_cast<double>(exponent.integer);
  if (!llvm::isInt<53>(exponent.integer))
    return unstable();
  Cell power = powerAsInC(format, base, Cell::ofReal(times));
  if (!power.isKnown() || !std::isfinite(power.real))
    return power;
  // It may be computed by repeated multiplication, and inverted at the end.
  if (times < 0 && !(std::abs(power.real) * format.largest > 2))
    return unstable();
  return roundReal(format, power.real,
                   power.error +
                       std::abs(times * power.real * format.epsilon()));
}

Cell angleOfReals(const Format &format, Cell y, Cell x) {
  if (eitherIsNaN(y, x))
    return roundExact(format, y.real + x.real);
  if (std::abs(y.real) <= marginOf(y) && x.real <= marginOf(x))
    return unstable();
  return roundReal(format, std::atan2(y.real, x.real),
                   (2 * (y.error + x.error) / std::hypot(y.real, x.real)) +
                       (8 * format.epsilon()));
}

Cell withSignOf(const Format &format, Cell magnitude, Cell sign) {
  magnitude.real = std::copysign(magnitude.real, sign.real);
  return hasSureSign(format, sign) || std::isnan(magnitude.real) ? magnitude
                                                                 : unstable();
}

Cell eitherReal(Cell a, Cell b) {
  if (std::isnan(a.real) && std::isnan(b.real))
    return a;
  double gap = a.real == b.real ? 0 : std::abs(a.real - b.real);
  if (gap == 0 && std::signbit(a.real) != std::signbit(b.real))
    gap = std::numeric_limits<double>::min();
  return withError(a.real, std::max<double>(gap + b.error, a.error));
}

Cell roughReal(const Format &format, Cell x) {
  if (!std::isfinite(x.real))
    return x;
  return roundReal(format, x.real,
                   x.error + (std::sqrt(format.epsilon()) / kMargin *
                              std::max(std::abs(x.real), 1.0)));
}

Cell regroupSum(const Format &format, Cell sum, Cell a, Cell b) {
  if (!std::isfinite(a.real) || !std::isfinite(b.real))
    return sum;
  // What cancels here may have swallowed a third term, or overflowed with it.
  double magnitude = std::abs(a.real) + std::abs(b.real);
  if (magnitude > format.largest / 4)
    return unstable();
  return withError(sum.real, sum.error + (format.epsilon() * magnitude));
}

Cell regroupProduct(const Format &format, Cell product, Cell a, Cell b) {
  // Any three factors within this range can be multiplied in any order.
  double limit = std::cbrt(format.largest);
  for (double factor : {std::abs(a.real), std::abs(b.real)})
    if (factor > 0 && std::isfinite(factor) &&
        (factor > limit || factor * limit < 1))
      return unstable();
  if (!std::isfinite(product.real))
    return product;
  return withError(product.real,
                   product.error + (format.epsilon() * std::abs(product.real)));
}

bool areTooClose(Cell a, Cell b) {
  double margin = marginOf(a) + marginOf(b);
  return margin > 0 && std::abs(a.real - b.real) <= margin;
}

Cell compareReals(unsigned relations, Cell a, Cell b) {
  if (eitherIsNaN(a, b))
    return Cell::ofInteger((relations & kUnordered) != 0);
  relations &= ~kUnordered;
  if (relations != 0 && relations != (kLess | kEqual | kGreater) &&
      areTooClose(a, b))
    return unstable();
  unsigned unequal = a.real < b.real ? kLess : kGreater;
  return Cell::ofInteger((relations & (a.real == b.real ? kEqual : unequal)) !=
                         0);
}

Cell extremeOfReals(Extreme which, bool ignoresNaN, Cell a, Cell b) {
  if (eitherIsNaN(a, b))
    return std::isnan(a.real) == ignoresNaN ? b : a;
  bool isLess = a.real == b.real ? std::signbit(a.real) : a.real < b.real;
  Cell result = isLess == (which == Extreme::Greatest) ? b : a;
  if (areTooClose(a, b))
    result.error = std::max(a.error, b.error);
  return result;
}

Cell stepFunction(double (*function)(double), Cell x) {
  if (x.error > 0 &&
      function(x.real - marginOf(x)) != function(x.real + marginOf(x)))
    return unstable();
  return Cell::ofReal(function(x.real));
}

Cell convertReal(const Format &format, Cell x) {
  // Converting an exact value has one right answer, overflow included.
  double value = format.round(x.real);
  if (x.error == 0 && format.precision > 1 &&
      (format.hasInfinity || std::isfinite(value)))
    return Cell::ofReal(value);
  // The floats of 8 bits that lack an infinity give NaN in its place.
  if (x.error == 0 && format.precision > 1 && format.width == 8)
    return Cell::ofReal(std::nan(""));
  return roundReal(format, x.real, x.error);
}

Cell convertReal(const Format &format, Cell x, llvm::RoundingMode mode) {
  using Mode = llvm::RoundingMode;
  if (mode == Mode::NearestTiesToEven || x.real == 0 || !std::isfinite(x.real))
    return convertReal(format, x);
  int lastPlace =
      std::max(std::ilogb(x.real), format.minExponent) - format.precision + 1;
  double places = std::ldexp(std::abs(x.real), -lastPlace);
  bool shrinks =
      mode == Mode::TowardZero ||
      mode == (x.real > 0 ? Mode::TowardNegative : Mode::TowardPositive);
  if (mode == Mode::NearestTiesToAway)
    places = std::round(places);
  else
    places = shrinks ? std::floor(places) : std::ceil(places);
  double magnitude = std::ldexp(places, lastPlace);
  if (shrinks)
    magnitude = std::min(magnitude, format.largest);
  x.real = std::copysign(magnitude, x.real);
  if (x.error > 0)
    x = withError(x.real, x.error + oneRounding(format, x.real));
  return x.isKnown() ? convertReal(format, x) : x;
}

Cell truncateReal(const Format &format, bool isUnsigned, Cell x) {
  Cell whole = stepFunction(std::trunc, x);
  if (!whole.isKnown())
    return whole;
  if (!(std::abs(whole.real) < 0x1p65))
    return Cell::lacking(Status::Overflow);
  Format range = format;
  range.isUnsigned = isUnsigned;
  Cell result = range.exactly(static_cast<WideInt>(whole.real));
  return result.isKnown() ? format.wrap(result.integer) : result;
}

Cell saturateReal(const Format &format, Cell x) {
  if (std::isnan(x.real))
    return Cell::lacking(Status::BadOperand);
  auto convert = [&](double value) {
    return format.saturate(static_cast<WideInt>(
        std::nearbyint(std::clamp(value, -0x1p65, 0x1p65))));
  };
  Cell low = convert(x.real - marginOf(x));
  return low.integer == convert(x.real + marginOf(x)).integer ? low
                                                              : unstable();
}

Cell reinterpret(const Format &from, const Format &to, Cell x) {
  // The bits of a NaN are not kept track of, unless there is only one.
  if (from.isFloat() &&
      (x.error > 0 || (std::isnan(x.real) && from.precision > 1)))
    return unstable();
  return to.fromBits(from.toBits(x));
}

Cell integerToReal(const Format &format, WideInt value) {
  auto nearest = static_cast<double>(value);
  if (static_cast<WideInt>(nearest) == value)
    return convertReal(format, Cell::ofReal(nearest));
  return roundReal(format, nearest, oneRounding(format, nearest));
}

Cell Approximated::operator()(const Format &format, Cell x) const {
  double margin = marginOf(x);
  if (hasPoleAtZero && std::abs(x.real) <= margin)
    return unstable();
  double exact = function(x.real);
  double inherited = 0;
  if (margin > 0) {
    double below = std::abs(function(x.real - margin) - exact);
    double above = std::abs(function(x.real + margin) - exact);
    if (std::isnan(exact) && std::isnan(function(x.real - margin)) &&
        std::isnan(function(x.real + margin)))
      return roundReal(format, exact, 0);
    if (!std::isfinite(below + above))
      return unstable();
    inherited = std::max(below, above) / kMargin;
  }
  if (!std::isfinite(exact))
    return roundReal(format, exact, 0);

  double scale = std::abs(exact);
  if (accuracy == Accuracy::Absolute) {
    scale = std::max(scale, 1.0);
  } else if (accuracy == Accuracy::Exponential && scale > 0) {
    scale *= 1 + std::abs(x.real);
  } else if (accuracy == Accuracy::Periodic) {
    scale = (1 + (scale * scale)) * (1 + std::abs(x.real));
    inherited = std::max<double>(inherited, x.error);
  }
  // Results below the normal range may be flushed to zero.
  double flushed = format.smallest / format.epsilon() / kMargin;
  double slack = isCoarse ? std::sqrt(2 * format.epsilon()) / (2 * kMargin) *
                                std::abs(x.real)
                          : 0;
  return roundReal(format, exact,
                   inherited + (2 * format.epsilon() * scale) + flushed +
                       slack);
}

std::optional<Approximated> findApproximated(StringRef name) {
  using Accuracy = Approximated::Accuracy;
  using Function = double (*)(double);
  auto with = [&](Accuracy accuracy, Function function, bool hasPole = false) {
    return Approximated{function, accuracy, hasPole, false, name.str()};
  };
  Function reciprocal = [](double x) { return 1 / x; };
  Function rsqrt = [](double x) { return 1 / std::sqrt(x); };
  Function sigmoid = [](double x) { return 1 / (1 + std::exp(-x)); };
  return llvm::StringSwitch<std::optional<Approximated>>(name)
      .Case("reciprocal", with(Accuracy::Relative, reciprocal, true))
      .Case("rsqrt", with(Accuracy::Relative, rsqrt, true))
      .Case("sqrt", with(Accuracy::Relative, std::sqrt))
      .Case("cbrt", with(Accuracy::Relative, std::cbrt))
      .Case("exp", with(Accuracy::Exponential, std::exp))
      .Case("exp2", with(Accuracy::Exponential, std::exp2))
      .Case("cosh", with(Accuracy::Exponential, std::cosh))
      .Case("expm1", with(Accuracy::Absolute, std::expm1))
      .Case("sinh", with(Accuracy::Absolute, std::sinh))
      .Case("log", with(Accuracy::Absolute, std::log))
      .Case("log2", with(Accuracy::Absolute, std::log2))
      .Case("log10", with(Accuracy::Absolute, std::log10))
      .Case("log1p", with(Accuracy::Absolute, std::log1p))
      .Case("sigmoid", with(Accuracy::Absolute, sigmoid))
      .Case("tanh", with(Accuracy::Absolute, std::tanh))
      .Case("erf", with(Accuracy::Absolute, std::erf))
      .Case("erfc", with(Accuracy::Absolute, std::erfc))
      .Case("asin", with(Accuracy::Absolute, std::asin))
      .Case("acos", with(Accuracy::Absolute, std::acos))
      .Case("atan", with(Accuracy::Absolute, std::atan))
      .Case("asinh", with(Accuracy::Absolute, std::asinh))
      .Case("acosh", with(Accuracy::Absolute, std::acosh))
      .Case("atanh", with(Accuracy::Absolute, std::atanh))
      .Case("sin", with(Accuracy::Periodic, std::sin))
      .Case("cos", with(Accuracy::Periodic, std::cos))
      .Case("tan", with(Accuracy::Periodic, std::tan))
      .Default(std::nullopt);
}

double summationError(const Format &accumulator, int64_t count,
                      double magnitude, double sum) {
  if (magnitude == 0)
    return 0;
  // Roundings of mixed signs grow with the root of their number. Those of like
  // terms can all fall one way, but then the sum is as large as the terms.
  auto terms = static_cast<double>(count);
  return (accumulator.epsilon() * (((1 + (std::sqrt(terms) / 4)) * magnitude) +
                                   (terms / 8 * std::abs(sum)))) +
         (terms * accumulator.smallest);
}

void Sum::add(const Cell &cell) {
  status = std::max(status, cell.status);
  if (status != Status::Known)
    return;
  if (!accumulator.isFloat()) {
    integer += cell.integer;
    hasWrapped |= !accumulator.exactly(integer).isKnown();
    return;
  }
  count += cell.real != 0 || cell.error > 0;
  real += cell.real;
  error += cell.error;
  if (std::isfinite(cell.real))
    magnitude += std::abs(cell.real);
}

Cell Sum::total() const {
  if (status != Status::Known)
    return Cell::lacking(status);
  if (!accumulator.isFloat()) {
    Cell total = accumulator.wrap(integer);
    total.status = hasWrapped ? Status::Wrapped : Status::Known;
    return total;
  }
  // Some order of the terms may overflow.
  if (magnitude > accumulator.largest / 2)
    return unstable();
  if (!std::isfinite(real))
    return Cell::ofReal(real);
  return withError(real,
                   error + summationError(accumulator, count, magnitude, real));
}

} // namespace mlir::guard::eval
