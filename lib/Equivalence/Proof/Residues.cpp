// Evaluates terms modulo a large prime, at one random point.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Residues.h"

#include "Semantics/Seeded.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/bit.h"

#include <cmath>

namespace mlir::guard::eval {

namespace {

__extension__ using Product = unsigned __int128;

/// Far from any power of 2, so that no shift is a small factor in disguise.
constexpr uint64_t kPrime = 0xB7E151628AED2A6B;

uint64_t reduce(Product value) { return static_cast<uint64_t>(value % kPrime); }

uint64_t plus(uint64_t a, uint64_t b) { return reduce(Product(a) + b); }
uint64_t times(uint64_t a, uint64_t b) { return reduce(Product(a) * b); }
uint64_t negated(uint64_t a) { return reduce(kPrime - reduce(a)); }

uint64_t power(uint64_t base, uint64_t exponent) {
  uint64_t result = 1;
  for (; exponent != 0; exponent >>= 1, base = times(base, base))
    result = exponent & 1 ? times(result, base) : result;
  return result;
}

uint64_t ofInteger(int64_t value) {
  return value < 0 ? negated(0 - static_cast<uint64_t>(value)) : value;
}

uint64_t ofFinite(double value) {
  constexpr int kDigits = 53;
  int exponent = 0;
  double fraction = std::frexp(value, &exponent);
  exponent -= kDigits;
  return times(ofInteger(static_cast<int64_t>(std::ldexp(fraction, kDigits))),
               power(exponent < 0 ? (kPrime / 2) + 1 : 2, std::abs(exponent)));
}

uint64_t hash(uint64_t seed, uint64_t word) {
  return reduce(Random(seed, word).next());
}

/// Scrambles the bits in a way that the same call with `isInverse` undoes.
uint64_t permute(uint64_t key, uint64_t bits, bool isInverse) {
  for (uint64_t i = 0; i < 4; ++i) {
    uint64_t round = isInverse ? 3 - i : i;
    unsigned source = round % 2 == 0 ? 0 : 32;
    auto mask =
        static_cast<uint32_t>(hash(key + round, uint32_t(bits >> source)));
    bits ^= uint64_t{mask} << (32 - source);
  }
  return bits;
}

} // namespace

uint64_t Residues::compute(Term term) const {
  using O = Operator;
  Head head = terms.head(term);
  auto name = llvm::bit_cast<uint64_t>(head);
  if (head.op == O::Constant && head.width != 0)
    return ofInteger(llvm::SignExtend64(terms.payload(term), head.width));
  if (head.op == O::Constant && overTheReals &&
      std::isfinite(terms.realOf(term)))
    return ofFinite(terms.realOf(term));
  if (head.op == O::Constant || head.op == O::Input)
    return hash(hash(name, terms.payload(term)), term.shift);

  auto operand = [&](size_t number) {
    return known.lookup(terms.operand(term, number).key());
  };
  uint64_t a = operand(0), b = operand(1);
  bool isRing = head.op < O::RealAdd || overTheReals;
  switch (isRing || head.op > O::RealNeg ? head.op : O::Function) {
  case O::Add:
  case O::RealAdd:
    return plus(a, b);
  case O::Sub:
    return plus(a, negated(b));
  case O::Mul:
  case O::RealMul:
    return times(a, b);
  case O::RealFma:
    return plus(times(a, b), operand(2));
  case O::RealNeg:
    return negated(a);
  case O::RealDiv:
    if (b != 0)
      return times(a, power(b, kPrime - 2));
    break;
  case O::Shl:
    if (terms.is(O::Constant, terms.operand(term, 1)) && b < head.width)
      return times(a, uint64_t{1} << b);
    break;
  case O::And:
  case O::Or:
  case O::Xor:
  case O::Greatest:
  case O::Least:
  case O::RealGreatest:
  case O::RealLeast:
    // A sum in disguise, so that its operands may come in any order.
    return permute(name, permute(name, a, false) + permute(name, b, false),
                   true);
  default:
    break;
  }
  // One residue stands for other bits at another width.
  for (size_t number : {0, 1})
    name = hash(name, terms.head(terms.operand(term, number)).width);
  if (commutes(head.op) && a > b)
    std::swap(a, b);
  return hash(hash(hash(name, a), b), operand(2));
}

uint64_t Residues::of(Term term) {
  terms.walk(
      term, [&](Term other) { return known.contains(other.key()); },
      [&](Term other) {
        uint64_t residue = compute(other);
        return known.try_emplace(other.key(), residue).second;
      });
  return known.lookup(term.key());
}

std::vector<Term> findInputs(const Terms &terms, ArrayRef<Term> roots) {
  llvm::DenseSet<uint64_t> seen;
  std::vector<Term> inputs;
  for (Term root : roots)
    terms.walk(
        root, [&](Term term) { return seen.contains(term.key()); },
        [&](Term term) {
          if (terms.is(Operator::Input, term))
            inputs.push_back(term);
          return seen.insert(term.key()).second;
        });
  return inputs;
}

std::vector<Term> findSupport(const Terms &terms, Term a, Term b) {
  constexpr size_t kMaxEvaluated = 1 << 21;
  std::vector<Term> support = findInputs(terms, {a, b}), zeros;
  size_t evaluated = 0;
  auto differWithout = [&](ArrayRef<Term> more) {
    Residues residues(terms, /*overTheReals=*/true);
    for (Term input : llvm::concat<const Term>(zeros, more))
      residues.setToZero(input);
    bool differ = !residues.areEqual(a, b);
    evaluated += residues.size();
    return differ;
  };
  if (!differWithout({}))
    return {};
  for (size_t length = llvm::bit_floor(support.size()); length > 0; length /= 2)
    for (size_t start = 0; start < support.size();) {
      if (evaluated > kMaxEvaluated)
        return {};
      ArrayRef<Term> part =
          ArrayRef(support).drop_front(start).take_front(length);
      if (!differWithout(part)) {
        start += length;
        continue;
      }
      llvm::append_range(zeros, part);
      auto first = support.begin() + static_cast<ptrdiff_t>(start);
      support.erase(first, first + static_cast<ptrdiff_t>(part.size()));
    }
  return support;
}

} // namespace mlir::guard::eval
