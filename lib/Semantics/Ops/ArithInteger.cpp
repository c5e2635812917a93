// The integer ops of the arith, index and math dialects, and their twins in the
// LLVM dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Algebra.h"
#include "Semantics/OpFlags.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::guard::eval {

namespace {

constexpr Sign kSigned = Sign::Signed, kUnsigned = Sign::Unsigned;

/// Wraps, unless a flag promises that it need not. `overflows` takes a sign
/// ahead of the operands.
template <typename Rule, typename Test>
Kernel wrapping(const ScalarOp &op, Rule rule, Test overflows) {
  WrapFlags flags = wrapFlagsOf(op.op);
  if (!flags.noSigned && !flags.noUnsigned)
    return kernelOf<Integers>(op, rule);
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    Cell result = rule(d, a, b);
    if (flags.noSigned)
      result = d.poisonIf(overflows(d, kSigned, a, b), result);
    if (flags.noUnsigned)
      result = d.poisonIf(overflows(d, kUnsigned, a, b), result);
    return result;
  });
}

Kernel add(const ScalarOp &op) {
  return wrapping(
      op, [](const auto &d, Cell a, Cell b) { return d.add(a, b); },
      [](const auto &d, auto... x) { return d.addOverflows(x...); });
}

Kernel subtract(const ScalarOp &op) {
  return wrapping(
      op, [](const auto &d, Cell a, Cell b) { return d.sub(a, b); },
      [](const auto &d, auto... x) { return d.subOverflows(x...); });
}

Kernel multiply(const ScalarOp &op) {
  return wrapping(
      op, [](const auto &d, Cell a, Cell b) { return d.mul(a, b); },
      [](const auto &d, auto... x) { return d.mulOverflows(x...); });
}

Kernel shiftLeft(const ScalarOp &op) {
  return wrapping(
      op,
      [](const auto &d, Cell a, Cell n) {
        return checkShift(d, n, d.shl(a, n));
      },
      [](const auto &d, Sign sign, Cell a, Cell n) {
        return d.ne(d.shr(sign, d.shl(a, n), n), a);
      });
}

template <Sign Reading>
Kernel shiftRight(const ScalarOp &op) {
  bool isExact = hasFlag(op.op, "isExact");
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell n) {
    Cell result = checkShift(d, n, d.shr(Reading, a, n));
    return isExact ? d.poisonIf(d.ne(d.shl(result, n), a), result) : result;
  });
}

Kernel addExtended(const ScalarOp &op) {
  bool isCarry = op.resultNumber == 1;
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    return isCarry ? d.addOverflows(kUnsigned, a, b) : d.add(a, b);
  });
}

template <Sign Reading>
Kernel multiplyExtended(const ScalarOp &op) {
  bool isHigh = op.resultNumber == 1;
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    return isHigh ? d.mulHigh(Reading, a, b) : d.mul(a, b);
  });
}

/// An undefined divisor may be 0.
template <typename D>
Cell checkDivisor(const D &d, Cell divisor, Cell result) {
  return d.trapIf(d.isUndefined(divisor),
                  d.trapIf(d.eq(divisor, d.constant(0)), result));
}

template <Sign Reading, Toward Rounding>
Kernel divide(const ScalarOp &op) {
  bool isExact = hasFlag(op.op, "isExact");
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    Cell result = quotient(d, Reading, Rounding, a, b);
    if (isExact)
      result = d.poisonIf(d.ne(d.mul(result, b), a), result);
    return checkDivisor(d, b,
                        d.trapIf(quotientOverflows(d, Reading, a, b), result));
  });
}

/// Where the quotient overflows, arith says nothing and LLVM traps. Poison lets
/// either pass for the other.
template <Sign Reading>
Kernel remainder(const ScalarOp &op) {
  return kernelOf<Integers>(op, [](const auto &d, Cell a, Cell b) {
    return checkDivisor(d, b,
                        d.poisonIf(quotientOverflows(d, Reading, a, b),
                                   d.rem(Reading, a, b), Status::Overflow));
  });
}

