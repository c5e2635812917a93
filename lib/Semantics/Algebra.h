// The algebra that scalar kernels are written over.
//
// A kernel's rule is a generic lambda of a domain `d` and its operands. It
// never looks into a cell, so it means the same in any domain that has these
// members. The domains here hold values that are known or not: each member
// gives the worst status of the cells that it reads.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_ALGEBRA_H
#define GUARD_LIB_SEMANTICS_ALGEBRA_H

#include "Format.h"
#include "Kernel.h"
#include "Reals.h"
#include "Semantics/Terms/TermAlgebra.h"

#include "llvm/ADT/bit.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace mlir::guard::eval {

/// Conditions, which are cells of 0 or 1, and what hangs on them.
class Logic {
public:
  static Cell truth(bool value) { return Cell::ofInteger(value); }
  static Cell both(Cell p, Cell q) { return from(p.integer & q.integer, p, q); }
  static Cell either(Cell p, Cell q) {
    return from(p.integer | q.integer, p, q);
  }
  static Cell differ(Cell p, Cell q) {
    return from(p.integer ^ q.integer, p, q);
  }
  static Cell isFalse(Cell p) { return from(p.integer ^ 1, p, p); }

  /// What is not chosen does not count, even if it is poison.
  static Cell select(Cell condition, Cell a, Cell b) {
    if (!condition.isKnown())
      return Cell::lacking(condition.status);
    return condition.integer ? a : b;
  }
  static Cell poisonIf(Cell condition, Cell value,
                       Status why = Status::Poison) {
    if (!condition.isKnown())
      return Cell::lacking(std::max(condition.status, value.status));
    if (condition.integer)
      value.status = std::max(value.status, why);
    return value;
  }
  /// Traps only where the condition surely holds.
  static Cell trapIf(Cell condition, Cell value) {
    return condition.isKnown() && condition.integer
               ? Cell::lacking(Status::Trap)
               : value;
  }
  static Cell isUndefined(Cell x) { return truth(x.isUndefined()); }

protected:
  static Cell from(int64_t value, Cell a, Cell b) {
    Cell cell = Cell::ofInteger(value);
    cell.status = std::max(a.status, b.status);
    return cell;
  }
};

/// Bit vectors as wide as the op's first operand. Every member is total: what
/// it gives for a bad divisor or shift is for the rule to hide.
class Integers : public Logic {
public:
  using OnTerms = TermIntegers;

  Integers(const Format &own, const Format &result)
      : own(own), result(result) {}
  explicit Integers(const ScalarOp &op)
      : Integers(op.operands.empty() ? *op.result : *op.operands.front(),
                 *op.result) {}

  unsigned width() const { return 64 - own.spare; }
  Cell constant(int64_t value) const {
    return Cell::ofInteger(own.wrap(value));
  }
  /// The signed number that has no opposite.
  Cell lowest() const { return constant(INT64_MIN >> own.spare); }

  Cell add(Cell a, Cell b) const { return wrapped(bits(a) + bits(b), a, b); }
  Cell sub(Cell a, Cell b) const { return wrapped(bits(a) - bits(b), a, b); }
  Cell mul(Cell a, Cell b) const { return wrapped(bits(a) * bits(b), a, b); }
  /// The upper half of the product.
  Cell mulHigh(Sign sign, Cell a, Cell b) const {
    return wrapped(static_cast<uint64_t>(product(sign, a, b) >> width()), a, b);
  }
  Cell addOverflows(Sign sign, Cell a, Cell b) const {
    return from(!own.holds(sign, read(sign, a) + read(sign, b)), a, b);
  }
  Cell subOverflows(Sign sign, Cell a, Cell b) const {
    return from(!own.holds(sign, read(sign, a) - read(sign, b)), a, b);
  }
  Cell mulOverflows(Sign sign, Cell a, Cell b) const {
    return from(!own.holds(sign, product(sign, a, b)), a, b);
  }

