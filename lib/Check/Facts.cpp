// What is known about values beyond their types.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Check/Facts.h"

#include "Compat/ElementTypes.h"
#include "Guard/Compat/TensorViews.h"
#include "Guard/Compat/TosaViews.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

Shape declaredShapeOf(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return ranked.getShape();
  return std::nullopt;
}

ValueFacts &Facts::edit(Value value) {
  ValueFacts *&facts = known[value];
  if (!facts)
    facts = new (allocator) ValueFacts();
  return *facts;
}

Shape Facts::shapeOf(Value value) const {
  const ValueFacts *facts = lookup(value);
  return facts && facts->shape ? facts->shape
                               : declaredShapeOf(value.getType());
}

Attribute Facts::payloadOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() != 0)
    return {};
  switch (OpKind kind = kindOf(op)) {
  case OpKind::Const:
  case OpKind::ConstShape:
    return viewConstPayload(op, kind);
  case OpKind::ArithConstant:
  case OpKind::IndexConstant:
    return viewConstantValue(op, kind);
  default:
    return {};
  }
}

Elements Facts::elementsOf(Value value) {
  if (const ValueFacts *facts = lookup(value); facts && facts->elements)
    return facts->elements;
  Attribute payload = payloadOf(value);
  if (!payload)
    return {};
  auto tensor = dyn_cast<RankedTensorType>(value.getType());
  bool isUnsigned = isUnsignedElement(tensor ? tensor.getElementType()
                                             : getElementTypeOrSelf(value));
  if (auto sparse = dyn_cast<SparseElementsAttr>(payload))
    return edit(value).elements = readSparse(sparse, isUnsigned);
  return Elements::ofPayload(payload, isUnsigned);
}

/// The row-major position of each stored value; nothing if one has none.
static std::optional<SmallVector<int64_t>>
sparsePositions(SparseElementsAttr payload) {
  ArrayRef<int64_t> shape = payload.getType().getShape();
  Elements indices = Elements::ofPayload(payload.getIndices(), false);
  SmallVector<int64_t> positions;
  int64_t next = 0;
  for (int64_t i = 0, e = payload.getValues().getNumElements(); i < e; ++i) {
    Int position = 0;
    for (int64_t extent : shape) {
      Int index = indices.at(next++);
      if (*index < 0 || *index >= extent)
        return std::nullopt;
      position = position * extent + index;
    }
    if (!position.isKnown())
      return std::nullopt;
    positions.push_back(*position);
  }
  return positions;
}

Elements Facts::readSparse(SparseElementsAttr payload, bool isUnsigned) {
  Elements values = Elements::ofPayload(payload.getValues(), isUnsigned);
  Int count = elementCount(payload.getType().getShape());
  if (!values || !count.isKnown() || *count <= 0)
    return {};
  if (isa<FloatType>(payload.getType().getElementType()))
    return values.isSplat() && *count > 1 ? Elements() : values.unordered();

  if (*count > kMaxComputedElements) {
    SmallVector<Int> present;
    for (int64_t i = 0; i < values.storedCount(); ++i)
      present.push_back(values.storedInt(i));
    if (payload.getValues().getNumElements() < *count)
      present.push_back(0);
    return Elements::ofList(keep<Int>(present)).unordered();
  }
  std::optional<SmallVector<int64_t>> positions = sparsePositions(payload);
  if (!positions)
    return {};
  SmallVector<Int> all(*count, Int(0));
  // Where a position repeats, the first value counts.
  for (auto i = static_cast<int64_t>(positions->size()); i-- > 0;)
    all[(*positions)[i]] = values.at(i);
  return Elements::ofList(keep<Int>(all), /*isSplat=*/*count == 1);
}

static uint64_t magnitude(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : value;
}

static ElementSummary scan(const Elements &elements) {
  ElementSummary summary;
  int64_t lowest = 0;
  int64_t highest = 0;
  uint64_t nearest = 0;
  for (int64_t i = 0, e = elements.storedCount(); i < e; ++i) {
    Int value = elements.storedInt(i);
    if (!value.isKnown()) {
      summary.hasGaps = true;
      std::optional<APFloat> number = elements.storedFloat(i);
      if (number && number->isNaN() && !summary.firstNaN)
        summary.firstNaN = i;
      summary.hasPlusInfinity |= number && number->isPosInfinity();
      summary.hasMinusInfinity |= number && number->isNegInfinity();
      continue;
    }
    if (!summary.lowest || *value < lowest)
      std::tie(summary.lowest, lowest) = std::pair(i, *value);
    if (!summary.highest || *value > highest)
      std::tie(summary.highest, highest) = std::pair(i, *value);
    if (!summary.nearestZero || magnitude(*value) < nearest)
      std::tie(summary.nearestZero, nearest) = std::pair(i, magnitude(*value));
  }
  return summary;
}

ElementSummary Facts::summarize(const Elements &elements) {
  if (elements.storedCount() <= kMaxComputedElements)
    return scan(elements);
  auto [entry, isNew] = summaries.try_emplace(elements.identity());
  if (isNew)
    entry->second = scan(elements);
  return entry->second;
}

} // namespace mlir::guard
