// Integers that may be unknown, with checked arithmetic.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_SUPPORT_INT_H
#define GUARD_SUPPORT_INT_H

#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/PointerIntPair.h"
#include "llvm/Support/Allocator.h"

#include <cstdint>
#include <vector>

namespace mlir::guard {

struct Term;

/// A 64-bit integer that is known, unknown, or the result of an overflow. No
/// operation on it can trap: dividing by zero gives an unknown.
///
/// An Int that descends from a `Trace` also remembers how it was computed, so
/// that a finding can show the arithmetic, and a check can do it at run time.
/// Others allocate nothing.
class Int {
public:
  enum class State : uint8_t { Known, Unknown, Overflow };

  Int() : termAndState(nullptr, State::Unknown) {}
  Int(int64_t value) : value(value), termAndState(nullptr, State::Known) {}

  /// An extent as MLIR stores it. The dynamic marker never enters a formula.
  static Int fromExtent(int64_t extent) {
    return ShapedType::isDynamic(extent) ? Int() : Int(extent);
  }
  static Int overflow() {
    Int result;
    result.termAndState.setInt(State::Overflow);
    return result;
  }

  bool isKnown() const { return termAndState.getInt() == State::Known; }
  bool overflowed() const { return termAndState.getInt() == State::Overflow; }
  /// Whether this is known to be `other`.
  bool is(int64_t other) const { return isKnown() && value == other; }
  /// The value, or 0 when it is not known.
  int64_t operator*() const { return value; }
  int64_t toExtent() const { return isKnown() ? value : ShapedType::kDynamic; }
  /// Whether this is known, or a check that is being planned can compute it.
  bool isAvailable() const;
  /// This if it is available, otherwise `other`. For two views of one quantity.
  Int orElse(Int other) const { return isAvailable() ? *this : other; }

  const Term *getTerm() const { return termAndState.getPointer(); }
  Int withTerm(const Term *term) const {
    Int result = *this;
    result.termAndState.setPointer(term);
    return result;
  }

private:
  struct TermTraits {
    static const void *getAsVoidPointer(const Term *term) { return term; }
    static const Term *getFromVoidPointer(void *pointer) {
      return static_cast<const Term *>(pointer);
    }
    static constexpr int NumLowBitsAvailable = 2;
  };

  int64_t value = 0;
  llvm::PointerIntPair<const Term *, 2, State, TermTraits> termAndState;
};

class Trace;

/// Something that can be read off a value at run time.
struct Measure {
  enum class Kind : uint8_t {
    None,
    Rank,
    /// On dimension `index`.
    Extent,
    /// A scalar, or element `index` of a tensor in row-major order.
    Element,
    // The rest scan a tensor. They see no element if `partner`, with which it
    // is broadcast, is empty; and then give what passes any range check.
    Lowest,
    Highest,
    /// 0 if an element is, and otherwise some other number.
    Zero,
    /// The lowest element that meets a -1 in `partner`.
    LowestOverMinusOne,
  };

  bool readsElements() const { return kind >= Kind::Element; }

  Kind kind = Kind::None;
  Value value = {};
  int64_t index = 0;
  Value partner = {};
};

/// How a traced Int came about.
struct Term {
  enum class Kind : uint8_t { Named, Add, Sub, Mul, FloorDiv, Broadcast };

  Kind kind;
  Trace *trace;
  /// For `Named`: what the user calls it, and the value it was read from.
  StringRef name;
  Value origin;
  /// For the operations. A `Named` term that is measurable but has no measure
  /// is a name for `lhs`.
  Int lhs, rhs;
  /// For `Named`: where it can be read.
  Measure measure = {};
  /// Whether it is unknown, and code ahead of the trace's op can compute it.
  bool isMeasurable = false;
};

inline bool Int::isAvailable() const {
  return isKnown() || (getTerm() && getTerm()->isMeasurable);
}

/// Owns the terms of one explanation, or of the run-time checks of one op.
class Trace {
public:
  Trace() = default;
  /// For checks that are to run just ahead of `op`.
  explicit Trace(Operation *op) : protectedOp(op) {}

