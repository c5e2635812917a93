// Makes TOSA ops compute on signless integers and dense constants.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "OwnLowering.h"
#include "Rules/Repairs/Repairs.h"
#include "Rules/Repairs/Restatement.h"
#include "Semantics/Array.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

bool isUnsigned(Type type) {
  return getElementTypeOrSelf(type).isUnsignedInteger();
}

/// The lowering to LLVM takes no sparse constant, and no resource of rank 0 or
/// of i1.
void makeConstantDense(Operation *op) {
  constexpr int64_t kMaxElements = 1 << 24;
  Attribute payload = payloadOf(op->getResult(0));
  if (auto sparse = dyn_cast<SparseElementsAttr>(payload);
      sparse && sparse.getElementType().isIntOrFloat() &&
      eval::boundedCount(sparse.getType().getShape(), kMaxElements))
    return setConstPayload(
        op,
        DenseElementsAttr::get(sparse.getType(),
                               llvm::to_vector(sparse.getValues<Attribute>())));
  auto resource = dyn_cast<DenseResourceElementsAttr>(payload);
  AsmResourceBlob *blob =
      resource ? resource.getRawHandle().getBlob() : nullptr;
  if (!blob)
    return;
  ShapedType type = resource.getType();
  ArrayRef<char> bytes = blob->getData();
  bool isSplat = false;
  if (type.getElementType().isInteger(1)) {
    if (eval::boundedCount(type.getShape(), INT64_MAX) ==
        static_cast<int64_t>(bytes.size()))
      setConstPayload(op,
                      DenseElementsAttr::get(
                          type, SmallVector<bool>(bytes.begin(), bytes.end())));
  } else if (type.getRank() == 0 && type.getElementType().isIntOrFloat() &&
             DenseElementsAttr::isValidRawBuffer(type, bytes, isSplat)) {
    setConstPayload(op, DenseElementsAttr::getFromRawBuffer(type, bytes));
  }
}

/// arith.constant takes neither a quantized nor an unsigned tensor.
void makeConstantPlain(Operation *op) {
  Value result = op->getResult(0);
  Type element = getElementTypeOrSelf(result);
  if (!isQuantized(element) && !element.isUnsignedInteger())
    return;
  if (result.use_empty())
    return op->erase();
  Restatement edit(op);
  Type stored = edit.builder.getIntegerType(
      storageTypeOf(element).getIntOrFloatBitWidth());
  if (auto dense = dyn_cast<DenseIntElementsAttr>(payloadOf(result)))
    setConstPayload(op, dense.bitcast(stored));
  else if (auto blob = dyn_cast<DenseResourceElementsAttr>(payloadOf(result)))
    setConstPayload(op, DenseResourceElementsAttr::get(
                            blob.getType().clone(stored), blob.getRawHandle()));
  else
    return;
  edit.retype(result, withElement(result.getType(), stored),
              [&](Value value) { return edit.reinterpret(value, element); });
}

} // namespace

void makeElementsPlain(Operation *root) {
  std::vector<Operation *> ops;
  root->walk([&](Operation *op) { ops.push_back(op); });
  // An op comes after its constants.
  for (Operation *op : ops) {
    if (kindOf(op->getName()) == OpKind::Const)
      makeConstantDense(op);
    kStorageTypes.apply(op);
    if (llvm::any_of(op->getOperandTypes(), isUnsigned) ||
        llvm::any_of(op->getResultTypes(), isUnsigned))
      kWidening.apply(op);
  }
  // Last, since an op reads its parameters from them.
  OpKindCache kinds;
  root->walk([&](Operation *op) {
    if (kinds(op) == OpKind::Const)
      makeConstantPlain(op);
  });
}

} // namespace mlir::guard
