// Changes of type that are made all through some IR, so that it may stay valid.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Retyping.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

static Type withShape(ShapedType type, ArrayRef<int64_t> shape) {
  if (auto vector = dyn_cast<VectorType>(type)) {
    SmallVector<bool> scalable(vector.getScalableDims());
    scalable.resize(shape.size());
    bool isValid = llvm::all_of(shape, [](int64_t each) { return each > 0; });
    return isValid ? VectorType::get(shape, type.getElementType(), scalable)
                   : vector;
  }
  // A layout is for one rank.
  if (auto memref = dyn_cast<MemRefType>(type);
      memref && shape.size() != type.getShape().size())
    return MemRefType::get(shape, type.getElementType(), AffineMap(),
                           memref.getMemorySpace());
  return type.clone(shape);
}

/// Of `type` itself, not of its parts.
static Type change(Type type, const Retyping &retyping) {
  if (const auto *element = std::get_if<NewElement>(&retyping))
    return type == element->from ? element->to : type;
  if (!isa<RankedTensorType, MemRefType, VectorType>(type))
    return type;
  auto shaped = cast<ShapedType>(type);
  SmallVector<int64_t> shape(shaped.getShape());
  if (const auto *extent = std::get_if<NewExtent>(&retyping))
    std::replace(shape.begin(), shape.end(), extent->from, extent->to);
  else if (const auto &whole = std::get<NewShape>(retyping);
           shape == whole.from)
    shape = whole.to;
  return shaped.getShape().equals(shape) ? type : withShape(shaped, shape);
}

/// A wider integer may stand in for a type of another tool's dialect.
static bool isNumeric(Type type) {
  constexpr unsigned kMaxWidth = 4096;
  return type.isIndex() ||
         (type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= kMaxWidth);
}

/// `number` is an integer or a float, and `type` is for one of those.
static Attribute convert(Attribute number, Type type) {
  if (cast<TypedAttr>(number).getType() == type)
    return number;
  auto real = dyn_cast<FloatAttr>(number);
  int64_t whole =
      real
          ? 0
          : cast<IntegerAttr>(number).getValue().sextOrTrunc(64).getSExtValue();
  double value = real ? real.getValueAsDouble() : static_cast<double>(whole);
  constexpr double kLargest = 1e18;
  // The narrowest floats have neither NaN nor infinity.
  if (bool isOrdinary = std::abs(value) < kLargest; !isOrdinary)
    value = 1;
  if (isa<FloatType>(type))
    return FloatAttr::get(type, value);
  unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : type.getIntOrFloatBitWidth();
  return IntegerAttr::get(type,
                          APInt(64, real ? static_cast<int64_t>(value) : whole,
                                /*isSigned=*/true)
                              .sextOrTrunc(width));
}

/// Stays as it is, if it cannot be had in that type.
static Attribute refit(DenseElementsAttr data, ShapedType type) {
  constexpr int64_t kMaxElements = 1 << 16;
  Type element = type.getElementType();
  if (type == data.getType() || !type.hasStaticShape() || data.empty() ||
      !isNumeric(element) || !isNumeric(data.getElementType()))
    return data;
  bool isSplat = data.isSplat() || type.getNumElements() > kMaxElements;
  int64_t count = std::min(type.getNumElements(), isSplat ? 1 : kMaxElements);
  auto old = data.getValues<Attribute>();
  SmallVector<Attribute> numbers;
  for (int64_t i = 0; i < count; ++i)
    numbers.push_back(convert(old[i % data.size()], element));
  return DenseElementsAttr::get(type, numbers);
}

/// Null if the change is not for `attr` itself. `result` is of its op.
static Attribute change(Attribute attr, const Retyping &retyping, Type result) {
  const auto *extent = std::get_if<NewExtent>(&retyping);
  if (auto sizes = dyn_cast<DenseI64ArrayAttr>(attr);
      sizes && extent && extent->from > 1) {
    SmallVector<int64_t> list(sizes.asArrayRef());
    std::replace(list.begin(), list.end(), extent->from, extent->to);
    return DenseI64ArrayAttr::get(attr.getContext(), list);
  }
  // Any other number is a parameter of its op, such as an axis.
  auto typed = dyn_cast<TypedAttr>(attr);
  if (!typed || typed.getType() != result)
    return nullptr;
  Type type = change(result, retyping);
  if (auto data = dyn_cast<DenseElementsAttr>(attr))
    return refit(data, cast<ShapedType>(type).clone(
                           change(data.getElementType(), retyping)));
  if (!isa<IntegerAttr, FloatAttr>(attr) || !isNumeric(type))
    return nullptr;
  if (extent && extent->from > 1 && !ShapedType::isDynamic(extent->to) &&
      type.isIndex() && cast<IntegerAttr>(attr).getInt() == extent->from)
    return IntegerAttr::get(type, extent->to);
  return convert(attr, type);
}

void retype(Operation *root, const Retyping &retyping) {
  AttrTypeReplacer types;
  types.addReplacement([&](Type type) {
    // It holds only integers and floats.
    return std::pair(change(type, retyping), isa<ComplexType>(type)
                                                 ? WalkResult::skip()
                                                 : WalkResult::advance());
  });
  // A type's attributes, such as a memory space, are none of its elements.
  types.addReplacement(
      [](Attribute attr) { return std::pair(attr, WalkResult::skip()); });
  root->walk([&](Operation *op) {
    Type result = op->getNumResults() == 1 && op->getNumOperands() == 0
                      ? op->getResult(0).getType()
                      : nullptr;
    for (NamedAttribute named : op->getAttrDictionary()) {
      Attribute attr = named.getValue();
      auto data = dyn_cast<DenseElementsAttr>(attr);
      if (auto type = dyn_cast<TypeAttr>(attr))
        attr = TypeAttr::get(types.replace(type.getValue()));
      else
        attr =
            change(attr, retyping,
                   data && op->getNumResults() == 0 ? data.getType() : result);
      if (attr && attr != named.getValue())
        op->setAttr(named.getName(), attr);
    }
    types.replaceElementsIn(op, /*replaceAttrs=*/false, /*replaceLocs=*/false,
                            /*replaceTypes=*/true);
  });
}

SmallVector<Type> findTypes(Operation *root) {
  llvm::SetVector<Type, SmallVector<Type>> types;
  root->walk([&](Operation *op) {
    types.insert(op->result_type_begin(), op->result_type_end());
    types.insert(op->operand_type_begin(), op->operand_type_end());
  });
  return types.takeVector();
}

} // namespace mlir::guard
