// Repairs of the constants that feed an op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Repairs.h"
#include "Restatement.h"

#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::guard {

static bool makeConstantsDense(Operation *op) {
  Restatement edit(op);
  bool hasChanged = false;
  for (OpOperand &operand : op->getOpOperands()) {
    auto resource =
        dyn_cast_or_null<DenseResourceElementsAttr>(payloadOf(operand.get()));
    AsmResourceBlob *blob =
        resource ? resource.getRawHandle().getBlob() : nullptr;
    bool isSplat = false;
    // A resource has a byte for each i1, where a dense constant has a bit.
    if (!blob || !resource.getElementType().isIntOrIndexOrFloat() ||
        resource.getElementType().isInteger(1) ||
        !DenseElementsAttr::isValidRawBuffer(resource.getType(),
                                             blob->getData(), isSplat))
      continue;
    operand.set(buildConst(edit.builder,
                           DenseElementsAttr::getFromRawBuffer(
                               resource.getType(), blob->getData()),
                           operand.get().getType()));
    hasChanged = true;
  }
  return hasChanged;
}

/// Parameters are left alone: they come last, and must stay constants.
static bool hideOperands(Operation *op) {
  Restatement edit(op);
  bool hasTwo = edit.kind >= OpKind::Add && edit.kind <= OpKind::Sub;
  bool hasChanged = false;
  for (OpOperand &operand : op->getOpOperands().take_front(hasTwo ? 2 : 1)) {
    Type type = operand.get().getType();
    if (!isTosa(edit.kind) || !isa<TensorType>(type))
      continue;
    operand.set(edit.add(OpKind::Identity, operand.get(), type));
    hasChanged = true;
  }
  return hasChanged;
}

const Repair kDenseConstants{"write its resources as dense constants",
                             makeConstantsDense};
const Repair kFoldBarrier{"pass its operands through tosa.identity",
                          hideOperands};

} // namespace mlir::guard
