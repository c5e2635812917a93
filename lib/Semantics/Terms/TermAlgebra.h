// The domains of Algebra.h, for cells that hold terms.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_TERMS_TERMALGEBRA_H
#define GUARD_LIB_SEMANTICS_TERMS_TERMALGEBRA_H

#include "Path.h"
#include "Semantics/Kernel.h"
#include "Semantics/Reals.h"

#include "llvm/ADT/FloatingPointMode.h"

namespace mlir::guard::eval {

/// All cells, in and out, are symbolic.
class TermLogic {
public:
  explicit TermLogic(const EvaluationOptions &options)
      : path(*options.path), isLenient(options.isLenient) {}

  Cell truth(bool value) const;
  Cell both(Cell p, Cell q) const { return alike(Operator::And, p, q); }
  Cell either(Cell p, Cell q) const { return alike(Operator::Or, p, q); }
  Cell differ(Cell p, Cell q) const { return alike(Operator::Xor, p, q); }
  Cell isFalse(Cell p) const { return differ(p, truth(true)); }
  Cell select(Cell condition, Cell a, Cell b) const;
  Cell poisonIf(Cell condition, Cell value, Status why = Status::Poison) const;
  Cell trapIf(Cell condition, Cell value) const;
  Cell isUndefined(Cell x) const;

  /// A number as it lies in memory, and back. No term unless all the bytes are
  /// those of one number of this format.
  Cell byteOf(const Format &format, Cell x, unsigned number) const;
  Cell fromBytes(const Format &format, ArrayRef<Cell> bytes) const;

protected:
  /// It is poison if any operand is.
  Cell make(Head head, ArrayRef<Cell> operands) const;
  /// As wide as its operands.
  Cell alike(Operator op, Cell a, Cell b, Sign sign = Sign::Signed) const;

  Path &path;
  bool isLenient;
};

class TermIntegers : public TermLogic {
  using O = Operator;

public:
  explicit TermIntegers(const ScalarOp &op)
      : TermLogic(op.options),
        own(op.operands.empty() ? op.result->width : op.operands[0]->width),
        result(op.result->width) {}

  unsigned width() const { return own; }
  Cell constant(int64_t value) const;
  Cell lowest() const { return constant(INT64_MIN >> (64 - own)); }

  Cell add(Cell a, Cell b) const { return alike(O::Add, a, b); }
  Cell sub(Cell a, Cell b) const { return alike(O::Sub, a, b); }
  Cell mul(Cell a, Cell b) const { return alike(O::Mul, a, b); }
  Cell mulHigh(Sign sign, Cell a, Cell b) const {
    return alike(O::MulHigh, a, b, sign);
  }
  Cell addOverflows(Sign sign, Cell a, Cell b) const {
    return test(O::AddOverflows, sign, a, b);
  }
  Cell subOverflows(Sign sign, Cell a, Cell b) const {
    return test(O::SubOverflows, sign, a, b);
  }
  Cell mulOverflows(Sign sign, Cell a, Cell b) const {
    return test(O::MulOverflows, sign, a, b);
  }
  Cell div(Sign sign, Cell a, Cell b) const {
    return alike(O::Div, a, b, sign);
  }
  Cell rem(Sign sign, Cell a, Cell b) const {
    return alike(O::Rem, a, b, sign);
  }

  Cell bitAnd(Cell a, Cell b) const { return both(a, b); }
  Cell bitOr(Cell a, Cell b) const { return either(a, b); }
  Cell bitXor(Cell a, Cell b) const { return differ(a, b); }
  Cell shl(Cell a, Cell n) const { return alike(O::Shl, a, n); }
  Cell shr(Sign sign, Cell a, Cell n) const {
    return alike(O::Shr, a, n, sign);
  }
  Cell countOnes(Cell x) const { return make({O::CountOnes, own}, x); }
  Cell countLeadingZeros(Cell x) const {
    return make({O::CountLeadingZeros, own}, x);
  }

  Cell eq(Cell a, Cell b) const { return test(O::Equal, Sign::Signed, a, b); }
  Cell ne(Cell a, Cell b) const { return isFalse(eq(a, b)); }
  Cell lt(Sign sign, Cell a, Cell b) const { return test(O::Less, sign, a, b); }
  Cell ge(Sign sign, Cell a, Cell b) const { return isFalse(lt(sign, a, b)); }

