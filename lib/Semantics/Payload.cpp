// Reads the payloads of constants.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Semantics/Elements.h"
#include "Seeded.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/xxhash.h"

#include <cstring>

namespace mlir::guard::eval {

bool readBytes(ArrayRef<char> bytes, const Array &array) {
  size_t stride = llvm::divideCeil(array.format.width, 8);
  if (bytes.size() != stride * array.size())
    return false;
  for (int64_t i = 0, e = array.size(); i < e; ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes[i * stride], stride);
    array[i] = array.format.fromBits(bits);
  }
  return true;
}

static bool readResource(DenseResourceElementsAttr resource, uint64_t seed,
                         const Array &array) {
  ArrayRef<char> bytes = resourceBytes(resource);
  if (bytes.empty()) {
    // The shape and signedness must not count: a pass may change them.
    Random random(seed, llvm::xxHash64(resource.getRawHandle().getKey()));
    // A short one may be a variance.
    bool isPositive = array.format.isFloat() && array.size() <= 2048;
    Array values = seededArray(array.format, {1, array.size()},
                               isPositive ? Style::Small : Style::Tame, random);
    llvm::copy(values.cells(), array.cells().begin());
    return true;
  }
  return readBytes(bytes, array);
}

static bool readDense(DenseElementsAttr dense, const Array &array) {
  if (array.format.width % 8 == 0 && readBytes(dense.getRawData(), array))
    return true;
  auto read = [&](auto values, auto bitsOf) {
    if (dense.isSplat() && array.size() > 0) {
      std::fill(array.cells().begin(), array.cells().end(),
                array.format.fromBits(bitsOf(*values.begin())));
      return true;
    }
    for (auto [cell, value] : llvm::zip(array.cells(), values))
      cell = array.format.fromBits(bitsOf(value));
    return true;
  };
  if (isa<FloatType>(dense.getElementType()))
    return read(dense.getValues<APFloat>(), [](const APFloat &value) {
      return value.bitcastToAPInt().getZExtValue();
    });
  return dense.getElementType().isIntOrIndex() &&
         read(dense.getValues<APInt>(),
              [](const APInt &value) { return value.getZExtValue(); });
}

static bool readSparse(SparseElementsAttr sparse, const Array &array) {
  DenseElementsAttr values = sparse.getValues();
  Array stored = Array::make(array.format, {values.getNumElements()});
  auto indices = llvm::to_vector(sparse.getIndices().getValues<APInt>());
  ArrayRef<int64_t> shape = sparse.getType().getShape();
  if (!readDense(values, stored) ||
      indices.size() != stored.size() * shape.size())
    return false;
  // The first entry for an index counts.
  for (int64_t entry = stored.size(); entry-- > 0;) {
    int64_t offset = 0;
    for (auto [axis, extent] : llvm::enumerate(shape)) {
      const APInt &index = indices[(entry * shape.size()) + axis];
      if (index.uge(extent))
        return false;
      offset = (offset * extent) + static_cast<int64_t>(index.getZExtValue());
    }
    array[offset] = stored[entry];
  }
  return true;
}

bool readPayload(Attribute payload, uint64_t seed, const Array &array) {
  auto typed = dyn_cast_or_null<TypedAttr>(payload);
  if (!typed)
    return false;
  std::optional<Format> stored =
      Format::of(getElementTypeOrSelf(typed.getType()));
  auto shaped = dyn_cast<ShapedType>(typed.getType());
  if (!stored || !stored->storesLike(array.format) ||
      (shaped && !shaped.hasRank()) ||
      !(shaped ? elementCount(shaped.getShape()) : Int(1)).is(array.size()))
    return false;

  if (auto resource = dyn_cast<DenseResourceElementsAttr>(payload))
    return readResource(resource, seed, array);
  if (auto dense = dyn_cast<DenseElementsAttr>(payload))
    return readDense(dense, array);
  if (auto sparse = dyn_cast<SparseElementsAttr>(payload))
    return readSparse(sparse, array);
  if (auto integer = dyn_cast<IntegerAttr>(payload))
    array[0] = array.format.fromBits(integer.getValue().getZExtValue());
  else if (auto real = dyn_cast<FloatAttr>(payload))
    array[0] =
        array.format.fromBits(real.getValue().bitcastToAPInt().getZExtValue());
  return isa<IntegerAttr, FloatAttr>(payload);
}

} // namespace mlir::guard::eval