  bool isForRunTime() const { return protectedOp; }

  Int name(Int value, const Twine &name, Value origin = {},
           const Measure &measure = {});
  /// Records that `result` is `lhs kind rhs`, of which at least one is traced.
  static Int record(Term::Kind kind, Int lhs, Int rhs, Int result);

  /// Each comes after those that it is computed from.
  ArrayRef<const Term *> getMeasurableTerms() const { return measurable; }

  /// The extents of an unranked tensor can be read once its rank is checked.
  void setCheckedRank(Value value, int64_t rank) { checkedRanks[value] = rank; }
  int64_t getCheckedRank(Value value) const {
    return checkedRanks.lookup(value);
  }

private:
  bool canTake(const Measure &measure) const;
  Int attach(Int value, const Term &term);

  Operation *protectedOp = nullptr;
  llvm::BumpPtrAllocator allocator;
  std::vector<const Term *> measurable;
  llvm::DenseMap<Value, int64_t> checkedRanks;
};

namespace detail {
inline Int traced(Term::Kind kind, Int lhs, Int rhs, Int result) {
  if (LLVM_UNLIKELY(lhs.getTerm() || rhs.getTerm()))
    return Trace::record(kind, lhs, rhs, result);
  return result;
}

template <typename Operation>
Int checked(Term::Kind kind, Int lhs, Int rhs, Operation overflows) {
  Int result;
  int64_t value = 0;
  if (lhs.isKnown() && rhs.isKnown())
    result = overflows(*lhs, *rhs, value) ? Int::overflow() : Int(value);
  else if ((lhs.isKnown() || lhs.overflowed()) &&
           (rhs.isKnown() || rhs.overflowed()))
    result = Int::overflow();
  return traced(kind, lhs, rhs, result);
}
} // namespace detail

inline Int operator+(Int lhs, Int rhs) {
  return detail::checked(Term::Kind::Add, lhs, rhs,
                         [](int64_t a, int64_t b, int64_t &out) {
                           return __builtin_add_overflow(a, b, &out);
                         });
}
inline Int operator-(Int lhs, Int rhs) {
  return detail::checked(Term::Kind::Sub, lhs, rhs,
                         [](int64_t a, int64_t b, int64_t &out) {
                           return __builtin_sub_overflow(a, b, &out);
                         });
}
inline Int operator*(Int lhs, Int rhs) {
  if (lhs.is(0) || rhs.is(0))
    return detail::traced(Term::Kind::Mul, lhs, rhs, 0);
  return detail::checked(Term::Kind::Mul, lhs, rhs,
                         [](int64_t a, int64_t b, int64_t &out) {
                           return __builtin_mul_overflow(a, b, &out);
                         });
}

/// The quotient rounded down; unknown unless the divisor is positive.
Int floorDiv(Int lhs, Int rhs);

/// The extent that two compatible extents broadcast to.
inline Int broadcast(Int lhs, Int rhs) {
  if (lhs.is(1))
    return rhs;
  if (rhs.is(1) || lhs.isKnown())
    return lhs;
  return rhs.isKnown() ? rhs
                       : detail::traced(Term::Kind::Broadcast, lhs, rhs, Int());
}

/// Prints the value alone: `12`, `?` or `more than 64 bits can hold`.
raw_ostream &operator<<(raw_ostream &os, Int value);

/// `(input.shape[1] - 1) * stride[0]`
std::string formulaOf(Int value);
/// `(5 - 1) * 3`
std::string arithmeticOf(Int value);
/// Visits the terms that `value` was computed from, each once.
void forEachTerm(Int value, function_ref<void(const Term &)> visit);
/// Visits the IR values that `value` was read from.
void forEachOrigin(Int value, function_ref<void(Value)> visit);

} // namespace mlir::guard

#endif // GUARD_SUPPORT_INT_H