  TermIntegers wide() const {
    TermIntegers other = *this;
    other.own = 64;
    return other;
  }
  Cell widen(Sign sign, Cell x) const {
    return make({O::Resize, 64, 0, sign}, x);
  }
  Cell resize(Sign sign, Cell x) const {
    return make({O::Resize, result, 0, sign}, x);
  }
  Cell resizeOverflows(Sign sign, Cell x) const {
    return ne(make({O::Resize, own, 0, sign}, resize(sign, x)), x);
  }
  Cell pick(const Array &table, Cell index) const;

private:
  Cell test(Operator op, Sign sign, Cell a, Cell b) const {
    return make({op, 1, 0, sign}, {a, b});
  }

  uint8_t own, result;
};

class TermFloats : public TermLogic {
  using O = Operator;

public:
  explicit TermFloats(const ScalarOp &op);

  TermFloats roundingTo(const Format &format) const;
  Cell constant(double value) const;

  Cell add(Cell a, Cell b) const { return make({O::RealAdd, 0, to}, {a, b}); }
  Cell mul(Cell a, Cell b) const { return make({O::RealMul, 0, to}, {a, b}); }
  Cell div(Cell a, Cell b) const { return make({O::RealDiv, 0, to}, {a, b}); }
  Cell rem(Cell a, Cell b) const { return function("rem", {a, b}); }
  Cell fma(Cell a, Cell b, Cell c) const {
    return make({O::RealFma, 0, to}, {a, b, c});
  }
  Cell pow(Cell a, Cell b) const { return function("pow", {a, b}); }
  Cell powi(Cell a, Cell n) const { return function("powi", {a, n}); }
  Cell atan2(Cell y, Cell x) const { return function("atan2", {y, x}); }
  Cell apply(const Approximated &approximated, Cell x) const;
  Cell step(double (*round)(double), Cell x) const;

  Cell neg(Cell x) const { return make({O::RealNeg}, x); }
  Cell abs(Cell x) const { return make({O::RealAbs}, x); }
  Cell copySign(Cell a, Cell b) const { return function("copysign", {a, b}); }
  Cell extreme(Extreme which, bool ignoresNaN, Cell a, Cell b) const;

  Cell compare(unsigned relations, Cell a, Cell b) const;
  /// A condition of which only the name is known.
  Cell test(StringRef name, ArrayRef<Cell> operands) const {
    return function(name, operands, 1);
  }
  Cell isNaN(Cell x) const { return compare(kUnordered, x, x); }
  Cell isInfinite(Cell x) const {
    return compare(kEqual, abs(x), constant(HUGE_VAL));
  }
  Cell isZero(Cell x) const { return compare(kEqual, x, constant(0)); }

  Cell convert(llvm::RoundingMode mode, Cell x) const;
  Cell fromInteger(Sign sign, Cell x) const;
  Cell toInteger(Sign sign, Cell x) const;
  Cell toNearestInteger(Cell x) const;
  Cell bitcast(Cell x) const;

  /// The first choice. That is a right one for the old function; the prover
  /// sees to it that the new one has no others than the old.
  static Cell anyOf(Cell a, Cell) { return a; }
  static Cell roughly(Cell x) { return x; }
  static Cell regroupedSum(Cell sum, Cell, Cell) { return sum; }
  static Cell regroupedProduct(Cell product, Cell, Cell) { return product; }

private:
  /// A float of the result's format, unless it has a `width`.
  Cell function(StringRef name, ArrayRef<Cell> operands, uint8_t width = 0,
                Sign sign = Sign::Signed) const;

  /// The numbers of the formats; 0 for an integer.
  uint8_t from, to;
  uint8_t operandWidth, resultWidth;
  Sign resultSign;
  /// Whether each float that it converts is of the format `from`.
  bool convertsOperand;
};

/// Runs `symbolic` where an operand is a term, or `concrete` is unsure.
Kernel withTerms(const ScalarOp &op, Kernel concrete, Kernel symbolic);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_TERMS_TERMALGEBRA_H