  /// Toward zero.
  Cell div(Sign sign, Cell a, Cell b) const {
    if (sign == Sign::Unsigned)
      return wrapped(bits(a) / std::max<uint64_t>(bits(b), 1), a, b);
    int64_t divisor = own.asSigned(b.integer);
    return divisor == 0 || divisor == -1
               ? wrapped(0 - bits(a), a, b)
               : wrapped(own.asSigned(a.integer) / divisor, a, b);
  }
  Cell rem(Sign sign, Cell a, Cell b) const {
    return sub(a, mul(div(sign, a, b), b));
  }

  Cell bitAnd(Cell a, Cell b) const { return both(a, b); }
  Cell bitOr(Cell a, Cell b) const { return either(a, b); }
  Cell bitXor(Cell a, Cell b) const { return differ(a, b); }
  Cell shl(Cell a, Cell n) const {
    return wrapped(bits(a) << (bits(n) % 64), a, n);
  }
  Cell shr(Sign sign, Cell a, Cell n) const {
    return wrapped(static_cast<uint64_t>(read(sign, a) >> (bits(n) % 64)), a,
                   n);
  }
  Cell countOnes(Cell x) const {
    return wrapped(llvm::popcount(bits(x)), x, x);
  }
  Cell countLeadingZeros(Cell x) const {
    return wrapped(llvm::countl_zero(bits(x)) - own.spare, x, x);
  }

  Cell eq(Cell a, Cell b) const { return from(bits(a) == bits(b), a, b); }
  Cell ne(Cell a, Cell b) const { return isFalse(eq(a, b)); }
  Cell lt(Sign sign, Cell a, Cell b) const {
    return from(read(sign, a) < read(sign, b), a, b);
  }
  Cell ge(Sign sign, Cell a, Cell b) const { return isFalse(lt(sign, a, b)); }

  /// For steps on the way that need 64 bits, and an operand for them.
  Integers wide() const {
    Integers other = *this;
    other.own = Width(Format());
    return other;
  }
  Cell widen(Sign sign, Cell x) const {
    return from(static_cast<int64_t>(read(sign, x)), x, x);
  }

  /// Extends or truncates to the op's result.
  Cell resize(Sign sign, Cell x) const {
    return from(result.wrap(static_cast<uint64_t>(read(sign, x))), x, x);
  }
  Cell resizeOverflows(Sign sign, Cell x) const {
    return from(!result.holds(sign, read(sign, x)), x, x);
  }
  /// `index` is wide, and lies in the table.
  static Cell pick(const Array &table, Cell index) {
    return index.isKnown() ? table[index.integer] : Cell::lacking(index.status);
  }

private:
  /// A format, in the shape that is fastest to compute with.
  struct Width {
    explicit Width(const Format &format)
        : spare(64 - format.width), mask(UINT64_MAX >> spare),
          stored(format.isUnsigned ? mask : UINT64_MAX) {}

    int64_t asSigned(uint64_t bits) const {
      return static_cast<int64_t>(bits << spare) >> spare;
    }
    int64_t wrap(uint64_t bits) const { return asSigned(bits) & stored; }
    WideInt read(Sign sign, uint64_t bits) const {
      return sign == Sign::Signed ? WideInt(asSigned(bits))
                                  : WideInt(bits & mask);
    }
    bool holds(Sign sign, WideInt value) const {
      return read(sign, static_cast<uint64_t>(value)) == value;
    }

    unsigned spare;
    uint64_t mask, stored;
  };

  uint64_t bits(Cell x) const { return x.integer & own.mask; }
  WideInt read(Sign sign, Cell x) const { return own.read(sign, x.integer); }
  Cell wrapped(uint64_t bits, Cell a, Cell b) const {
    return from(own.wrap(bits), a, b);
  }
  /// That of two large unsigned values wraps; it still does not fit.
  WideInt product(Sign sign, Cell a, Cell b) const {
    WideInt wide = 0;
    (void)__builtin_mul_overflow(read(sign, a), read(sign, b), &wide);
    return wide;
  }

