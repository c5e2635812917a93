// The places in a program that a mutation can change.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Sites.h"

#include "Check/WellFormed.h"
#include "Guard/Compat/TosaViews.h"
#include "ProgramBuilder.h"

namespace mlir::guard::fuzz {

DenseIntOrFPElementsAttr payloadOf(Operation *constant) {
  return dyn_cast_or_null<DenseIntOrFPElementsAttr>(
      viewConstPayload(constant, kindOf(constant->getName())));
}

static bool isMutable(DenseIntOrFPElementsAttr payload) {
  constexpr int64_t kMaxElements = 4096;
  return payload && payload.getElementType().isIntOrIndexOrFloat() &&
         llvm::all_of(payload.getType().getShape(),
                      [](int64_t extent) { return extent <= kMaxElements; }) &&
         payload.getType().getRank() <= 5 && !payload.empty() &&
         payload.size() <= kMaxElements;
}

Sites::Sites(ModuleOp module) {
  OpKindCache kinds;
  for (Operation &function : *module.getBody()) {
    if (function.getName().getStringRef() != "func.func" ||
        !function.getRegion(0).hasOneBlock())
      continue;
    functions.push_back(&function);
    function.walk([&](Operation *op) {
      if (kinds(op) == OpKind::Const || kinds(op) == OpKind::ConstShape) {
        if (isMutable(payloadOf(op)))
          constants.push_back(op);
        return;
      }
      if (op->hasTrait<OpTrait::ConstantLike>() &&
          isa<ShapedType>(op->getResult(0).getType()))
        return;
      if (op != &function && !op->hasTrait<OpTrait::IsTerminator>())
        ops.push_back(op);
      forEachDefinedValue(op, [&](Value value) {
        if (isa<RankedTensorType>(value.getType()))
          tensors.push_back(value);
      });
    });
  }
}

Sites::~Sites() { llvm::for_each(functions, fitSignature); }

} // namespace mlir::guard::fuzz
