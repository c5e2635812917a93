// What only an assertion build of MLIR checks about types and constants.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "WellFormed.h"

#include "Compat/ElementTypes.h"
#include "Guard/Semantics/Elements.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

static const char *findShapeFlaw(ArrayRef<int64_t> shape) {
  Int count = 1;
  for (int64_t extent : shape) {
    if (ShapedType::isDynamic(extent))
      continue;
    if (extent < 0)
      return "has a negative extent";
    count = count * extent;
  }
  return count.overflowed() ? "has more elements than 64 bits can count"
                            : nullptr;
}

const char *findTypeFlaw(Type type) {
  if (!type)
    return "is missing";
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    Type element = tensor.getElementType();
    if (!element || (!isa<IntegerType>(element) && !element.isF32() &&
                     !TensorType::isValidElementType(element)))
      return "has an element type that no tensor can hold";
    return findShapeFlaw(tensor.getShape());
  }
  if (auto memref = dyn_cast<MemRefType>(type))
    return findShapeFlaw(memref.getShape());
  if (auto vector = dyn_cast<VectorType>(type);
      vector &&
      llvm::any_of(vector.getShape(), [](int64_t n) { return n <= 0; }))
    return "has an extent below 1";
  return nullptr;
}

/// The type of a builtin elements attribute, without an interface lookup.
static ShapedType typeOfElements(Attribute payload) {
  if (auto dense = dyn_cast<DenseElementsAttr>(payload))
    return dense.getType();
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(payload))
    return resource.getType();
  auto sparse = dyn_cast<SparseElementsAttr>(payload);
  return sparse ? sparse.getType() : ShapedType();
}

/// The least number of bytes that can hold the elements, however packed.
static Int leastBytes(Int count, Type element) {
  return floorDiv(count * bitWidthOf(storageTypeOf(element)) + 7, 8);
}

std::string findPayloadFlaw(Attribute payload) {
  ShapedType type = payload ? typeOfElements(payload) : ShapedType();
  if (!type)
    return {};
  Int count = type.hasRank() ? elementCount(type.getShape()) : Int();
  if (findTypeFlaw(type) || !count.isKnown())
    return llvm::formatv("holds data of type {0}, which is not a static shape",
                         Type(type));
  Type element = type.getElementType();
  if (isa<DenseStringElementsAttr>(payload) &&
      (isa<VectorType>(element) || isQuantized(element) || bitWidthOf(element)))
    return llvm::formatv("holds strings in place of {0}", element);

  // No file can spell this, but a fold can build it, and the printer crashes.
  if (isa<DenseIntOrFPElementsAttr>(payload) && isQuantized(element))
    return llvm::formatv("holds data of {0} in place of its storage type",
                         element);

  std::optional<size_t> size;
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(payload)) {
    size = dense.getRawData().size();
    count = dense.isSplat() ? std::min<int64_t>(*count, 1) : count;
  } else if (auto resource = dyn_cast<DenseResourceElementsAttr>(payload);
             resource && !resourceBytes(resource).empty()) {
    size = resourceBytes(resource).size();
  }
  Int needed = leastBytes(count, element);
  if (size && (needed.overflowed() || *size < static_cast<uint64_t>(*needed)))
    return llvm::formatv("holds {0} bytes, but {1} needs {2}", *size,
                         Type(type), needed);
  return {};
}

std::string findConstantFlaw(Attribute payload, Type resultType) {
  if (std::string flaw = findPayloadFlaw(payload); !flaw.empty())
    return flaw;
  ShapedType type = payload ? typeOfElements(payload) : ShapedType();
  auto result = dyn_cast<RankedTensorType>(resultType);
  if (!type || !result || type == result)
    return {};
  Type stored = type.getElementType();
  Type declared = result.getElementType();
  bool elementsAgree =
      stored == declared ||
      (isQuantized(declared) && isa<IntegerType>(storageTypeOf(stored)) &&
       bitWidthOf(storageTypeOf(stored)) ==
           bitWidthOf(storageTypeOf(declared)));
  if (elementsAgree &&
      succeeded(verifyCompatibleShape(type.getShape(), result.getShape())))
    return {};
  return llvm::formatv("has type {0}, but holds data of type {1}", resultType,
                       Type(type));
}

} // namespace mlir::guard