/// A negative exponent gives the reciprocal, toward zero.
Kernel power(const ScalarOp &op) {
  return kernelOf<Integers>(op, [](const auto &d, Cell base, Cell exponent) {
    Cell zero = d.constant(0), one = d.constant(1);
    Cell result = one, square = base, rest = exponent;
    for (unsigned bit = 0; bit < d.width(); ++bit) {
      result =
          d.mul(result, d.select(d.eq(d.bitAnd(rest, one), zero), one, square));
      square = d.mul(square, square);
      rest = d.shr(kUnsigned, rest, one);
    }
    Cell isInverse = isNegative(d, exponent);
    Cell vanishes = d.both(isInverse, d.ne(absolute(d, base), one));
    return d.trapIf(d.both(isInverse, d.eq(base, zero)),
                    d.select(vanishes, zero, result));
  });
}

Kernel bitAnd(const ScalarOp &op) {
  return kernelOf<Integers>(
      op, [](const auto &d, Cell a, Cell b) { return d.bitAnd(a, b); });
}

Kernel bitOr(const ScalarOp &op) {
  bool isDisjoint = hasFlag(op.op, "isDisjoint");
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    return isDisjoint
               ? d.poisonIf(d.ne(d.bitAnd(a, b), d.constant(0)), d.bitOr(a, b))
               : d.bitOr(a, b);
  });
}

Kernel bitXor(const ScalarOp &op) {
  return kernelOf<Integers>(
      op, [](const auto &d, Cell a, Cell b) { return d.bitXor(a, b); });
}

template <Extreme Which, Sign Reading>
Kernel pick(const ScalarOp &op) {
  return kernelOf<Integers>(op, [](const auto &d, Cell a, Cell b) {
    return extreme(d, Which, Reading, a, b);
  });
}

Kernel magnitude(const ScalarOp &op) {
  bool mustFit = hasFlag(op.op, "is_int_min_poison");
  return kernelOf<Integers>(op, [=](const auto &d, Cell x) {
    return mustFit ? d.poisonIf(d.eq(x, d.lowest()), absolute(d, x))
                   : absolute(d, x);
  });
}

Kernel countOnes(const ScalarOp &op) {
  return kernelOf<Integers>(
      op, [](const auto &d, Cell x) { return d.countOnes(x); });
}

template <bool IsLeading>
Kernel countZeros(const ScalarOp &op) {
  bool needsOne = hasFlag(op.op, "is_zero_poison");
  return kernelOf<Integers>(op, [=](const auto &d, Cell x) {
    Cell trailing =
        d.bitAnd(d.sub(x, d.constant(1)), d.bitXor(x, d.constant(-1)));
    Cell count = IsLeading ? d.countLeadingZeros(x) : d.countOnes(trailing);
    return needsOne ? d.poisonIf(d.eq(x, d.constant(0)), count) : count;
  });
}

template <Sign Reading>
Kernel resize(const ScalarOp &op) {
  WrapFlags flags = wrapFlagsOf(op.op);
  bool isNatural = hasFlag(op.op, "nonNeg");
  return kernelOf<Integers>(op, [=](const auto &d, Cell x) {
    Cell result = d.resize(Reading, x);
    if (flags.noSigned)
      result = d.poisonIf(d.resizeOverflows(kSigned, x), result);
    if (flags.noUnsigned)
      result = d.poisonIf(d.resizeOverflows(kUnsigned, x), result);
    return isNatural ? d.poisonIf(isNegative(d, x), result) : result;
  });
}

Kernel compare(const ScalarOp &op) {
  // eq, ne; then lt, le, gt and ge, signed and again unsigned.
  unsigned predicate = predicateOf(op.op);
  if (predicate < 2)
    return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
      return d.differ(d.eq(a, b), d.truth(predicate == 1));
    });
  Sign sign = predicate < 6 ? kSigned : kUnsigned;
  unsigned order = (predicate - 2) % 4;
  bool swaps = order == 1 || order == 2, takesEqual = order % 2 == 1;
  return kernelOf<Integers>(op, [=](const auto &d, Cell a, Cell b) {
    return d.differ(swaps ? d.lt(sign, b, a) : d.lt(sign, a, b),
                    d.truth(takesEqual));
  });
}

Kernel select(const ScalarOp &op) {
  // One bit picks a whole tensor, and the two need not have one shape.
  if (!isa<ShapedType>(op.op->getOperand(0).getType()) &&
      isa<ShapedType>(op.op->getResult(0).getType()))
    return {};
  return kernelOf<Integers>(op, [](const auto &d, Cell c, Cell a, Cell b) {
    return d.select(c, a, b);
  });
}

