// Operands and parameters as rules see them. Indexing is total: whatever lies
// out of range, or is not known, reads as unknown.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_CHECK_OPERANDS_H
#define GUARD_CHECK_OPERANDS_H

#include "Guard/Check/Facts.h"

namespace mlir::guard {

/// What a message calls something: `weight`, or `inputs[2]`.
struct Label {
  Label() = default;
  Label(const char *name) : name(name) {}
  Label(StringRef name, int64_t index = -1) : name(name), index(index) {}

  std::string str() const;

  StringRef name;
  int64_t index = -1;
};

/// A tensor value with the best shape that is known for it.
struct Tensor {
  Value value;
  Label label;
  Shape shape;
  Type element;
  /// Set while a finding is being explained.
  Trace *trace = nullptr;

  bool hasRank() const { return shape.has_value(); }
  /// The rank for loops: 0 where it is unknown.
  int64_t numDims() const {
    return shape ? static_cast<int64_t>(shape->size()) : 0;
  }
  Int rank() const {
    Int rank = shape ? Int(numDims()) : Int();
    return LLVM_UNLIKELY(trace) ? traceRank(rank) : rank;
  }
  Int dim(int64_t index) const {
    Int extent = shape && index >= 0 && index < numDims()
                     ? Int::fromExtent((*shape)[index])
                     : Int();
    return LLVM_UNLIKELY(trace) ? traceDim(extent, index) : extent;
  }
  SmallVector<Int, 6> dims() const;
  Int count() const;
  /// Whether code can read the elements as signed integers at run time.
  bool hasReadableElements() const;

  /// These three look at the storage of a quantized type.
  bool isFloat() const { return isa<FloatType>(element); }
  bool isInteger() const;
  unsigned bitWidth() const;

  /// Whether the two hold the same kind of element. Quantization parameters do
  /// not count: TOSA computes on the stored integers.
  bool hasElementOf(const Tensor &other) const;

  /// The type that all that is known amounts to.
  Type type() const;

private:
  Int traceRank(Int rank) const;
  Int traceDim(Int extent, int64_t index) const;
};

/// Unknown where the type does not say.
inline Int extentOf(Type type, int64_t dim) {
  return Tensor{{}, {}, declaredShapeOf(type), {}}.dim(dim);
}

/// A list of integers: an attribute, a constant tensor or a !tosa.shape.
struct IntList {
  StringRef name;
  /// Null for an attribute.
  Value origin;
  Elements elements;
  Int knownLength;
  /// A single number, which is shown without an index.
  bool isScalar = false;
  Trace *trace = nullptr;

  Int length() const;
  /// Whether `size()` is the length. A splat can claim any length, so lists
  /// far longer than any rank are not walked.
  bool isEnumerable() const {
    return knownLength.isKnown() && *knownLength <= 65536;
  }
  /// The length for loops.
  int64_t size() const { return isEnumerable() ? *knownLength : 0; }
  Int operator[](int64_t index) const {
    Int entry = index < *knownLength ? elements.at(index) : Int();
    return LLVM_UNLIKELY(trace) ? traceEntry(entry, index) : entry;
  }

private:
  Int traceEntry(Int entry, int64_t index) const;
};

/// Where an integer scalar, or element `index` of a tensor, can be read.
Measure measureElement(Value value, int64_t index);

/// The elements of an integer tensor or list that decide range checks. At run
/// time `nearestZero` only tells whether one is 0.
struct Extremes {
  Int lowest, highest, nearestZero;
};

/// The lowest and highest value of an integer of this width; unknown where
/// that does not fit 64 signed bits.
std::pair<Int, Int> integerRange(unsigned bitWidth, bool isUnsigned);
std::pair<Int, Int> integerRange(Type element);

/// Prints the label.
raw_ostream &operator<<(raw_ostream &os, const Tensor &tensor);
/// Prints the entries: `[1, ?, 3]`.
raw_ostream &operator<<(raw_ostream &os, const IntList &list);

/// `tensor<2x?xf32>`, also for extents that no type can have.
std::string spellTensorType(ArrayRef<int64_t> shape, Type element);

} // namespace mlir::guard

#endif // GUARD_CHECK_OPERANDS_H
