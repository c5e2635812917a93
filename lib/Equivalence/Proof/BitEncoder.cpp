// Puts a query to Z3 as bit vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Query.h"
#include "Semantics/Reals.h"

#include "llvm/ADT/bit.h"

namespace mlir::guard::eval {

namespace {

using O = Operator;

/// Everything becomes a bit vector, and a condition one of a single bit.
class BitEncoder {
public:
  BitEncoder(Z3_context z, const Query &query)
      : z(z), terms(query.terms), query(query) {
    for (Term term : query.order)
      made.push_back(translate(term));
  }

  std::vector<Z3_ast> made;

private:
  Z3_ast operator[](Term term) const { return query.find(made, term); }
  Z3_ast isSet(Z3_ast bit) const { return Z3_mk_eq(z, bit, number(1, 1)); }
  Z3_ast number(uint64_t bits, unsigned width) const {
    return Z3_mk_unsigned_int64(z, bits, Z3_mk_bv_sort(z, width));
  }
  Z3_ast bitOf(Z3_ast test) const {
    return Z3_mk_ite(z, test, number(1, 1), number(0, 1));
  }
  unsigned widthOf(Z3_ast x) const {
    return Z3_get_bv_sort_size(z, Z3_get_sort(z, x));
  }
  Z3_ast resize(Z3_ast x, unsigned width, bool isSigned = true) const {
    if (width <= widthOf(x))
      return Z3_mk_extract(z, width - 1, 0, x);
    return (isSigned ? Z3_mk_sign_ext : Z3_mk_zero_ext)(z, width - widthOf(x),
                                                        x);
  }

  using Binary = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);
  Z3_ast inWidth(Binary op, Z3_ast a, Z3_ast b, unsigned width,
                 bool isSigned) const {
    return op(z, resize(a, width, isSigned), resize(b, width, isSigned));
  }
  Z3_ast overflows(Binary op, Z3_ast a, Z3_ast b, unsigned enough,
                   bool isSigned) const {
    Z3_ast exact = inWidth(op, a, b, enough, isSigned);
    Z3_ast kept = resize(resize(exact, widthOf(a)), enough, isSigned);
    return bitOf(Z3_mk_not(z, Z3_mk_eq(z, exact, kept)));
  }
  Z3_ast count(Z3_ast x, bool countsOnes) const {
    unsigned width = widthOf(x);
    Z3_ast total = number(countsOnes ? 0 : width, width);
    for (unsigned i = 0; i < width; ++i) {
      Z3_ast bit = Z3_mk_extract(z, i, i, x);
      total = countsOnes ? Z3_mk_bvadd(z, total, resize(bit, width, false))
                         : Z3_mk_ite(z, isSet(bit),
                                     number(width - 1 - i, width), total);
    }
    return total;
  }

  Z3_ast magnitude(Z3_ast x) const {
    return Z3_mk_bvxor(z, x, Z3_mk_bvashr(z, x, number(63, 64)));
  }
  Z3_ast isNaN(Z3_ast x) const {
    return Z3_mk_bvsgt(z, magnitude(x),
                       number(llvm::bit_cast<uint64_t>(HUGE_VAL), 64));
  }
  Z3_ast compareReals(unsigned relations, Z3_ast a, Z3_ast b) const {
    auto has = [&](unsigned relation) {
      return number((relations & relation) != 0, 1);
    };
    auto unsignedZero = [&](Z3_ast x) {
      return Z3_mk_ite(z, Z3_mk_eq(z, x, number(UINT64_MAX, 64)), number(0, 64),
                       x);
    };
    Z3_ast x = unsignedZero(a), y = unsignedZero(b);
    Z3_ast ordered = Z3_mk_ite(
        z, Z3_mk_eq(z, x, y), has(kEqual),
        Z3_mk_ite(z, Z3_mk_bvslt(z, x, y), has(kLess), has(kGreater)));
    return Z3_mk_ite(z, isNaN(a), has(kUnordered),
                     Z3_mk_ite(z, isNaN(b), has(kUnordered), ordered));
  }
  Z3_ast extremeOfReals(Head head, Z3_ast a, Z3_ast b) const {
    bool ignoresNaN = head.detail != 0;
    Z3_ast takesFirst =
        (head.op == O::RealLeast ? Z3_mk_bvslt : Z3_mk_bvsgt)(z, a, b);
    return Z3_mk_ite(z, isNaN(a), ignoresNaN ? b : a,
                     Z3_mk_ite(z, isNaN(b), ignoresNaN ? a : b,
                               Z3_mk_ite(z, takesFirst, a, b)));
  }
  Z3_ast apply(Head head, SmallVector<Z3_ast, 3> operands,
               Z3_sort result) const {
    llvm::erase(operands, nullptr);
    if (commutes(head.op)) {
      Z3_ast a = operands[0], b = operands[1], isSorted = Z3_mk_bvslt(z, a, b);
      operands[0] = Z3_mk_ite(z, isSorted, a, b);
      operands[1] = Z3_mk_ite(z, isSorted, b, a);
    }
    SmallVector<Z3_sort, 3> sorts;
    for (Z3_ast operand : operands)
      sorts.push_back(Z3_get_sort(z, operand));
    std::string name = "f" + std::to_string(llvm::bit_cast<uint64_t>(head));
    return Z3_mk_app(z,
                     Z3_mk_func_decl(z, Z3_mk_string_symbol(z, name.c_str()),
                                     sorts.size(), sorts.data(), result),
                     operands.size(), operands.data());
  }

