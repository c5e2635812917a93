// How the values of each type are held.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Types.h"

#include "Guard/Compat/TosaViews.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeSupport.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace mlir::guard::eval {

static bool isNamed(Type type, StringRef name) {
  return type.getAbstractType().getName() == name;
}

static bool isContainer(Type type) {
  return isa<TensorType, BaseMemRefType, VectorType>(type);
}

std::optional<Format> elementFormatOf(Type type) {
  if (auto vector = dyn_cast<VectorType>(type); vector && vector.isScalable())
    return std::nullopt;
  if (isContainer(type))
    return Format::of(cast<ShapedType>(type).getElementType());
  return shapeTypeLength(type) ? Format::ofInteger(64) : Format::of(type);
}

Format cellFormatOf(Type type) {
  if (!isContainer(type))
    return shapeTypeLength(type) || isNamed(type, "shape.shape") ||
                   isNamed(type, "shape.size") || isNamed(type, "shape.witness")
               ? Format::ofInteger(64)
               : Format::ofAny(type);
  Type element = cast<ShapedType>(type).getElementType();
  if (isa<BaseMemRefType>(type) && isa<VectorType>(element))
    return cellFormatOf(element);
  return Format::ofAny(element);
}

std::optional<Extents> declaredShapeOf(Type type) {
  if (!isContainer(type)) {
    if (std::optional<int64_t> length = shapeTypeLength(type))
      return Extents{*length};
    return Extents(isNamed(type, "shape.shape") ? 1 : 0, ShapedType::kDynamic);
  }
  auto shaped = cast<ShapedType>(type);
  if (!shaped.hasRank())
    return std::nullopt;
  Extents shape(shaped.getShape());
  if (auto vector = dyn_cast<VectorType>(type))
    for (auto [extent, isScalable] : llvm::zip(shape, vector.getScalableDims()))
      if (isScalable)
        extent = std::min(extent, INT64_MAX / kVectorScale) * kVectorScale;
  return shape;
}

bool hasFixedShape(Type type) {
  std::optional<Extents> shape = declaredShapeOf(type);
  return shape && !ShapedType::isDynamicShape(*shape);
}

Extents elementShapeOf(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  return memref && isa<VectorType>(memref.getElementType())
             ? *declaredShapeOf(memref.getElementType())
             : Extents();
}

unsigned indexWidthIn(Operation *op) {
  if (!op)
    return 64;
  uint64_t width = DataLayout::closest(op).getTypeSizeInBits(
      IndexType::get(op->getContext()));
  return width >= 8 && width < 64 ? width : 64;
}

bool fitsShape(ArrayRef<int64_t> shape, ArrayRef<int64_t> declared) {
  return std::equal(declared.begin(), declared.end(), shape.begin(),
                    shape.end(), [](int64_t wanted, int64_t extent) {
                      return ShapedType::isDynamic(wanted) || wanted == extent;
                    });
}

FlatType::FlatType(Type type)
    : format(cellFormatOf(type)), shape(declaredShapeOf(type)),
      element(elementShapeOf(type)) {
  if (format.isComplex()) {
    format = format.partFormat();
    element.push_back(2);
  }
}

bool FlatType::fits(ArrayRef<int64_t> flatShape) const {
  return flatShape.size() >= element.size() &&
         flatShape.take_back(element.size()) == ArrayRef(element) &&
         (!shape || fitsShape(flatShape.drop_back(element.size()), *shape));
}

} // namespace mlir::guard::eval
