// Operands and parameters as rules see them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Check/Operands.h"

#include "Compat/ElementTypes.h"
#include "Guard/Compat/GuardViews.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard {

std::string Label::str() const {
  return index < 0 ? name.str() : (name + "[" + Twine(index) + "]").str();
}

Int Tensor::traceRank(Int rank) const {
  Measure measure;
  if (isa<TensorType>(value.getType()))
    measure = {Measure::Kind::Rank, value};
  return trace->name(rank, "rank(" + label.str() + ")", value, measure);
}

Int Tensor::traceDim(Int extent, int64_t index) const {
  Measure measure;
  if (index >= 0 && index < (shape ? numDims() : trace->getCheckedRank(value)))
    measure = {Measure::Kind::Extent, value, index};
  return trace->name(extent, label.str() + ".shape[" + Twine(index) + "]",
                     value, measure);
}

SmallVector<Int, 6> Tensor::dims() const {
  SmallVector<Int, 6> extents;
  for (int64_t i = 0, e = numDims(); i < e; ++i)
    extents.push_back(dim(i));
  return extents;
}

Int Tensor::count() const {
  Int count = shape ? elementCount(*shape) : Int();
  if (LLVM_LIKELY(!trace))
    return count;
  if (shape && !count.isKnown() && trace->isForRunTime()) {
    count = 1;
    for (Int extent : dims())
      count = count * extent;
  }
  return trace->name(count, "size(" + label.str() + ")", value);
}

bool Tensor::hasReadableElements() const {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && isCheckableScalar(type.getElementType());
}

Measure measureElement(Value value, int64_t index) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  Int count = type ? elementCount(type.getShape()) : Int(1);
  if (!isCheckableScalar(type ? type.getElementType() : value.getType()) ||
      index < 0 || index >= *count)
    return {};
  return {Measure::Kind::Element, value, index};
}

bool Tensor::isInteger() const {
  return isa<IntegerType, IndexType>(storageTypeOf(element));
}

unsigned Tensor::bitWidth() const { return bitWidthOf(storageTypeOf(element)); }

bool Tensor::hasElementOf(const Tensor &other) const {
  if (element == other.element)
    return true;
  return (isQuantized(element) || isQuantized(other.element)) && isInteger() &&
         other.isInteger() && bitWidth() == other.bitWidth();
}

Type Tensor::type() const {
  if (!isa<TensorType>(value.getType()) || !shape)
    return value.getType();
  return RankedTensorType::get(*shape, element);
}

Int IntList::length() const {
  if (LLVM_LIKELY(!trace))
    return knownLength;
  Measure measure;
  if (Shape shape = origin ? declaredShapeOf(origin.getType()) : std::nullopt;
      shape && shape->size() == 1)
    measure = {Measure::Kind::Extent, origin, 0};
  return trace->name(knownLength, "len(" + name + ")", origin, measure);
}

Int IntList::traceEntry(Int entry, int64_t index) const {
  return trace->name(entry, Label(name, isScalar ? -1 : index).str(), {},
                     origin ? measureElement(origin, index) : Measure());
}

std::pair<Int, Int> integerRange(unsigned bitWidth, bool isUnsigned) {
  if (bitWidth == 0 || bitWidth > 64)
    return {};
  if (isUnsigned || bitWidth == 1)
    return {0, bitWidth == 64
                   ? Int()
                   : Int(static_cast<int64_t>(llvm::maxUIntN(bitWidth)))};
  return {llvm::minIntN(bitWidth), llvm::maxIntN(bitWidth)};
}

std::pair<Int, Int> integerRange(Type element) {
  Type storage = storageTypeOf(element);
  if (!isa<IntegerType, IndexType>(storage))
    return {};
  return integerRange(bitWidthOf(storage), isUnsignedElement(element));
}

raw_ostream &operator<<(raw_ostream &os, const Tensor &tensor) {
  return os << tensor.label.str();
}

raw_ostream &operator<<(raw_ostream &os, const IntList &list) {
  constexpr int64_t kMaxShown = 16;
  os << '[';
  for (int64_t i = 0; i < std::min(list.size(), kMaxShown); ++i)
    os << (i ? ", " : "") << list[i];
  return os << (list.size() > kMaxShown ? ", ...]" : "]");
}

std::string spellTensorType(ArrayRef<int64_t> shape, Type element) {
  std::string text = "tensor<";
  llvm::raw_string_ostream os(text);
  for (int64_t extent : shape)
    os << Int::fromExtent(extent) << 'x';
  os << element << '>';
  return text;
}

} // namespace mlir::guard
