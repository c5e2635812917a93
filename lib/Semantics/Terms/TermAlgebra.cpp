// The domains of Algebra.h, for cells that hold terms.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TermAlgebra.h"

#include "llvm/Support/DJB.h"

namespace mlir::guard::eval {

Cell TermLogic::make(Head head, ArrayRef<Cell> operands) const {
  Terms &terms = path.terms;
  std::array<Term, 3> values;
  Term poison = terms.truth(false);
  for (size_t i = 0; i < operands.size(); ++i) {
    Guarded operand = path.read(operands[i]);
    values[i] = operand.value;
    if (operand.poison != terms.truth(false))
      poison = terms.combine(Operator::Or, poison, operand.poison);
  }
  return path.cellOf(terms.make(head, values[0], values[1], values[2]), poison);
}

Cell TermLogic::alike(Operator op, Cell a, Cell b, Sign sign) const {
  return make({op, path.terms.head(path.read(a).value).width, 0, sign}, {a, b});
}

Cell TermLogic::truth(bool value) const {
  return path.cellOf(path.terms.truth(value));
}

Cell TermLogic::select(Cell condition, Cell a, Cell b) const {
  Terms &terms = path.terms;
  Guarded test = path.read(condition), x = path.read(a), y = path.read(b);
  Term poison = test.poison;
  if (poison != terms.combine(Operator::Or, x.poison, y.poison))
    poison = terms.combine(
        Operator::Or, poison,
        terms.make({Operator::Select, 1}, test.value, x.poison, y.poison));
  return path.cellOf(terms.make({Operator::Select, terms.head(x.value).width},
                                test.value, x.value, y.value),
                     poison);
}

Cell TermLogic::poisonIf(Cell condition, Cell value, Status why) const {
  Terms &terms = path.terms;
  Guarded test = path.read(condition), x = path.read(value);
  Term poison = terms.combine(Operator::Or, x.poison, test.poison);
  return path.cellOf(x.value,
                     isLenient && why == Status::Wrapped
                         ? poison
                         : terms.combine(Operator::Or, poison, test.value));
}

Cell TermLogic::trapIf(Cell condition, Cell value) const {
  Guarded test = path.read(condition);
  path.trapIf(path.terms.combine(Operator::And, test.value,
                                 path.terms.isFalse(test.poison)));
  return value;
}

Cell TermLogic::isUndefined(Cell x) const {
  return path.cellOf(path.read(x).poison);
}

static Head byteHead(Terms &terms, const Format &format, unsigned number) {
  return {Operator::Function, 8, terms.numberOf(format), Sign::Signed,
          llvm::djbHash("byte", (format.width * 8) + number)};
}

Cell TermLogic::byteOf(const Format &format, Cell x, unsigned number) const {
  return make(byteHead(path.terms, format, number), x);
}

Cell TermLogic::fromBytes(const Format &format, ArrayRef<Cell> bytes) const {
  Guarded first = path.read(bytes.front());
  Cell whole = path.cellOf(path.terms.operand(first.value, 0), first.poison);
  for (auto [number, byte] : llvm::enumerate(bytes))
    path.isLost |= !byte.isSymbolic() ||
                   byte.integer != byteOf(format, whole, number).integer;
  return whole;
}

Cell TermIntegers::constant(int64_t value) const {
  return path.cellOf(path.terms.integer(own, value));
}

Cell TermIntegers::pick(const Array &table, Cell index) const {
  std::vector<Cell> choices;
  for (Cell cell : table.cells())
    choices.push_back(path.lift(cell, table.format));
  // Each bit of the index, from the lowest, halves them.
  TermIntegers w = wide();
  for (int64_t bit = 1; choices.size() > 1; bit *= 2) {
    Cell isClear = w.eq(w.bitAnd(index, w.constant(bit)), w.constant(0));
    for (size_t i = 0; i < choices.size(); i += 2)
      choices[i / 2] = select(isClear, choices[i],
                              choices[std::min(i + 1, choices.size() - 1)]);
    choices.resize((choices.size() + 1) / 2);
  }
  return choices.front();
}

TermFloats::TermFloats(const ScalarOp &op)
    : TermLogic(op.options), from(path.terms.numberOf(*op.operands.front())),
      to(path.terms.numberOf(*op.result)),
      operandWidth(op.operands.front()->width), resultWidth(op.result->width),
      resultSign(signOf(*op.result)), convertsOperand(op.operands.size() == 1) {
}

TermFloats TermFloats::roundingTo(const Format &format) const {
  TermFloats other = *this;
  other.to = path.terms.numberOf(format);
  return other;
}

Cell TermFloats::constant(double value) const {
  return path.cellOf(path.terms.real(value));
}

Cell TermFloats::function(StringRef name, ArrayRef<Cell> operands,
                          uint8_t width, Sign sign) const {
  return make(
      {O::Function, width, width == 0 ? to : from, sign, llvm::djbHash(name)},
      operands);
}

Cell TermFloats::apply(const Approximated &approximated, Cell x) const {
  Cell one = constant(1);
  if (approximated.name == "reciprocal")
    return div(one, x);
  if (approximated.name == "sigmoid")
    return div(one, add(one, function("exp", neg(x))));
  return function(approximated.name, x);
}

Cell TermFloats::step(double (*round)(double), Cell x) const {
  // These tell the five ways to round apart.
  std::string name = "round";
  for (double probe : {0.25, 0.5, 0.75, -0.25})
    name += round(probe) == 0 ? '0' : '1';
  return function(name, x);
}

Cell TermFloats::extreme(Extreme which, bool ignoresNaN, Cell a, Cell b) const {
  return make({which == Extreme::Least ? O::RealLeast : O::RealGreatest, 0, 0,
               Sign::Signed, ignoresNaN},
              {a, b});
}

Cell TermFloats::compare(unsigned relations, Cell a, Cell b) const {
  return make({O::RealCompare, 1, 0, Sign::Signed, relations}, {a, b});
}

Cell TermFloats::convert(llvm::RoundingMode mode, Cell x) const {
  if (mode == llvm::RoundingMode::NearestTiesToEven && convertsOperand)
    return make({O::Convert, 0, to, Sign::Signed, from}, x);
  return function(llvm::spell(mode), x);
}

Cell TermFloats::fromInteger(Sign sign, Cell x) const {
  return function("from integer", make({O::Resize, 64, 0, sign}, x), 0,
                  operandWidth == 64 ? sign : Sign::Signed);
}

Cell TermFloats::toInteger(Sign sign, Cell x) const {
  return poisonIf(function("exceeds", {x, constant(resultWidth)}, 1, sign),
                  function("toward zero", x, resultWidth, sign));
}

Cell TermFloats::toNearestInteger(Cell x) const {
  return poisonIf(isNaN(x), function("saturate", x, resultWidth, resultSign));
}

Cell TermFloats::bitcast(Cell x) const {
  if (from == to)
    return x;
  if (from != 0)
    x = function("bits", x, resultWidth);
  return to == 0 ? x : function("from bits", x);
}

namespace {

/// Remembers the last element. The next is mostly that, further on.
struct TermKernel {
  Cell operator()(const Cell *x) {
    if (std::none_of(x, x + formats.size(), std::mem_fn(&Cell::isSymbolic)))
      if (Cell result = concrete(x);
          result.status != Status::Unstable && !result.isSymbolic())
        return result;

    Terms &terms = path->terms;
    if (std::optional<int32_t> distance = findDistance(x))
      return path->cellOf(terms.shifted(last, *distance));
    SmallVector<Cell, 3> lifted;
    for (auto [i, format] : llvm::enumerate(formats))
      lifted.push_back(path->lift(x[i], format));
    size_t traps = path->traps.size();
    Cell result = symbolic(lifted.data());
    lastOperands.assign(x, x + formats.size());
    last = traps == path->traps.size() && !path->isLost
               ? Term::ofKey(result.integer)
               : Term();
    return result;
  }

  std::optional<int32_t> findDistance(const Cell *x) const {
    std::optional<int32_t> distance;
    if (!last)
      return std::nullopt;
    for (const Cell &earlier : lastOperands) {
      const Cell &now = *x++;
      auto a = Term::ofKey(earlier.integer), b = Term::ofKey(now.integer);
      if (earlier.status != now.status || earlier.error != now.error ||
          a.node != b.node)
        return std::nullopt;
      if (now.isSymbolic() && path->terms.hasInputs(b))
        distance = distance.value_or(b.shift - a.shift);
      if ((now.isSymbolic() ? path->terms.shifted(a, distance.value_or(0))
                            : a) != b)
        return std::nullopt;
    }
    return distance;
  }

  Path *path;
  Kernel concrete, symbolic;
  SmallVector<Format, 3> formats = {};
  SmallVector<Cell, 3> lastOperands = {};
  Term last = {};
};

} // namespace

Kernel withTerms(const ScalarOp &op, Kernel concrete, Kernel symbolic) {
  TermKernel kernel{op.options.path, std::move(concrete), std::move(symbolic)};
  for (const Format *format : op.operands)
    kernel.formats.push_back(*format);
  return kernel;
}

} // namespace mlir::guard::eval
