// Mutations that keep a valid program valid.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/TosaBuilder.h"
#include "Guard/Semantics/Elements.h"
#include "Mutations.h"
#include "Sites.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::guard::fuzz {
namespace {

void forgetRank(Value tensor) {
  tensor.setType(UnrankedTensorType::get(typeOf(tensor).getElementType()));
}

void forgetExtents(Value tensor, function_ref<bool(size_t)> forgets) {
  SmallVector<int64_t> shape(typeOf(tensor).getShape());
  for (auto [dim, extent] : llvm::enumerate(shape))
    extent = forgets(dim) ? ShapedType::kDynamic : extent;
  tensor.setType(typeOf(tensor).clone(shape));
}

void loosenTypes(ArrayRef<Value> tensors, Dice &dice) {
  Value chosen = dice.among(tensors);
  switch (dice.below(8)) {
  case 0:
  case 1:
    return forgetRank(chosen);
  case 2: // As an importer leaves it for shape inference.
    for (Value tensor : tensors)
      if (tensor.getDefiningOp())
        forgetRank(tensor);
    return;
  case 3:
  case 4: { // A dynamic batch size, or another dimension throughout.
    size_t which = dice.oneOf({0, 0, 1, 2, 3});
    for (Value tensor : tensors)
      forgetExtents(tensor, [&](size_t dim) { return dim == which; });
    return;
  }
  default:
    return forgetExtents(chosen, [&](size_t) { return dice.chance(50); });
  }
}

Attribute asResource(DenseIntOrFPElementsAttr payload) {
  unsigned bytesEach =
      llvm::divideCeil(bitWidthOf(payload.getElementType()), 8);
  SmallVector<char> bytes;
  for (Attribute element : payload.getValues<Attribute>()) {
    APInt bits = isa<FloatAttr>(element)
                     ? cast<FloatAttr>(element).getValue().bitcastToAPInt()
                     : cast<IntegerAttr>(element).getValue();
    bits = bits.zext(8 * bytesEach);
    for (unsigned i = 0; i < bytesEach; ++i)
      bytes.push_back(static_cast<char>(bits.extractBitsAsZExtValue(8, 8 * i)));
  }
  return DenseResourceElementsAttr::get(
      payload.getType(), "data",
      HeapAsmResourceBlob::allocateAndCopyWithAlign(bytes, alignof(uint64_t)));
}

Attribute asSparse(DenseIntOrFPElementsAttr payload) {
  ShapedType type = payload.getType();
  SmallVector<int64_t> indices(payload.size() * type.getRank());
  for (int64_t i = 0; i < payload.size(); ++i)
    for (int64_t dim = type.getRank(), rest = i; dim-- > 0;
         rest /= type.getDimSize(dim))
      indices[(i * type.getRank()) + dim] = rest % type.getDimSize(dim);
  auto indexType =
      RankedTensorType::get({payload.size(), type.getRank()},
                            IntegerType::get(type.getContext(), 64));
  return SparseElementsAttr::get(
      type, DenseElementsAttr::get(indexType, ArrayRef(indices)),
      payload.reshape(type.clone(ArrayRef<int64_t>(payload.size()))));
}

void replace(Operation *constant, Value replacement) {
  constant->getResult(0).replaceAllUsesWith(replacement);
  constant->erase();
}

void loosenConstant(Operation *constant, Dice &dice) {
  DenseIntOrFPElementsAttr payload = payloadOf(constant);
  Type type = constant->getResult(0).getType();
  Operation *function = constant;
  while (!isa<ModuleOp>(function->getParentOp()))
    function = function->getParentOp();
  switch (dice.below(6)) {
  case 0:
  case 1:
    return setConstPayload(constant, asResource(payload));
  case 2:
    if (payload.getType().getRank() > 0)
      setConstPayload(constant, asSparse(payload));
    return;
  case 3: {
    OperationState state(constant->getLoc(), nameOf(OpKind::ArithConstant), {},
                         type);
    state.addAttribute("value", payload);
    return replace(constant, OpBuilder(constant).create(state)->getResult(0));
  }
  default:
    if (!function->hasAttr("arg_attrs"))
      replace(constant,
              function->getRegion(0).addArgument(type, constant->getLoc()));
  }
}

} // namespace

void loosen(ModuleOp module, Dice &dice) {
  Sites sites(module);
  llvm::erase_if(sites.constants, [](Operation *op) {
    return kindOf(op->getName()) != OpKind::Const;
  });
  if (!sites.constants.empty() && dice.chance(35))
    loosenConstant(dice.among(sites.constants), dice);
  else if (!sites.tensors.empty())
    loosenTypes(sites.tensors, dice);
}

} // namespace mlir::guard::fuzz
