// Gives terms that surely have the same bits one form.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Semantics/Algebra.h"
#include "Terms.h"

#include <cmath>

namespace mlir::guard::eval {

using O = Operator;

bool commutes(Operator op) {
  return llvm::is_contained({O::Add, O::Mul, O::MulHigh, O::And, O::Or, O::Xor,
                             O::Greatest, O::Least, O::Equal, O::AddOverflows,
                             O::MulOverflows, O::RealAdd, O::RealMul,
                             O::RealFma, O::RealGreatest, O::RealLeast},
                            op);
}

/// Each step gives no term where it has nothing to offer.
class Simplifier {
public:
  Simplifier(Terms &terms, Head head, Term a, Term b, Term c)
      : terms(terms), head(head), a(a), b(b), c(c) {}

  Term run() {
    // Constants go last.
    if (commutes(head.op) && std::tuple(isConstant(a), a.node, a.shift) >
                                 std::tuple(isConstant(b), b.node, b.shift))
      std::swap(a, b);
    Term simpler;
    if (head.op == O::Select)
      simpler = select();
    else if (head.op >= O::RealAdd)
      simpler = onReals();
    else if (head.op == O::Poisoned)
      simpler = b == terms.truth(false) ? a : Term();
    else if (b && widthOf(a) != widthOf(b))
      return {};
    else
      simpler = isConstant(a) && (!b || isConstant(b)) ? fold() : onIntegers();
    return simpler ? simpler : terms.intern(head, {a, b, c});
  }

private:
  bool isConstant(Term term) const { return terms.is(O::Constant, term); }
  unsigned widthOf(Term term) const { return terms.head(term).width; }
  bool equals(Term term, int64_t value) const {
    return isConstant(term) &&
           terms.payload(term) ==
               (value & llvm::maskTrailingOnes<uint64_t>(widthOf(term)));
  }
  Term first(Term term) const { return terms.operand(term, 0); }
  Term second(Term term) const { return terms.operand(term, 1); }
  Term resized(Term term, Sign sign) const {
    return terms.make({O::Resize, head.width, 0, sign}, term);
  }

  Cell compute(const Integers &d, Cell x, Cell y) const {
    Sign sign = head.sign;
    switch (head.op) {
    case O::Add:
      return d.add(x, y);
    case O::Sub:
      return d.sub(x, y);
    case O::Mul:
      return d.mul(x, y);
    case O::MulHigh:
      return d.mulHigh(sign, x, y);
    case O::Div:
      return d.div(sign, x, y);
    case O::Rem:
      return d.rem(sign, x, y);
    case O::And:
      return d.bitAnd(x, y);
    case O::Or:
      return d.bitOr(x, y);
    case O::Xor:
      return d.bitXor(x, y);
    case O::Shl:
      return d.shl(x, y);
    case O::Shr:
      return d.shr(sign, x, y);
    case O::CountOnes:
      return d.countOnes(x);
    case O::CountLeadingZeros:
      return d.countLeadingZeros(x);
    case O::Resize:
      return d.resize(sign, x);
    case O::Equal:
      return d.eq(x, y);
    case O::Less:
      return d.lt(sign, x, y);
    case O::AddOverflows:
      return d.addOverflows(sign, x, y);
    case O::SubOverflows:
      return d.subOverflows(sign, x, y);
    case O::MulOverflows:
      return d.mulOverflows(sign, x, y);
    default:
      return unstable();
    }
  }

  Term fold() const {
    Format own = Format::ofInteger(widthOf(a));
    Cell result =
        compute(Integers(own, Format::ofInteger(head.width)),
                own.fromBits(terms.payload(a)), own.fromBits(terms.payload(b)));
    return result.isKnown() ? terms.integer(head.width, result.integer)
                            : Term();
  }

  Term onIntegers() const {
    unsigned left = terms.significantBits(a), right = terms.significantBits(b);
    bool isSigned = head.sign == Sign::Signed;
    auto when = [](bool holds, Term term) { return holds ? term : Term(); };
    Term no = terms.truth(false);
    switch (head.op) {
    case O::Add:
    case O::Sub:
    case O::Shl:
    case O::Shr:
      return when(equals(b, 0), a);
    case O::Mul:
      return equals(b, 0) ? b : when(equals(b, 1), a);
    case O::And:
      return equals(b, 0) ? b : when(a == b || equals(b, -1), a);
    case O::Or:
      return equals(b, -1) ? b : when(a == b || equals(b, 0), a);
    case O::Xor:
      return terms.is(O::Xor, a) && second(a) == b ? first(a)
                                                   : when(equals(b, 0), a);
    case O::Equal:
    case O::Less:
      return when(a == b, terms.truth(head.op == O::Equal));
    case O::AddOverflows:
    case O::SubOverflows:
      return when(isSigned && std::max(left, right) < widthOf(a), no);
    case O::MulOverflows:
      return when(isSigned && left + right <= widthOf(a), no);
    case O::Resize:
      return resize();
    default:
      return {};
    }
  }

