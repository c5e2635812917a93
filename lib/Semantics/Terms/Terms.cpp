// Holds each term once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Terms.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

namespace mlir::guard::eval {

Terms::Terms(size_t capacity)
    : capacity(std::max<size_t>(capacity, 3)), formats(1) {
  nodes.push_back({{Operator::Function}, {}});
  integer(1, 0);
  integer(1, 1);
}

uint32_t Terms::find(const Node &node) {
  auto head = llvm::bit_cast<uint64_t>(node.head);
  uint64_t hash = head;
  for (Term operand : node.operands) {
    hash = (hash ^ (hash >> 29) ^ operand.key()) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  // The map keeps the highest keys for itself.
  for (hash >>= 1; capacity > 0; ++hash) {
    --capacity;
    auto [entry, isNew] = byHash.try_emplace(hash, nodes.size());
    if (isNew)
      nodes.emplace_back(node).significantBits = countSignificantBits(node);
    if (const Node &found = nodes[entry->second];
        llvm::bit_cast<uint64_t>(found.head) == head &&
        found.operands == node.operands)
      return entry->second;
  }
  return 0;
}

Term Terms::leaf(Head head, uint64_t payload) {
  return {find({head,
                {Term(), Term::ofKey(payload)},
                0,
                head.op == Operator::Input}),
          0};
}

Term Terms::integer(unsigned width, uint64_t bits) {
  return leaf({Operator::Constant, static_cast<uint8_t>(width)},
              bits & llvm::maskTrailingOnes<uint64_t>(width));
}

Term Terms::real(double value) {
  return leaf({Operator::Constant}, llvm::bit_cast<uint64_t>(value));
}

Term Terms::input(uint64_t source, unsigned width) {
  return leaf({Operator::Input, static_cast<uint8_t>(width)}, source);
}

double Terms::realOf(Term constant) const {
  return llvm::bit_cast<double>(payload(constant));
}

Term Terms::intern(Head head, std::array<Term, 3> operands) {
  int32_t least = INT32_MAX;
  for (Term operand : operands)
    if (hasInputs(operand))
      least = std::min(least, operand.shift);
  bool isOpen = least != INT32_MAX;
  for (Term &operand : operands)
    operand = shifted(operand, -least);
  uint32_t node = find({head, operands, 0, isOpen});
  return {node, isOpen && node != 0 ? least : 0};
}

uint8_t Terms::numberOf(const Format &format) {
  auto found = llvm::find_if(formats, [&](const Format &other) {
    return other.semantics == format.semantics &&
           other.precision == format.precision;
  });
  if (found == formats.end())
    found = formats.insert(found, format);
  return found - formats.begin();
}

unsigned Terms::countSignificantBits(const Node &node) const {
  unsigned width = node.head.width;
  auto [a, b, c] = node.operands;
  if (width == 0 || node.head.op == Operator::Input)
    return width;
  if (node.head.op == Operator::Constant)
    return APInt(width, b.key()).getSignificantBits();
  bool isSigned = node.head.sign == Sign::Signed;
  unsigned bits = width,
           either = std::max(significantBits(a), significantBits(b));
  if (node.head.op == Operator::Select)
    bits = std::max(significantBits(b), significantBits(c));
  else if (node.head.op == Operator::Add || node.head.op == Operator::Sub)
    bits = either + 1;
  else if (node.head.op == Operator::Mul)
    bits = significantBits(a) + significantBits(b);
  else if (node.head.op == Operator::Greatest ||
           node.head.op == Operator::Least)
    bits = either;
  else if (node.head.op == Operator::Resize)
    bits = isSigned ? significantBits(a) : head(a).width + 1;
  else if (node.head.op == Operator::Shr && isSigned &&
           is(Operator::Constant, b) && payload(b) < width)
    bits = significantBits(a) -
           std::min<unsigned>(payload(b), significantBits(a) - 1);
  return std::min(bits, width);
}

bool Terms::walk(Term root, function_ref<bool(Term)> isDone,
                 function_ref<bool(Term)> visit) const {
  // A long sum is too deep for recursion.
  SmallVector<std::pair<Term, size_t>, 32> stack;
  if (!isDone(root))
    stack.emplace_back(root, 0);
  while (!stack.empty()) {
    auto [term, number] = stack.back();
    ++stack.back().second;
    if (Term next = number < 3 ? operand(term, number) : Term()) {
      if (!isDone(next))
        stack.emplace_back(next, 0);
    } else if (!visit(stack.pop_back_val().first)) {
      return false;
    }
  }
  return true;
}

} // namespace mlir::guard::eval
