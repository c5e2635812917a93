// What is known about values beyond their types.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_CHECK_FACTS_H
#define GUARD_CHECK_FACTS_H

#include "Guard/Compat/OpKind.h"
#include "Guard/Semantics/Elements.h"

namespace mlir::guard {

/// Extents as MLIR stores them; nothing where the rank is unknown.
using Shape = std::optional<ArrayRef<int64_t>>;

Shape declaredShapeOf(Type type);

struct ValueFacts {
  /// Set where more is known than the type says.
  Shape shape;
  /// What the shape and element type would be, had an op that was reported
  /// been right. A fault that vanishes under this reading only follows
  /// from that one.
  Shape intendedShape;
  Type intendedElement;
  Elements elements;
  /// The tensor.empty whose contents this value still has.
  Operation *uninitializedBy = nullptr;

  bool followsFault() const { return intendedShape || intendedElement; }
};

/// Positions, among the stored elements, of those that decide range checks.
struct ElementSummary {
  std::optional<int64_t> lowest, highest, nearestZero, firstNaN;
  bool hasPlusInfinity = false, hasMinusInfinity = false;
  /// Whether a stored element is no known integer.
  bool hasGaps = false;

  bool isFinite() const {
    return !firstNaN && !hasPlusInfinity && !hasMinusInfinity;
  }
};

/// Facts are recorded in one forward walk, and only where there is something
/// to record, so a static model without constant arithmetic stores almost none.
class Facts {
public:
  OpKind kindOf(Operation *op) { return kinds(op); }

  const ValueFacts *lookup(Value value) const { return known.lookup(value); }
  ValueFacts &edit(Value value);

  Shape shapeOf(Value value) const;
  Elements elementsOf(Value value);
  /// The payload, if `value` is the result of a constant op.
  Attribute payloadOf(Value value);

  /// Scans `elements`, at most once however many ops share them.
  ElementSummary summarize(const Elements &elements);

  /// A copy that lives as long as the facts.
  template <typename T>
  ArrayRef<T> keep(ArrayRef<T> values) {
    return values.copy(allocator);
  }
  Elements keepSplat(Int value) {
    return Elements::ofList(keep<Int>(value), /*isSplat=*/true);
  }

private:
  Elements readSparse(SparseElementsAttr payload, bool isUnsigned);

  OpKindCache kinds;
  llvm::BumpPtrAllocator allocator;
  llvm::DenseMap<Value, ValueFacts *> known;
  llvm::DenseMap<std::pair<const void *, int64_t>, ElementSummary> summaries;
};

/// Guard works out the elements of tensors up to this size, and of splats.
/// That covers shapes, indices and parameters, and leaves weights alone.
constexpr int64_t kMaxComputedElements = 256;

} // namespace mlir::guard

#endif // GUARD_CHECK_FACTS_H
