// A question for the solver.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Query.h"

#include "Semantics/Seeded.h"

#include "llvm/ADT/bit.h"

namespace mlir::guard::eval {

Query::Query(const Terms &terms, ArrayRef<Term> conditions) : terms(terms) {
  constexpr size_t kMaxGates = 150'000, kGatesPerFloat = 4000, kWide = 24;
  using O = Operator;
  auto mix = [&](uint64_t word) { hash = Random(hash, word).next() >> 1; };
  auto isDone = [&](Term term) { return positions.contains(term.key()); };
  auto add = [&](Term term) {
    Head head = terms.head(term);
    positions[term.key()] = order.size();
    order.push_back(term);
    mix(llvm::bit_cast<uint64_t>(head));
    mix(head.op == O::Constant ? terms.payload(term) : 0);
    for (size_t i = 0; i < 3 && terms.operand(term, i); ++i)
      mix(positions[terms.operand(term, i).key()]);
    size_t bits = terms.significantBits(terms.operand(term, 0));
    bool multiplies =
        (head.op >= O::Mul && head.op <= O::Rem) || head.op == O::MulOverflows;
    wideProducts +=
        multiplies &&
        bits + terms.significantBits(terms.operand(term, 1)) > kWide;
    inputs += head.op == O::Input;
    hasFloats |= head.op >= O::RealAdd;
    gates += head.op >= O::RealAdd
                 ? kGatesPerFloat / (head.op == O::RealCompare ? 8 : 1)
                 : 1 + (bits * (multiplies ? bits : 2));
    return gates < kMaxGates;
  };
  for (Term condition : conditions) {
    isTooLarge = isTooLarge || !terms.walk(condition, isDone, add);
    mix(positions.lookup(condition.key()));
  }
}

} // namespace mlir::guard::eval
