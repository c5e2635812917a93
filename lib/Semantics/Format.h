// How the elements of a type are held, rounded and stored.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_FORMAT_H
#define GUARD_LIB_SEMANTICS_FORMAT_H

#include "mlir/IR/Types.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"

#include <optional>

namespace mlir::guard::eval {

/// What is known of an element. Combining two gives the later one. It fills its
/// cell, which is much slower to copy if it has padding.
enum class Status : uint32_t { // NOLINT(performance-enum-size)
  Known,
  /// Defined, but correct implementations may disagree: it hangs on a rounding
  /// error or on the sign of a zero.
  Unstable,
  /// It holds a term. Only a run for a proof has such cells.
  Symbolic,
  // The rest are undefined.
  Overflow,
  BadShift,
  BadIndex,
  BadOperand,
  Uninitialised,
  Poison,
  /// Threads wrote it in no order.
  Race,
  /// An overflow after which the cell holds the low bits, as hardware would.
  Wrapped,
  /// Undefined behaviour. A kernel gives it to stop the run; no value holds it.
  Trap,
};

/// `undefined (overflow)`
StringRef describe(Status status);

/// One element. An integer is extended to 64 bits as its format reads it; a
/// float is held exactly.
struct Cell {
  union {
    int64_t integer = 0;
    double real;
  };
  /// How far rounding may have moved `real` from the exact result. An unstable
  /// integer that has one is known to lie within it.
  float error = 0;
  Status status = Status::Known;

  static Cell ofInteger(int64_t value) {
    Cell cell;
    cell.integer = value;
    return cell;
  }
  static Cell ofReal(double value) {
    Cell cell;
    cell.real = value;
    return cell;
  }
  static Cell lacking(Status status) {
    Cell cell;
    cell.status = status;
    return cell;
  }
  bool isKnown() const { return status == Status::Known; }
  bool isSymbolic() const { return status == Status::Symbolic; }
  bool isUndefined() const { return status > Status::Symbolic; }
};

/// Holds any sum or product of two elements.
__extension__ using WideInt = __int128;

struct Format {
  enum class Kind : uint8_t {
    Number,
    /// A cell stands for two numbers, which the interpreter holds.
    Complex,
    /// Of a type without a meaning here. It can only be passed around.
    Handle,
  };

  /// Nothing for other types than integers and floats of up to 64 bits. A
  /// quantized type has the format of its storage.
  static std::optional<Format> of(Type element);
  /// Of any type.
  static Format ofAny(Type element);
  static Format ofInteger(unsigned width, bool isUnsigned = false);
  static Format ofFloat(const llvm::fltSemantics &semantics);

  bool isFloat() const { return semantics != nullptr; }
  bool isNumber() const { return kind == Kind::Number; }
  bool isComplex() const { return kind == Kind::Complex; }
  /// Of the real and the imaginary part.
  Format partFormat() const { return ofFloat(*partSemantics); }
  /// Whether the two differ at most in signedness.
  bool storesLike(const Format &other) const {
    return width == other.width && semantics == other.semantics &&
           kind == other.kind && partSemantics == other.partSemantics;
  }

  WideInt lowest() const {
    return isUnsigned ? 0 : -(WideInt(1) << (width - 1));
  }
  WideInt highest() const {
    return (WideInt(1) << (isUnsigned ? width : width - 1)) - 1;
  }
  int64_t asSigned(int64_t bits) const {
    return llvm::SignExtend64(bits, width);
  }
  uint64_t asUnsigned(int64_t bits) const {
    return bits & llvm::maskTrailingOnes<uint64_t>(width);
  }
  WideInt valueOf(const Cell &cell) const {
    return isUnsigned ? WideInt(asUnsigned(cell.integer)) : cell.integer;
  }
  /// Keeps the low bits.
  Cell wrap(WideInt value) const {
    auto bits = static_cast<int64_t>(value);
    return Cell::ofInteger(isUnsigned ? static_cast<int64_t>(asUnsigned(bits))
                                      : asSigned(bits));
  }
  Cell saturate(WideInt value) const {
    return wrap(std::clamp(value, lowest(), highest()));
  }
  /// Undefined unless the value fits.
  Cell exactly(WideInt value) const {
    return value < lowest() || value > highest()
               ? Cell::lacking(Status::Overflow)
               : wrap(value);
  }

  /// Likewise, but keeps the low bits.
  Cell exactlyOrWrapped(WideInt value) const {
    Cell cell = wrap(value);
    if (value < lowest() || value > highest())
      cell.status = Status::Wrapped;
    return cell;
  }

  /// To nearest, ties to even. What is too large becomes infinite.
  double round(double value) const;
  /// The largest relative error of one rounding.
  double epsilon() const { return unitRoundoff; }

  Cell fromBits(uint64_t bits) const;
  uint64_t toBits(const Cell &cell) const;
  std::string print(const Cell &cell) const;

  unsigned width = 64;
  /// Also set for i1, so that true is 1.
  bool isUnsigned = false;
  Kind kind = Kind::Number;
  const llvm::fltSemantics *partSemantics = nullptr;

  /// The rest is for floats.
  const llvm::fltSemantics *semantics = nullptr;
  int precision = 0;
  int minExponent = 0;
  double largest = 0;
  double smallest = 0;
  double unitRoundoff = 0;
  bool hasInfinity = false;
  /// Whether a certain overflow gives infinity, and not an unstable element.
  bool showsOverflow = false;
};

enum class Sign : uint8_t { Signed, Unsigned };

inline Sign signOf(const Format &format) {
  return format.isUnsigned ? Sign::Unsigned : Sign::Signed;
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_FORMAT_H
