// Questions about element types that see through quantized types.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ElementTypes.h"

#include "QuantScales.h"
#include "Release.h"

#if LLVM_VERSION_MAJOR >= 20
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#else
#include "mlir/Dialect/Quant/QuantTypes.h"
#endif

namespace mlir::guard {

Type withEqualScales(Type type) {
  auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(type);
  if (!perAxis)
    return type;
  size_t count = perAxis.getScales().size();
  return quant::UniformQuantizedPerAxisType::get(
      perAxis.getFlags(), perAxis.getStorageType(), perAxis.getExpressedType(),
      SmallVector<double>(count, 2), SmallVector<int64_t>(count, 0),
      perAxis.getQuantizedDimension(), perAxis.getStorageTypeMin(),
      perAxis.getStorageTypeMax());
}

bool isQuantized(Type element) {
  return !isa<IntegerType>(element) && isa<quant::QuantizedType>(element);
}

Type storageTypeOf(Type element) {
  return isQuantized(element)
             ? cast<quant::QuantizedType>(element).getStorageType()
             : element;
}

bool isUnsignedElement(Type element) {
  return isQuantized(element) ? !cast<quant::QuantizedType>(element).isSigned()
                              : element.isUnsignedInteger();
}

} // namespace mlir::guard
