// Builds linalg and scalar arithmetic beside one op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinalgBuilder.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

Value LinalgBuilder::integer(Type type, int64_t value) {
  unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : type.getIntOrFloatBitWidth();
  return constant(builder.getIntegerAttr(
      type, APInt(64, value, /*isSigned=*/true).sextOrTrunc(width)));
}

Value LinalgBuilder::loopIndex(int64_t loop) {
  return create<linalg::IndexOp>(builder, op->getLoc(), loop);
}

SmallVector<Value> LinalgBuilder::extentsOf(Value tensor) {
  SmallVector<Value> extents;
  for (auto [axis, extent] :
       llvm::enumerate(cast<ShapedType>(tensor.getType()).getShape()))
    extents.push_back(
        ShapedType::isDynamic(extent)
            ? create<tensor::DimOp>(builder, op->getLoc(), tensor, axis)
            : index(extent));
  return extents;
}

Value LinalgBuilder::empty(ValueRange extents, Type element) {
  return create<tensor::EmptyOp>(builder, op->getLoc(),
                                 getAsOpFoldResult(extents), element);
}

Value LinalgBuilder::filled(ValueRange extents, Value element) {
  return create<linalg::FillOp>(builder, op->getLoc(), element,
                                empty(extents, element.getType()))
      .getResult(0);
}

ValueRange LinalgBuilder::loops(ValueRange inputs, ValueRange outputs,
                                ArrayRef<AffineMap> maps, Body body) {
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop : llvm::seq(maps.back().getNumDims()))
    iterators.push_back(maps.back().isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  auto generic = create<linalg::GenericOp>(
      builder, op->getLoc(), outputs.getTypes(), inputs, outputs, maps,
      iterators, [](OpBuilder &, Location, ValueRange) {});
  // Only now, since what is folded looks at the op around it.
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(generic.getBody());
  create<linalg::YieldOp>(builder, op->getLoc(),
                          body(generic.getBody()->getArguments()));
  return generic.getResults();
}

Value LinalgBuilder::map(Value input, Type element,
                         function_ref<Value(Value)> body) {
  SmallVector<Value> extents = extentsOf(input);
  AffineMap each = builder.getMultiDimIdentityMap(extents.size());
  return loops(input, empty(extents, element), {each, each},
               [&](ValueRange elements) {
                 return SmallVector<Value>{body(elements[0])};
               })[0];
}

bool LinalgBuilder::finish(Value result) {
  Type declared = op->getResult(0).getType();
  replaceWith(
      castShape(reinterpret(result, getElementTypeOrSelf(declared)), declared));
  return true;
}

} // namespace mlir::guard