  Width own, result;
};

/// Floats with error bounds, rounded to the op's result.
class Floats : public Logic {
public:
  using OnTerms = TermFloats;

  explicit Floats(const ScalarOp &op)
      : operand(*op.operands.front()), result(*op.result) {}

  /// For a step on the way that rounds to another format.
  Floats roundingTo(const Format &format) const {
    Floats other = *this;
    other.result = format;
    return other;
  }
  static Cell constant(double value) { return Cell::ofReal(value); }

  Cell add(Cell a, Cell b) const { return known(addReals, result, a, b); }
  Cell mul(Cell a, Cell b) const { return known(multiplyReals, result, a, b); }
  Cell div(Cell a, Cell b) const { return known(divideBySigned, result, a, b); }
  Cell rem(Cell a, Cell b) const {
    return known(remainderOfReals, result, a, b);
  }
  Cell fma(Cell a, Cell b, Cell c) const {
    return known(fuseReals, result, a, b, c);
  }
  Cell pow(Cell a, Cell b) const { return known(powerAsInC, result, a, b); }
  Cell powi(Cell a, Cell n) const { return known(wholePower, result, a, n); }
  Cell atan2(Cell y, Cell x) const { return known(angleOfReals, result, y, x); }
  Cell apply(const Approximated &function, Cell x) const {
    return known(function, result, x);
  }
  static Cell step(double (*function)(double), Cell x) {
    return known(stepFunction, function, x);
  }
  static Cell neg(Cell x) {
    return x.isKnown() ? negateReal(x) : from(0, x, x);
  }
  static Cell abs(Cell x) {
    return x.isKnown() ? absoluteReal(x) : from(0, x, x);
  }
  Cell copySign(Cell a, Cell b) const {
    return known(withSignOf, result, a, b);
  }
  static Cell extreme(Extreme which, bool ignoresNaN, Cell a, Cell b) {
    return a.isKnown() && b.isKnown() ? extremeOfReals(which, ignoresNaN, a, b)
                                      : from(0, a, b);
  }

  /// Whether the two stand in one of `relations`.
  static Cell compare(unsigned relations, Cell a, Cell b) {
    return known(compareReals, relations, a, b);
  }
  static Cell isNaN(Cell x) { return from(std::isnan(x.real), x, x); }
  static Cell isInfinite(Cell x) { return from(std::isinf(x.real), x, x); }
  /// Whether it is 0 as it stands, whatever its error.
  static Cell isZero(Cell x) { return from(x.real == 0, x, x); }

  Cell convert(llvm::RoundingMode mode, Cell x) const {
    return x.isKnown() ? convertReal(result, x, mode) : from(0, x, x);
  }
  Cell fromInteger(Sign sign, Cell x) const {
    if (!x.isKnown())
      return Cell::lacking(x.status);
    return integerToReal(result, sign == Sign::Signed
                                     ? WideInt(operand.asSigned(x.integer))
                                     : WideInt(operand.asUnsigned(x.integer)));
  }
  /// Toward zero; undefined unless it fits.
  Cell toInteger(Sign sign, Cell x) const {
    return x.isKnown() ? truncateReal(result, sign == Sign::Unsigned, x)
                       : from(0, x, x);
  }
  /// Saturates; undefined for NaN.
  Cell toNearestInteger(Cell x) const { return known(saturateReal, result, x); }
  Cell bitcast(Cell x) const {
    return x.isKnown() ? reinterpret(operand, result, x)
                       : Cell::lacking(x.status);
  }

