// Read-only access to what is known of a value's elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Semantics/Elements.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectResourceBlobManager.h"

#include <cstring>

namespace mlir::guard {

unsigned bitWidthOf(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth();
  if (isa<IndexType>(type))
    return IndexType::kInternalStorageBitWidth;
  auto floating = dyn_cast<FloatType>(type);
  return floating ? floating.getWidth() : 0;
}

ArrayRef<char> resourceBytes(DenseResourceElementsAttr payload) {
  AsmResourceBlob *blob = payload.getRawHandle().getBlob();
  return blob ? blob->getData() : ArrayRef<char>();
}

Int elementCount(ArrayRef<int64_t> shape) {
  Int count = 1;
  for (int64_t extent : shape)
    count = count * Int::fromExtent(extent);
  return count;
}

Elements Elements::ofList(ArrayRef<Int> values, bool isSplat) {
  Elements result;
  result.storage = Storage::List;
  result.data = values.data();
  result.count = static_cast<int64_t>(values.size());
  result.splat = isSplat && !values.empty();
  return result;
}

Elements Elements::ofBytes(const void *bytes, int64_t count,
                           unsigned bitWidth) {
  Elements result;
  result.storage = Storage::Bytes;
  result.data = bytes;
  result.count = count;
  result.bitWidth = bitWidth;
  return result;
}

Elements Elements::ofPayload(Attribute payload, bool isUnsigned) {
  Elements result;
  Type element;
  if (auto dense = dyn_cast_or_null<DenseIntOrFPElementsAttr>(payload)) {
    ShapedType type = dense.getType();
    element = type.getElementType();
    Int count = elementCount(type.getShape());
    if (!count.isKnown() || *count < 0)
      return {};
    result = ofBytes(dense.getRawData().data(), *count, bitWidthOf(element));
    result.splat = *count > 0 && dense.isSplat();
    // How narrow elements are packed is upstream's business.
    if (result.bitWidth % 8 != 0) {
      result.storage = Storage::Dense;
      result.data = payload.getAsOpaquePointer();
    }
  } else if (isa_and_nonnull<IntegerAttr, FloatAttr>(payload)) {
    element = cast<TypedAttr>(payload).getType();
    result = ofBytes(payload.getAsOpaquePointer(), 1, bitWidthOf(element));
    result.storage = Storage::Scalar;
    result.splat = true;
  } else if (auto blob = dyn_cast_or_null<DenseResourceElementsAttr>(payload)) {
    element = blob.getType().getElementType();
    unsigned width = bitWidthOf(element);
    Int count = elementCount(blob.getType().getShape());
    ArrayRef<char> bytes = resourceBytes(blob);
    if (!(count * ((width + 7) / 8)).is(static_cast<int64_t>(bytes.size())))
      return {};
    result = ofBytes(bytes.data(), *count, width);
    result.splat = *count == 1;
  }
  if (result.bitWidth == 0)
    return {};
  if (auto floating = dyn_cast<FloatType>(element))
    result.semantics = &floating.getFloatSemantics();
  result.isUnsigned = isUnsigned || result.bitWidth == 1;
  return result;
}

Elements Elements::unordered() const {
  Elements result = *this;
  result.ordered = splat;
  return result;
}

APInt Elements::bitsAt(int64_t index) const {
  if (storage == Storage::Bytes) {
    unsigned size = (bitWidth + 7) / 8;
    APInt bits(size * 8, 0);
    llvm::LoadIntFromMemory(
        bits, static_cast<const uint8_t *>(data) + (index * size), size);
    return bits.zextOrTrunc(bitWidth);
  }
  Attribute attr = Attribute::getFromOpaquePointer(data);
  if (storage == Storage::Scalar)
    return semantics ? cast<FloatAttr>(attr).getValue().bitcastToAPInt()
                     : cast<IntegerAttr>(attr).getValue();
  auto dense = cast<DenseElementsAttr>(attr);
  return semantics ? (*(dense.value_begin<APFloat>() + index)).bitcastToAPInt()
                   : *(dense.value_begin<APInt>() + index);
}

template <typename T>
static int64_t load(const void *data, int64_t index) {
  T value;
  std::memcpy(&value, static_cast<const char *>(data) + (index * sizeof(T)),
              sizeof(T));
  return value;
}

Int Elements::storedInt(int64_t index) const {
  if (storage == Storage::None || semantics)
    return {};
  if (storage == Storage::List)
    return static_cast<const Int *>(data)[index];
  if (storage == Storage::Bytes && !isUnsigned) {
    if (bitWidth == 64)
      return load<int64_t>(data, index);
    if (bitWidth == 32)
      return load<int32_t>(data, index);
    if (bitWidth == 8)
      return load<int8_t>(data, index);
  }
  APInt bits = bitsAt(index);
  if (isUnsigned)
    return bits.isIntN(63) ? Int(static_cast<int64_t>(bits.getZExtValue()))
                           : Int();
  return bits.isSignedIntN(64) ? Int(bits.getSExtValue()) : Int();
}

std::optional<APFloat> Elements::storedFloat(int64_t index) const {
  if (!semantics)
    return std::nullopt;
  return APFloat(*semantics,
                 bitsAt(index).zextOrTrunc(APFloat::getSizeInBits(*semantics)));
}

} // namespace mlir::guard
