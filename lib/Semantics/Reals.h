// Float arithmetic that rounds as specified and keeps track of the error. All
// operands are known.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_REALS_H
#define GUARD_LIB_SEMANTICS_REALS_H

#include "Format.h"

#include "llvm/ADT/FloatingPointMode.h"

#include <cmath>

namespace mlir::guard::eval {

/// How many times its error another correct implementation may be off.
constexpr double kMargin = 4;

inline double marginOf(const Cell &cell) { return kMargin * cell.error; }
inline Cell unstable() { return Cell::lacking(Status::Unstable); }

/// Rounds the result of an operation whose operands' errors move it by up to
/// `error`. Overflow is unstable, since more precision on the way avoids it.
Cell roundReal(const Format &format, double exact, double error);

Cell addReals(const Format &format, Cell a, Cell b);
Cell multiplyReals(const Format &format, Cell a, Cell b);
Cell divideReals(const Format &format, Cell a, Cell b);
/// Also by an exact zero, whose sign then counts.
Cell divideBySigned(const Format &format, Cell a, Cell b);
Cell remainderOfReals(const Format &format, Cell a, Cell b);
/// `a * b + c`, rounded once.
Cell fuseReals(const Format &format, Cell a, Cell b, Cell c);
Cell powerOfReals(const Format &format, Cell base, Cell exponent);
/// Also gives NaN, and 1 for an exponent of 0, where C's `pow` does.
Cell powerAsInC(const Format &format, Cell base, Cell exponent);
/// The exponent is an integer.
Cell wholePower(const Format &format, Cell base, Cell exponent);
Cell angleOfReals(const Format &format, Cell y, Cell x);
Cell withSignOf(const Format &format, Cell magnitude, Cell sign);

inline Cell negateReal(Cell x) {
  x.real = -x.real;
  return x;
}
inline Cell absoluteReal(Cell x) {
  x.real = std::abs(x.real);
  return x;
}

/// `a`, with an error that also covers `b`. A zero that may have either sign
/// gets the least error there is.
Cell eitherReal(Cell a, Cell b);
/// Right in half of its bits.
Cell roughReal(const Format &format, Cell x);
/// The result for `a` and `b`, where each may first meet other operands.
Cell regroupSum(const Format &format, Cell sum, Cell a, Cell b);
Cell regroupProduct(const Format &format, Cell product, Cell a, Cell b);

enum class Extreme : uint8_t { Least, Greatest };
Cell extremeOfReals(Extreme which, bool ignoresNaN, Cell a, Cell b);

/// Whether rounding errors could change how the two compare.
bool areTooClose(Cell a, Cell b);

constexpr unsigned kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8;
/// Whether the two stand in one of `relations`.
Cell compareReals(unsigned relations, Cell a, Cell b);

/// A function that is constant between jumps, such as floor.
Cell stepFunction(double (*function)(double), Cell x);

/// The value in another float format.
Cell convertReal(const Format &format, Cell x);
Cell convertReal(const Format &format, Cell x, llvm::RoundingMode mode);
Cell integerToReal(const Format &format, WideInt value);
/// Toward zero; undefined unless it fits.
Cell truncateReal(const Format &format, bool isUnsigned, Cell x);
/// To nearest; undefined for NaN.
Cell saturateReal(const Format &format, Cell x);
/// The same bits in another format.
Cell reinterpret(const Format &from, const Format &to, Cell x);

/// A function that no implementation computes exactly.
struct Approximated {
  enum class Accuracy : uint8_t {
    /// A few roundings of the result.
    Relative,
    /// A few roundings of the result or of 1, whichever is larger.
    Absolute,
    /// As if the operand had been rounded too.
    Exponential,
    Periodic,
  };

  double (*function)(double);
  Accuracy accuracy;
  /// Whether the sign of a zero operand decides the result.
  bool hasPoleAtZero = false;
  /// TOSA asks of some only half the bits, times the operand.
  bool isCoarse = false;
  std::string name = {};

  Cell operator()(const Format &format, Cell x) const;
};
/// By its name in TOSA or the math dialect: `exp`.
std::optional<Approximated> findApproximated(StringRef name);

/// The error of adding `count` terms in any order. `magnitude` is at least the
/// sum of their absolute values.
double summationError(const Format &accumulator, int64_t count,
                      double magnitude, double sum);

/// Adds up integers or floats, which need not be known.
class Sum {
public:
  explicit Sum(const Format &accumulator) : accumulator(accumulator) {}

  void add(const Cell &cell);
  /// A float is not yet rounded.
  Cell total() const;

private:
  const Format &accumulator;
  Status status = Status::Known;
  bool hasWrapped = false;
  /// Of the terms that are not 0.
  int64_t count = 0;
  WideInt integer = 0;
  double real = 0, magnitude = 0, error = 0;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_REALS_H