  /// What an implementation is free to choose. Each of these keeps the value of
  /// its first operand, with an error that covers the other choices.
  static Cell anyOf(Cell a, Cell b) {
    return a.isKnown() && b.isKnown() ? eitherReal(a, b) : from(0, a, b);
  }
  Cell roughly(Cell x) const { return known(roughReal, result, x); }
  Cell regroupedSum(Cell sum, Cell a, Cell b) const {
    return known(regroupSum, result, sum, a, b);
  }
  Cell regroupedProduct(Cell product, Cell a, Cell b) const {
    return known(regroupProduct, result, product, a, b);
  }

private:
  template <typename Function, typename First, typename... Cells>
  static Cell known(const Function &function, const First &first,
                    Cells... cells) {
    if ((cells.isKnown() && ...))
      return function(first, cells...);
    return Cell::lacking(std::max({cells.status...}));
  }

  Format operand, result;
};

/// The kernel of `rule`, which takes a domain and either one to three cells or
/// a pointer to all.
template <typename Domain, typename Rule>
Kernel kernelIn(const ScalarOp &op, const Rule &rule) {
  return [d = Domain(op), rule](const Cell *x) {
    using D = const Domain &;
    if constexpr (std::is_invocable_v<Rule, D, Cell>)
      return rule(d, x[0]);
    else if constexpr (std::is_invocable_v<Rule, D, Cell, Cell>)
      return rule(d, x[0], x[1]);
    else if constexpr (std::is_invocable_v<Rule, D, Cell, Cell, Cell>)
      return rule(d, x[0], x[1], x[2]);
    else
      return rule(d, x);
  };
}

/// The one place that picks the domain.
template <typename Domain, typename Rule>
Kernel kernelOf(const ScalarOp &op, const Rule &rule) {
  Kernel concrete = kernelIn<Domain>(op, rule);
  return op.options.path
             ? withTerms(op, std::move(concrete),
                         kernelIn<typename Domain::OnTerms>(op, rule))
             : concrete;
}

// What several dialects build from the members above.

template <typename D>
Cell isNegative(const D &d, Cell x) {
  return d.lt(Sign::Signed, x, d.constant(0));
}

template <typename D>
Cell absolute(const D &d, Cell x) {
  return d.select(isNegative(d, x), d.sub(d.constant(0), x), x);
}

template <typename D>
Cell extreme(const D &d, Extreme which, Sign sign, Cell a, Cell b) {
  return which == Extreme::Greatest ? d.select(d.lt(sign, a, b), b, a)
                                    : d.select(d.lt(sign, a, b), a, b);
}

/// `shifted` if `amount` is below the width.
template <typename D>
Cell checkShift(const D &d, Cell amount, Cell shifted) {
  return d.poisonIf(d.ge(Sign::Unsigned, amount, d.constant(d.width())),
                    shifted, Status::BadShift);
}

template <typename D>
Cell quotientOverflows(const D &d, Sign sign, Cell a, Cell b) {
  return sign == Sign::Signed
             ? d.both(d.eq(a, d.lowest()), d.eq(b, d.constant(-1)))
             : d.truth(false);
}

/// Whether a wide number is no signed one of that many bits.
template <typename D>
Cell exceeds(const D &w, Cell x, unsigned bits) {
  int64_t limit = int64_t{1} << (bits - 1);
  return w.either(w.lt(Sign::Signed, x, w.constant(-limit)),
                  w.ge(Sign::Signed, x, w.constant(limit)));
}

enum class Toward : uint8_t { Zero, Floor, Ceiling };

template <typename D>
Cell quotient(const D &d, Sign sign, Toward toward, Cell a, Cell b) {
  Cell truncated = d.div(sign, a, b);
  if (toward == Toward::Zero)
    return truncated;
  Cell isInexact = d.ne(d.mul(truncated, b), a);
  Cell isBelowZero = sign == Sign::Signed
                         ? d.differ(isNegative(d, a), isNegative(d, b))
                         : d.truth(false);
  return toward == Toward::Floor
             ? d.select(d.both(isInexact, isBelowZero),
                        d.sub(truncated, d.constant(1)), truncated)
             : d.select(d.both(isInexact, d.isFalse(isBelowZero)),
                        d.add(truncated, d.constant(1)), truncated);
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_ALGEBRA_H
