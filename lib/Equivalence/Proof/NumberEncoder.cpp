// Puts a query to Z3 as linear arithmetic on whole numbers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Query.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::eval {

namespace {

using O = Operator;

/// Each term becomes the signed number of its bits, so that true is -1.
class NumberEncoder {
public:
  NumberEncoder(Z3_context z, const Query &query)
      : z(z), terms(query.terms), query(query) {}

  std::vector<Z3_ast> run() && {
    for (Term term : query.order)
      if (!made.emplace_back(translate(term)))
        return {};
    return std::move(made);
  }

private:
  Z3_ast number(int64_t value) const {
    return Z3_mk_int64(z, value, Z3_mk_int_sort(z));
  }
  Z3_ast powerOfTwo(unsigned exponent) const {
    APInt power = APInt::getOneBitSet(exponent + 1, exponent);
    return Z3_mk_numeral(z, llvm::toString(power, 10, /*Signed=*/false).c_str(),
                         Z3_mk_int_sort(z));
  }
  Z3_ast add(Z3_ast a, Z3_ast b) const {
    return Z3_mk_add(z, 2, std::array{a, b}.data());
  }
  Z3_ast sub(Z3_ast a, Z3_ast b) const {
    return Z3_mk_sub(z, 2, std::array{a, b}.data());
  }
  Z3_ast mul(Z3_ast a, Z3_ast b) const {
    return Z3_mk_mul(z, 2, std::array{a, b}.data());
  }
  Z3_ast isNegative(Z3_ast x) const { return Z3_mk_lt(z, x, number(0)); }
  Z3_ast truth(Z3_ast test) const {
    return Z3_mk_ite(z, test, number(-1), number(0));
  }
  Z3_ast wrap(Z3_ast x, unsigned width) const {
    Z3_ast half = powerOfTwo(width - 1);
    return sub(Z3_mk_mod(z, add(x, half), powerOfTwo(width)), half);
  }
  /// Null for no term.
  Z3_ast read(Term term, Sign sign) const {
    Z3_ast x = query.find(made, term);
    if (!x || sign == Sign::Signed)
      return x;
    if (terms.is(O::Constant, term))
      return Z3_mk_unsigned_int64(z, terms.payload(term), Z3_mk_int_sort(z));
    return Z3_mk_ite(z, isNegative(x),
                     add(x, powerOfTwo(terms.head(term).width)), x);
  }
  Z3_ast overflows(Z3_ast exact, unsigned width, Sign sign) const {
    Z3_ast shifted =
        sign == Sign::Signed ? add(exact, powerOfTwo(width - 1)) : exact;
    return Z3_mk_ite(z, isNegative(shifted), number(-1),
                     truth(Z3_mk_ge(z, shifted, powerOfTwo(width))));
  }

  /// Null if it is not linear.
  Z3_ast translate(Term term) const {
    Head head = terms.head(term);
    Term first = terms.operand(term, 0), second = terms.operand(term, 1);
    unsigned width = head.width, own = terms.head(first).width;
    Z3_ast a = read(first, head.sign), b = read(second, head.sign);
    auto fit = [&](Z3_ast x) {
      return terms.significantBits(term) < width ? x : wrap(x, width);
    };
    if (width == 0)
      return nullptr;
    switch (head.op) {
    case O::Constant:
      return number(llvm::SignExtend64(terms.payload(term), width));
    case O::Input:
      return Z3_mk_const(z, Z3_mk_int_symbol(z, static_cast<int>(made.size())),
                         Z3_mk_int_sort(z));
    case O::Select:
      return Z3_mk_ite(z, isNegative(a), b,
                       query.find(made, terms.operand(term, 2)));
    case O::Add:
      return fit(add(a, b));
    case O::Sub:
      return fit(sub(a, b));
    case O::Greatest:
    case O::Least:
      return Z3_mk_ite(z, (head.op == O::Least ? Z3_mk_lt : Z3_mk_gt)(z, a, b),
                       read(first, Sign::Signed), read(second, Sign::Signed));
    case O::Resize:
      return width > own ? a : fit(a);
    case O::Equal:
      return truth(Z3_mk_eq(z, a, b));
    case O::Less:
      return truth(Z3_mk_lt(z, a, b));
    case O::AddOverflows:
      return overflows(add(a, b), own, head.sign);
    case O::SubOverflows:
      return overflows(sub(a, b), own, head.sign);
    default:
      break;
    }
    if (width == 1 && head.op >= O::And && head.op <= O::Xor)
      return Z3_mk_ite(z, Z3_mk_eq(z, a, b), head.op == O::Xor ? number(0) : a,
                       number(head.op == O::And ? 0 : -1));
    if (!terms.is(O::Constant, second))
      return nullptr;

    uint64_t bits = terms.payload(second);
    bool isPositive = llvm::SignExtend64(bits, own) > 0;
    auto quotient = [&] {
      return Z3_mk_ite(
          z, isNegative(a),
          Z3_mk_unary_minus(z, Z3_mk_div(z, Z3_mk_unary_minus(z, a), b)),
          Z3_mk_div(z, a, b));
    };
    if (head.op == O::Mul)
      return fit(mul(a, b));
    if (head.op == O::MulHigh)
      return fit(Z3_mk_div(z, mul(a, b), powerOfTwo(width)));
    if (head.op == O::MulOverflows)
      return overflows(mul(a, b), own, head.sign);
    if (head.op == O::Shl && bits < width)
      return fit(mul(a, powerOfTwo(bits)));
    if (head.op == O::Shr && bits < width)
      return Z3_mk_div(z, a, powerOfTwo(bits));
    if (head.op == O::Div && isPositive)
      return bits == 1 ? read(first, Sign::Signed) : quotient();
    if (head.op == O::Rem && isPositive)
      return sub(a, mul(quotient(), b));
    if (head.op == O::And && isPositive && llvm::isMask_64(bits))
      return Z3_mk_mod(z, a, add(b, number(1)));
    return nullptr;
  }

  Z3_context z;
  const Terms &terms;
  const Query &query;
  std::vector<Z3_ast> made;
};

} // namespace

std::vector<Z3_ast> encodeAsNumbers(Z3_context z, const Query &query) {
  return NumberEncoder(z, query).run();
}

} // namespace mlir::guard::eval
