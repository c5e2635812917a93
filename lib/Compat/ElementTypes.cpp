// Questions about element types that see through quantized types.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ElementTypes.h"

#include "QuantScales.h"
#include "Release.h"

#include "mlir/IR/BuiltinAttributes.h"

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

std::optional<UniformQuantization> viewUniformQuantization(Type element) {
  auto type = dyn_cast<quant::QuantizedType>(element);
  if (!type)
    return std::nullopt;
  UniformQuantization view;
  view.lowest = type.getStorageTypeMin();
  view.highest = type.getStorageTypeMax();
  if (auto whole = dyn_cast<quant::UniformQuantizedType>(type)) {
    view.scales = {whole.getScale()};
    view.zeroPoints = {whole.getZeroPoint()};
  } else if (auto perAxis =
                 dyn_cast<quant::UniformQuantizedPerAxisType>(type)) {
    llvm::append_range(view.scales, perAxis.getScales());
    llvm::append_range(view.zeroPoints, perAxis.getZeroPoints());
    view.blocks = {{perAxis.getQuantizedDimension(), 1,
                    static_cast<int64_t>(view.scales.size())}};
  }
#if LLVM_VERSION_MAJOR >= 21
  if (auto blocked = dyn_cast<quant::UniformQuantizedSubChannelType>(type)) {
    for (const APFloat &scale : blocked.getScales().getValues<APFloat>())
      view.scales.push_back(FloatAttr::getValueAsDouble(scale));
    for (const APInt &point : blocked.getZeroPoints().getValues<APInt>())
      view.zeroPoints.push_back(
          type.isSigned() ? point.getSExtValue()
                          : static_cast<int64_t>(point.getZExtValue()));
    ArrayRef<int64_t> counts = blocked.getScales().getType().getShape();
    for (auto [axis, size] : blocked.getBlockSizeInfo()) {
      if (static_cast<size_t>(axis) >= counts.size())
        return std::nullopt;
      view.blocks.push_back({axis, size, counts[axis]});
    }
    llvm::sort(view.blocks,
               [](const auto &a, const auto &b) { return a.axis < b.axis; });
  }
#endif
  return view.scales.empty() ? std::nullopt : std::optional(view);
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
