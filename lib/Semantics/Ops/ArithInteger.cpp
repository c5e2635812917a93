// The integer ops of the arith, index and math dialects. Poison is undefined.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace mlir::guard::eval {

namespace {

enum class Sign : uint8_t { Signed, Unsigned };

WideInt read(const Format &format, Sign sign, Cell cell) {
  return sign == Sign::Signed ? WideInt(format.asSigned(cell.integer))
                              : WideInt(format.asUnsigned(cell.integer));
}

bool fits(const Format &format, Sign sign, WideInt value) {
  return read(format, sign, format.wrap(value)) == value;
}

using Operator = WideInt (*)(WideInt, WideInt);

WideInt plus(WideInt a, WideInt b) { return a + b; }
WideInt minus(WideInt a, WideInt b) { return a - b; }
/// The product of two large unsigned values wraps; it still does not fit.
WideInt times(WideInt a, WideInt b) {
  WideInt product = 0;
  (void)__builtin_mul_overflow(a, b, &product);
  return product;
}
WideInt quotient(WideInt a, WideInt b) { return a / b; }
WideInt remainder(WideInt a, WideInt b) { return a % b; }
WideInt greater(WideInt a, WideInt b) { return std::max(a, b); }
WideInt lesser(WideInt a, WideInt b) { return std::min(a, b); }
WideInt both(WideInt a, WideInt b) { return a & b; }
WideInt either(WideInt a, WideInt b) { return a | b; }
WideInt differing(WideInt a, WideInt b) { return a ^ b; }
WideInt shiftedLeft(WideInt a, WideInt b) { return times(a, WideInt(1) << b); }
WideInt shiftedRight(WideInt a, WideInt b) { return a >> b; }

bool promisesExact(Operation *op) { return op->hasAttr("isExact"); }

bool breaksWrapFlags(Operation *op, function_ref<bool(Sign)> overflows) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flags && ((flags.hasNoSignedWrap() && overflows(Sign::Signed)) ||
                   (flags.hasNoUnsignedWrap() && overflows(Sign::Unsigned)));
}

/// Wraps, unless a flag promises that it need not.
template <Operator Apply, Sign Reading = Sign::Signed>
bool wrapping(Step &s) {
  const Format &format = s.format();
  bool isExact = promisesExact(s.op);
  bool isShift = Apply == shiftedLeft || Apply == shiftedRight;
  return mapBinary(s, [&](Cell a, Cell b) {
    if (isShift && format.asUnsigned(b.integer) >= format.width)
      return Cell::lacking(Status::BadShift);
    auto apply = [&](Sign sign) {
      return Apply(read(format, sign, a), read(format, sign, b));
    };
    auto overflows = [&](Sign sign) {
      return !fits(format, sign, apply(sign));
    };
    bool losesBits = Apply == shiftedRight &&
                     (a.integer & llvm::maskTrailingOnes<uint64_t>(
                                      format.asUnsigned(b.integer))) != 0;
    if (breaksWrapFlags(s.op, overflows) || (isExact && losesBits))
      return Cell::lacking(Status::Poison);
    return format.wrap(apply(Reading));
  });
}

template <Operator Apply, Sign Reading>
bool dividing(Step &s) {
  const Format &format = s.format();
  bool isExact = promisesExact(s.op);
  auto divide = [&](Cell a, Cell b) {
    WideInt lhs = read(format, Reading, a), rhs = read(format, Reading, b);
    if (rhs == 0)
      return Cell::lacking(Status::BadOperand);
    if (isExact && lhs % rhs != 0)
      return Cell::lacking(Status::Poison);
    return fits(format, Reading, lhs / rhs) ? format.wrap(Apply(lhs, rhs))
                                            : Cell::lacking(Status::Overflow);
  };
  return mapBinary(s, divide) && noteFaults(s);
}

template <Sign Reading>
bool multiplyExtended(Step &s) {
  const Format &format = s.format();
  auto part = [&](unsigned shift) {
    return mapBinary(s, [&](Cell a, Cell b) {
      return format.wrap(
          times(read(format, Reading, a), read(format, Reading, b)) >> shift);
    });
  };
  return part(0) && part(format.width);
}

template <Sign Reading>
bool resize(Step &s) {
  return mapUnary(s, [&](Cell x) {
    auto overflows = [&](Sign sign) {
      return !fits(s.format(), sign, read(s[0].format, sign, x));
    };
    return breaksWrapFlags(s.op, overflows)
               ? Cell::lacking(Status::Poison)
               : s.format().wrap(read(s[0].format, Reading, x));
  });
}

