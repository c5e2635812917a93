// Terms: what an element is, as a function of the inputs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_TERMS_TERMS_H
#define GUARD_LIB_SEMANTICS_TERMS_TERMS_H

#include "Semantics/Format.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>
#include <vector>

namespace mlir::guard::eval {

/// A node, with all of its inputs read `shift` elements further on. So the
/// elements of an elementwise op share one node, and moving them makes none.
struct Term {
  uint64_t key() const { return (uint64_t{node} << 32) | uint32_t(shift); }
  static Term ofKey(uint64_t key) {
    return {static_cast<uint32_t>(key >> 32), static_cast<int32_t>(key)};
  }
  explicit operator bool() const { return node != 0; }
  bool operator==(Term other) const { return key() == other.key(); }
  bool operator!=(Term other) const { return key() != other.key(); }

  uint32_t node = 0;
  int32_t shift = 0;
};

/// Each means what the member of its name in Algebra.h does.
enum class Operator : uint8_t {
  Constant,
  Input,
  /// A value, and the condition under which it is poison. Only a cell holds it.
  Poisoned,
  Select,

  Add,
  Sub,
  Mul,
  MulHigh,
  Div,
  Rem,
  And,
  Or,
  Xor,
  Shl,
  Shr,
  Greatest,
  Least,
  CountOnes,
  CountLeadingZeros,
  Resize,
  Equal,
  Less,
  AddOverflows,
  SubOverflows,
  MulOverflows,

  RealAdd,
  RealMul,
  RealDiv,
  RealFma,
  RealNeg,
  RealAbs,
  RealGreatest,
  RealLeast,
  RealCompare,
  Convert,
  /// Nothing is known of it but that it is one.
  Function,
};

/// Whether its first two operands may change places.
bool commutes(Operator op);

/// All of a node but its operands.
struct Head {
  Operator op;
  /// Of the result; 0 for a float.
  uint8_t width = 0;
  /// That which a float is rounded to, by its number among the `Terms`.
  uint8_t format = 0;
  Sign sign = Sign::Signed;
  /// The relations of a comparison, whether an extreme ignores NaN, the format
  /// that is converted from, or the name of a function.
  uint32_t detail = 0;
};

/// Holds each node once, so that equal terms have equal keys.
class Terms {
public:
  /// Each request for a term counts against `capacity`, so that it bounds time
  /// as well as memory.
  explicit Terms(size_t capacity);
  bool isFull() const { return capacity == 0; }

  Term integer(unsigned width, uint64_t bits);
  Term truth(bool value) const { return {1U + value, 0}; }
  Term real(double value);
  /// The first element of something that comes from outside.
  Term input(uint64_t source, unsigned width);
  /// Simplifies it, only in ways that keep every bit. Gives no term if an
  /// operand is none, or if there is no room.
  Term make(Head head, Term a, Term b = {}, Term c = {});
  /// As wide as its operands.
  Term combine(Operator op, Term a, Term b) {
    return make({op, head(a).width}, a, b);
  }
  Term isFalse(Term condition) {
    return combine(Operator::Xor, condition, truth(true));
  }
  uint8_t numberOf(const Format &format);

  Head head(Term term) const { return nodes[term.node].head; }
  bool is(Operator op, Term term) const { return head(term).op == op; }
  /// No term past the last.
  Term operand(Term term, size_t number) const {
    const Node &node = nodes[term.node];
    return node.operands[0] ? shifted(node.operands[number], term.shift)
                            : Term();
  }
  Term shifted(Term term, int32_t distance) const {
    return {term.node, term.shift + (hasInputs(term) ? distance : 0)};
  }
  bool hasInputs(Term term) const { return nodes[term.node].hasInputs; }
  /// The bits of a constant, or the source of an input.
  uint64_t payload(Term term) const {
    return nodes[term.node].operands[1].key();
  }
  double realOf(Term constant) const;
  /// How many bits an integer needs at most, as a signed one.
  unsigned significantBits(Term term) const {
    return nodes[term.node].significantBits;
  }

  /// Visits each term under `root` that is not done, after its operands, which
  /// makes it done. Stops if `visit` returns false.
  bool walk(Term root, function_ref<bool(Term)> isDone,
            function_ref<bool(Term)> visit) const;

private:
  friend class Simplifier;

  struct Node {
    Head head;
    /// A leaf has no first, and its payload in the second.
    std::array<Term, 3> operands;
    uint8_t significantBits = 0;
    bool hasInputs = false;
  };

  Term leaf(Head head, uint64_t payload);
  Term intern(Head head, std::array<Term, 3> operands);
  uint32_t find(const Node &node);
  unsigned countSignificantBits(const Node &node) const;

  size_t capacity;
  std::vector<Node> nodes;
  llvm::DenseMap<uint64_t, uint32_t> byHash;
  std::vector<Format> formats;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_TERMS_TERMS_H