  Z3_ast translate(Term term) const {
    Head head = terms.head(term);
    unsigned width = head.width == 0 ? 64 : head.width;
    bool isSigned = head.sign == Sign::Signed;
    Term first = terms.operand(term, 0), second = terms.operand(term, 1);
    Z3_ast a = (*this)[first], b = (*this)[second],
           c = (*this)[terms.operand(term, 2)];
    auto less = [&] { return (isSigned ? Z3_mk_bvslt : Z3_mk_bvult)(z, a, b); };
    switch (head.op) {
    case O::Constant:
      return number(head.width == 0 ? rankOf(terms.payload(term))
                                    : terms.payload(term),
                    width);
    case O::Input:
      return Z3_mk_const(z, Z3_mk_int_symbol(z, static_cast<int>(made.size())),
                         Z3_mk_bv_sort(z, width));
    case O::Select:
      return Z3_mk_ite(z, isSet(a), b, c);
    case O::Add:
      return Z3_mk_bvadd(z, a, b);
    case O::Sub:
      return Z3_mk_bvsub(z, a, b);
    case O::Mul:
      return resize(
          inWidth(Z3_mk_bvmul, a, b, terms.significantBits(term), true), width);
    case O::MulHigh:
      return Z3_mk_extract(z, (2 * width) - 1, width,
                           inWidth(Z3_mk_bvmul, a, b, 2 * width, isSigned));
    case O::Div:
      return (isSigned ? Z3_mk_bvsdiv : Z3_mk_bvudiv)(z, a, b);
    case O::Rem:
      return (isSigned ? Z3_mk_bvsrem : Z3_mk_bvurem)(z, a, b);
    case O::And:
      return Z3_mk_bvand(z, a, b);
    case O::Or:
      return Z3_mk_bvor(z, a, b);
    case O::Xor:
      return Z3_mk_bvxor(z, a, b);
    case O::Shl:
      return Z3_mk_bvshl(z, a, b);
    case O::Shr:
      return (isSigned ? Z3_mk_bvashr : Z3_mk_bvlshr)(z, a, b);
    case O::Greatest:
      return Z3_mk_ite(z, less(), b, a);
    case O::Least:
      return Z3_mk_ite(z, less(), a, b);
    case O::CountOnes:
    case O::CountLeadingZeros:
      return count(a, head.op == O::CountOnes);
    case O::Resize:
      return resize(a, width, isSigned);
    case O::Equal:
      return bitOf(Z3_mk_eq(z, a, b));
    case O::Less:
      return bitOf(less());
    case O::AddOverflows:
      return overflows(Z3_mk_bvadd, a, b, widthOf(a) + 1, isSigned);
    case O::SubOverflows:
      return overflows(Z3_mk_bvsub, a, b, widthOf(a) + 1, isSigned);
    case O::MulOverflows:
      return overflows(Z3_mk_bvmul, a, b,
                       isSigned ? terms.significantBits(first) +
                                      terms.significantBits(second)
                                : 2 * widthOf(a),
                       isSigned);
    case O::RealNeg:
      return Z3_mk_bvnot(z, a);
    case O::RealAbs:
      return magnitude(a);
    case O::RealCompare:
      return compareReals(head.detail, a, b);
    case O::RealGreatest:
    case O::RealLeast:
      return extremeOfReals(head, a, b);
    default:
      return apply(head, {a, b, c}, Z3_mk_bv_sort(z, width));
    }
  }

  Z3_context z;
  const Terms &terms;
  const Query &query;
};

} // namespace

std::vector<Z3_ast> encodeAsBits(Z3_context z, const Query &query) {
  return BitEncoder(z, query).made;
}

} // namespace mlir::guard::eval
