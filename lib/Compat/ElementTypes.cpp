// Questions about element types that see through quantized types.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ElementTypes.h"

#include "Release.h"

#if LLVM_VERSION_MAJOR >= 20
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#else
#include "mlir/Dialect/Quant/QuantTypes.h"
#endif

namespace mlir::guard {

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
