// Read-only access to what is known of a value's elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_SEMANTICS_ELEMENTS_H
#define GUARD_SEMANTICS_ELEMENTS_H

#include "Guard/Support/Int.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard {

/// A view of stored elements: a constant's payload, an array attribute, or
/// values that Guard worked out. It copies nothing and never expands a splat.
/// A scalar is a splat.
class Elements {
public:
  /// Nothing is known.
  Elements() = default;

  /// Reads a scalar, dense or resource payload; anything else, and a resource
  /// whose data is elided or short, is unknown.
  static Elements ofPayload(Attribute payload, bool isUnsigned);
  static Elements ofList(ArrayRef<Int> values, bool isSplat = false);
  template <typename T>
  static Elements ofArray(ArrayRef<T> values) {
    return ofBytes(values.data(), values.size(), 8 * sizeof(T));
  }

  explicit operator bool() const { return storage != Storage::None; }
  bool isSplat() const { return splat; }
  /// Whether stored element `i` is element `i` of the value. If not, each
  /// stored element still occurs somewhere in it.
  bool isOrdered() const { return ordered; }
  Elements unordered() const;

  /// Element `index` of the value, in row-major order.
  Int at(int64_t index) const {
    if (splat)
      return storedInt(0);
    return ordered && index >= 0 && index < count ? storedInt(index) : Int();
  }
  Int splatInt() const { return splat ? storedInt(0) : Int(); }
  std::optional<APFloat> splatFloat() const {
    return splat ? storedFloat(0) : std::nullopt;
  }

  bool isZeroSplat() const {
    std::optional<APFloat> number = splatFloat();
    return number ? number->isZero() : splatInt().is(0);
  }

  int64_t storedCount() const { return splat ? 1 : count; }
  /// Unknown for floats, and for integers that do not fit 64 signed bits.
  Int storedInt(int64_t index) const;
  std::optional<APFloat> storedFloat(int64_t index) const;

  /// Equal for views of the same stored elements.
  std::pair<const void *, int64_t> identity() const {
    return {data, (storedCount() * 2) + (isUnsigned ? 1 : 0)};
  }

private:
  enum class Storage : uint8_t { None, List, Bytes, Scalar, Dense };

  static Elements ofBytes(const void *bytes, int64_t count, unsigned bitWidth);
  APInt bitsAt(int64_t index) const;

  /// The list, the bytes, or the attribute.
  const void *data = nullptr;
  int64_t count = 0;
  /// Null for integers.
  const llvm::fltSemantics *semantics = nullptr;
  unsigned bitWidth = 0;
  Storage storage = Storage::None;
  bool splat = false;
  bool ordered = true;
  bool isUnsigned = false;
};

/// The width of an integer, index or float type; 0 for any other.
unsigned bitWidthOf(Type type);

/// The data of a dense_resource payload; empty where it is elided.
ArrayRef<char> resourceBytes(DenseResourceElementsAttr payload);

/// The number of elements; unknown if an extent is.
Int elementCount(ArrayRef<int64_t> shape);

} // namespace mlir::guard

#endif // GUARD_SEMANTICS_ELEMENTS_H
