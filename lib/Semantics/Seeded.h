// Pseudo-random values that are the same on every machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_SEEDED_H
#define GUARD_LIB_SEMANTICS_SEEDED_H

#include "Array.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::guard::eval {

/// SplitMix64. The standard distributions differ between libraries.
class Random {
public:
  explicit Random(uint64_t seed, uint64_t stream = 0) : state(seed) {
    state = next() ^ stream;
  }

  uint64_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(next() % (high - low + 1));
  }
  /// In [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  template <typename T>
  T pick(ArrayRef<T> choices) {
    return choices[next() % choices.size()];
  }

private:
  uint64_t state;
};

enum class Style : uint8_t {
  /// Like the weights and activations of a model.
  Tame,
  /// The limits of the type, zeros, ties, infinities and NaN.
  Edges,
  /// Small and not negative: safe as an index, a shift or under a logarithm.
  Small,
  /// Of any magnitude.
  Wide,
  /// Integers count along the last axis, so that no index repeats; floats are
  /// multiples of a half.
  Counting,
  /// Tame, with an edge value here and there.
  Sprinkled,
  /// Every element is the lowest, or the highest, finite value of the type.
  Lowest,
  Highest,
  /// A few tame floats among zeros, so that a long sum has little error; small
  /// integers of either sign.
  Sparse,
  Zero,
  /// Every float is this; integers are small.
  PlusInfinity,
  MinusInfinity,
  NotANumber,
};

/// A value of the format, for any number.
Cell nearestFloat(const Format &format, double value);

Array seededArray(const Format &format, ArrayRef<int64_t> shape, Style style,
                  Random &random);

/// False unless each element has whole bytes of its own.
bool readBytes(ArrayRef<char> bytes, const Array &array);

/// Fills `array` from a constant's payload of the same number of elements. An
/// elided resource gives values that depend only on `seed`, its name and its
/// size. False if the payload cannot be read.
bool readPayload(Attribute payload, uint64_t seed, const Array &array);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_SEEDED_H