bool compare(Step &s) {
  Format input = s[0].format;
  // The two dialects number their predicates alike.
  auto indexOp = dyn_cast<index::CmpOp>(s.op);
  arith::CmpIPredicate predicate =
      indexOp ? static_cast<arith::CmpIPredicate>(indexOp.getPred())
              : cast<arith::CmpIOp>(s.op).getPredicate();
  return mapBinary(s, [&](Cell a, Cell b) {
    using Predicate = arith::CmpIPredicate;
    Sign sign = predicate >= Predicate::ult ? Sign::Unsigned : Sign::Signed;
    WideInt difference = read(input, sign, a) - read(input, sign, b);
    switch (predicate) {
    case Predicate::eq:
      return Cell::ofInteger(difference == 0);
    case Predicate::ne:
      return Cell::ofInteger(difference != 0);
    case Predicate::slt:
    case Predicate::ult:
      return Cell::ofInteger(difference < 0);
    case Predicate::sle:
    case Predicate::ule:
      return Cell::ofInteger(difference <= 0);
    case Predicate::sgt:
    case Predicate::ugt:
      return Cell::ofInteger(difference > 0);
    default:
      return Cell::ofInteger(difference >= 0);
    }
  });
}

bool absolute(Step &s) {
  return mapUnary(s, [&](Cell x) {
    WideInt value = read(s.format(), Sign::Signed, x);
    return s.format().wrap(value < 0 ? -value : value);
  });
}

bool countBits(Step &s) {
  const Format &format = s.format();
  StringRef name = s.op->getName().stripDialect();
  return mapUnary(s, [&](Cell x) {
    APInt bits(format.width, format.asUnsigned(x.integer));
    if (name == "ctpop")
      return format.wrap(bits.popcount());
    return format.wrap(name == "ctlz" ? bits.countl_zero()
                                      : bits.countr_zero());
  });
}

bool boolConstant(Step &s) {
  return s.addScalar(
      Cell::ofInteger(cast<index::BoolConstantOp>(s.op).getValue()));
}

} // namespace

void addArithIntegerOps(Handlers &handlers) {
  constexpr Sign kSigned = Sign::Signed, kUnsigned = Sign::Unsigned;
  handlers.add({"arith.addi", "index.add"}, wrapping<plus>);
  handlers.add({"arith.subi", "index.sub"}, wrapping<minus>);
  handlers.add({"arith.muli", "index.mul"}, wrapping<times>);
  handlers.add({"arith.andi", "index.and"}, wrapping<both>);
  handlers.add({"arith.ori", "index.or"}, wrapping<either>);
  handlers.add({"arith.xori", "index.xor"}, wrapping<differing>);
  handlers.add({"arith.maxsi", "index.maxs"}, wrapping<greater>);
  handlers.add({"arith.maxui", "index.maxu"}, wrapping<greater, kUnsigned>);
  handlers.add({"arith.minsi", "index.mins"}, wrapping<lesser>);
  handlers.add({"arith.minui", "index.minu"}, wrapping<lesser, kUnsigned>);
  handlers.add({"arith.shli", "index.shl"}, wrapping<shiftedLeft>);
  handlers.add({"arith.shrsi", "index.shrs"}, wrapping<shiftedRight>);
  handlers.add({"arith.shrui", "index.shru"},
               wrapping<shiftedRight, kUnsigned>);
  handlers.add({"arith.divsi", "index.divs"}, dividing<quotient, kSigned>);
  handlers.add({"arith.divui", "index.divu"}, dividing<quotient, kUnsigned>);
  handlers.add({"arith.remsi", "index.rems"}, dividing<remainder, kSigned>);
  handlers.add({"arith.remui", "index.remu"}, dividing<remainder, kUnsigned>);
  handlers.add({"arith.ceildivsi", "index.ceildivs"},
               dividing<ceilDivide, kSigned>);
  handlers.add({"arith.ceildivui", "index.ceildivu"},
               dividing<ceilDivide, kUnsigned>);
  handlers.add({"arith.floordivsi", "index.floordivs"},
               dividing<floorDivide, kSigned>);
  handlers.add({"arith.mulsi_extended"}, multiplyExtended<kSigned>);
  handlers.add({"arith.mului_extended"}, multiplyExtended<kUnsigned>);
  handlers.add(
      {"arith.extsi", "arith.trunci", "arith.index_cast", "index.casts"},
      resize<kSigned>);
  handlers.add({"arith.extui", "arith.index_castui", "index.castu"},
               resize<kUnsigned>);
  handlers.add({"arith.cmpi", "index.cmp"}, compare);
  handlers.add({"math.absi"}, absolute);
  handlers.add({"math.ctlz", "math.cttz", "math.ctpop"}, countBits);
  handlers.add({"index.bool.constant"}, boolConstant);
}

} // namespace mlir::guard::eval