  Term resize() const {
    Head inner = terms.head(a);
    bool narrows = head.width < inner.width;
    if (head.width == inner.width)
      return a;
    if (narrows && head.sign == Sign::Unsigned)
      return resized(a, Sign::Signed);
    if (inner.op == O::Resize) {
      bool hasExtended = widthOf(first(a)) < inner.width;
      if (narrows || (hasExtended && (inner.sign == Sign::Unsigned ||
                                      head.sign == Sign::Signed)))
        return resized(first(a), inner.sign);
      if (head.sign == Sign::Signed &&
          terms.significantBits(first(a)) <= inner.width)
        return resized(first(a), Sign::Signed);
    }
    // The low bits of a sum or product hang on those of its operands alone.
    auto isPlain = [&](Term x) {
      return isConstant(x) || terms.is(O::Resize, x);
    };
    if (narrows && inner.op >= O::Add && inner.op <= O::Mul &&
        isPlain(first(a)) && isPlain(second(a)))
      return terms.combine(inner.op, resized(first(a), Sign::Signed),
                           resized(second(a), Sign::Signed));
    return {};
  }

  Term select() const {
    if (isConstant(a) || b == c)
      return equals(a, 0) ? c : b;
    if (terms.is(O::Xor, a) && isConstant(second(a)))
      return terms.make(head, first(a), c, b);
    if (b == terms.truth(true) && c == terms.truth(false))
      return a;
    bool takesFirst = first(a) == b && second(a) == c;
    if (terms.is(O::Less, a) &&
        (takesFirst || (first(a) == c && second(a) == b)))
      return terms.make({takesFirst ? O::Least : O::Greatest, head.width, 0,
                         terms.head(a).sign},
                        b, c);
    return {};
  }

  bool isReal(Term term, double value) const {
    return isConstant(term) &&
           terms.payload(term) == llvm::bit_cast<uint64_t>(value);
  }

  /// Whether every value of the first format is one of the second.
  bool widens(unsigned from, unsigned to) const {
    const Format &narrow = terms.formats[from], &wide = terms.formats[to];
    return narrow.precision <= wide.precision &&
           narrow.largest <= wide.largest && narrow.smallest >= wide.smallest &&
           wide.hasInfinity;
  }
  bool isExtension(Term term) const {
    Head inner = terms.head(term);
    return inner.op == O::Convert && widens(inner.detail, inner.format);
  }

  /// As a value of the format that is being converted to, if it is one.
  Term narrowed(Term term) const {
    if (isConstant(term))
      return terms.formats[head.format].round(terms.realOf(term)) ==
                     terms.realOf(term)
                 ? term
                 : Term();
    return isExtension(term) && terms.head(term).detail == head.format
               ? first(term)
               : Term();
  }

  Term convert() const {
    Head inner = terms.head(a);
    if (head.detail == head.format)
      return a;
    if (isExtension(a))
      return terms.make({O::Convert, 0, head.format, head.sign, inner.detail},
                        first(a));
    // Rounding twice does no harm with more than twice the bits (Figueroa).
    const Format &narrow = terms.formats[head.format],
                 &wide = terms.formats[head.detail];
    if (inner.op < O::RealAdd || inner.op > O::RealDiv || !narrow.hasInfinity ||
        wide.precision < (2 * narrow.precision) + 2 ||
        wide.minExponent > 4 * narrow.minExponent)
      return {};
    Term x = narrowed(first(a)), y = narrowed(second(a));
    return x && y ? terms.make({inner.op, 0, head.format}, x, y) : Term();
  }

  Term onReals() const {
    int exponent = 0;
    switch (head.op) {
    case O::RealAdd:
      return isReal(b, -0.0) ? a : Term();
    case O::RealMul:
      return isReal(b, 1) ? a : Term();
    case O::RealDiv:
      if (!isConstant(b) || !std::isnormal(1 / terms.realOf(b)) ||
          std::abs(std::frexp(terms.realOf(b), &exponent)) != 0.5)
        return {};
      return terms.make({O::RealMul, 0, head.format}, a,
                        terms.real(1 / terms.realOf(b)));
    case O::RealNeg:
      if (isExtension(a))
        return terms.make(terms.head(a), terms.make(head, first(a)));
      if (isConstant(a))
        return terms.real(-terms.realOf(a));
      return terms.is(O::RealNeg, a) ? first(a) : Term();
    case O::RealGreatest:
    case O::RealLeast:
      return a == b ||
                     (head.detail == 0 &&
                      isReal(b, head.op == O::RealLeast ? HUGE_VAL : -HUGE_VAL))
                 ? a
                 : Term();
    case O::Convert:
      return convert();
    default:
      return {};
    }
  }

  Terms &terms;
  Head head;
  Term a, b, c;
};

Term Terms::make(Head head, Term a, Term b, Term c) {
  bool isUnary =
      llvm::is_contained({O::CountOnes, O::CountLeadingZeros, O::Resize,
                          O::RealNeg, O::RealAbs, O::Convert, O::Function},
                         head.op);
  if (isFull() || !a || (!b && !isUnary) ||
      (!c && (head.op == O::Select || head.op == O::RealFma)))
    return {};
  return Simplifier(*this, head, a, b, c).run();
}

} // namespace mlir::guard::eval
