// Between tensors and memrefs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Access.h"
#include "Families.h"
#include "Semantics/OpFlags.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

namespace {

bool holdsVectors(Type type) { return !elementShapeOf(type).empty(); }

bool toTensor(Step &s) {
  Array memref = s[0];
  if (!s.requireTypes(memref.layout &&
                      !holdsVectors(s.op->getOperand(0).getType())) ||
      !copyToValue(s.interpreter, s.operands[0]))
    return false;
  // Bufferization may compute in the memref, so what it holds is open.
  if (hasFlag(s.op, "writable") && !s.isLenient() &&
      memref.layout->allocation->home != Home::Constant) {
    Array blank = Array::make(memref.format, memref.shape);
    fill(blank, Cell::lacking(Status::Uninitialised));
    if (!writeBuffer(s.interpreter, memref, blank))
      return false;
  }
  return s.addResult(s[0]);
}

bool toBuffer(Step &s) {
  Type type = s.op->getResult(0).getType();
  return s.requireTypes(isa<BaseMemRefType>(type) &&
                        (s[0].layout || !holdsVectors(type))) &&
         copyToValue(s.interpreter, s.operands[0]) &&
         copyToBuffer(s.interpreter, s.operands[0], type, Home::Heap) &&
         s.addResult(s[0]);
}

bool allocateTensor(Step &s) {
  if (!s.operands.empty() && isa<TensorType>(s.op->getOperand(0).getType()))
    return s.addResult(s[0]);
  Extents shape;
  if (!readDynamicShape(s, shape) || !s.addResult(shape))
    return false;
  fill(s.results[0], Cell::lacking(Status::Uninitialised));
  return true;
}

bool materialize(Step &s) {
  if (s[1].layout)
    return writeBuffer(s.interpreter, s[1], s[0]);
  return s.require(s[0].shape == s[1].shape,
                   "has operands whose shapes do not agree") &&
         s.addResult(s[0]);
}

/// The operands are some memrefs, a condition for each, and those to retain.
bool deallocateUnlessRetained(Step &s) {
  ArrayRef<Array> operands = s.operands;
  size_t count = (operands.size() - s.formats.size()) / 2;
  ArrayRef<Array> retained = operands.take_back(s.formats.size());
  Arrays owned;
  auto isIn = [](ArrayRef<Array> memrefs, const Array &memref) {
    return llvm::any_of(memrefs, [&](const Array &other) {
      return other.storage == memref.storage;
    });
  };
  for (auto [memref, flag] :
       llvm::zip(operands.take_front(count), operands.drop_front(count))) {
    std::optional<bool> isOwned = s.readCondition(flag);
    if (!isOwned)
      return false;
    if (*isOwned && !isIn(owned, memref))
      owned.push_back(memref);
  }
  for (const Array &memref : retained)
    s.addScalar(Cell::ofInteger(isIn(owned, memref)));
  return llvm::all_of(owned, [&](const Array &memref) {
    return isIn(retained, memref) || deallocate(s, memref);
  });
}

} // namespace

void addBufferizationOps(Handlers &handlers) {
  handlers.add({"bufferization.to_tensor"}, toTensor);
  handlers.add({"bufferization.to_buffer", "bufferization.to_memref",
                "bufferization.clone"},
               toBuffer);
  handlers.add({"bufferization.alloc_tensor"}, allocateTensor);
  handlers.add({"bufferization.materialize_in_destination"}, materialize);
  handlers.add({"bufferization.dealloc"}, deallocateUnlessRetained);
}

} // namespace mlir::guard::eval