Kernel sizeOfIndex(const ScalarOp &op) {
  return kernelOf<Integers>(
      op, [](const auto &d, const Cell *) { return d.constant(d.width()); });
}

Kernel boolConstant(const ScalarOp &op) {
  bool value = hasFlag(op.op, "value");
  return kernelOf<Integers>(
      op, [=](const auto &d, const Cell *) { return d.truth(value); });
}

} // namespace

void addArithIntegerOps(Handlers &handlers) {
  handlers.add({"arith.addi", "index.add", "llvm.add"}, add);
  handlers.add({"arith.subi", "index.sub", "llvm.sub"}, subtract);
  handlers.add({"arith.muli", "index.mul", "llvm.mul"}, multiply);
  handlers.add({"arith.addui_extended"}, addExtended);
  handlers.add({"arith.mulsi_extended"}, multiplyExtended<kSigned>);
  handlers.add({"arith.mului_extended"}, multiplyExtended<kUnsigned>);
  handlers.add({"arith.divsi", "index.divs", "llvm.sdiv"},
               divide<kSigned, Toward::Zero>);
  handlers.add({"arith.divui", "index.divu", "llvm.udiv"},
               divide<kUnsigned, Toward::Zero>);
  handlers.add({"arith.ceildivsi", "index.ceildivs"},
               divide<kSigned, Toward::Ceiling>);
  handlers.add({"arith.ceildivui", "index.ceildivu"},
               divide<kUnsigned, Toward::Ceiling>);
  handlers.add({"arith.floordivsi", "index.floordivs"},
               divide<kSigned, Toward::Floor>);
  handlers.add({"arith.remsi", "index.rems", "llvm.srem"}, remainder<kSigned>);
  handlers.add({"arith.remui", "index.remu", "llvm.urem"},
               remainder<kUnsigned>);
  handlers.add({"math.ipowi"}, power);
  handlers.add({"arith.andi", "index.and", "llvm.and"}, bitAnd);
  handlers.add({"arith.ori", "index.or", "llvm.or"}, bitOr);
  handlers.add({"arith.xori", "index.xor", "llvm.xor"}, bitXor);
  handlers.add({"arith.shli", "index.shl", "llvm.shl"}, shiftLeft);
  handlers.add({"arith.shrsi", "index.shrs", "llvm.ashr"}, shiftRight<kSigned>);
  handlers.add({"arith.shrui", "index.shru", "llvm.lshr"},
               shiftRight<kUnsigned>);
  handlers.add({"arith.maxsi", "index.maxs", "llvm.intr.smax"},
               pick<Extreme::Greatest, kSigned>);
  handlers.add({"arith.maxui", "index.maxu", "llvm.intr.umax"},
               pick<Extreme::Greatest, kUnsigned>);
  handlers.add({"arith.minsi", "index.mins", "llvm.intr.smin"},
               pick<Extreme::Least, kSigned>);
  handlers.add({"arith.minui", "index.minu", "llvm.intr.umin"},
               pick<Extreme::Least, kUnsigned>);
  handlers.add({"math.absi", "llvm.intr.abs"}, magnitude);
  handlers.add({"math.ctpop", "llvm.intr.ctpop"}, countOnes);
  handlers.add({"math.ctlz", "llvm.intr.ctlz"}, countZeros<true>);
  handlers.add({"math.cttz", "llvm.intr.cttz"}, countZeros<false>);
  handlers.add({"arith.extsi", "arith.trunci", "arith.index_cast",
                "index.casts", "llvm.sext", "llvm.trunc"},
               resize<kSigned>);
  handlers.add(
      {"arith.extui", "arith.index_castui", "index.castu", "llvm.zext"},
      resize<kUnsigned>);
  handlers.add({"arith.cmpi", "index.cmp", "llvm.icmp"}, compare);
  handlers.add({"arith.select", "llvm.select"}, select);
  handlers.add({"index.sizeof"}, sizeOfIndex);
  handlers.add({"index.bool.constant"}, boolConstant);
}

} // namespace mlir::guard::eval
