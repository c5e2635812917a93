// Hashes of IR, for telling that it is as it was or like other IR.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Hashing.h"

namespace mlir::guard {

OpHash &OpHash::addAttributes(Operation *op) {
  add(op->getName().getAsOpaquePointer());
  add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  if (op->getPropertiesStorageSize() != 0)
    add(op->hashProperties());
  return *this;
}

OpHash &OpHash::addOp(Operation *op) {
  // What a faulty pass leaves may lack operands.
  for (Value operand : op->getOperands())
    add(operand ? operand.getType().getAsOpaquePointer() : nullptr);
  for (Type type : op->getResultTypes())
    add(type.getAsOpaquePointer());
  return addAttributes(op);
}

/// Visits the addresses of the values and blocks that `op` uses and defines.
template <typename Fn>
static void addWiring(OpHash &hash, Operation *op, Fn addAddress) {
  for (Value operand : op->getOperands())
    addAddress(operand.getAsOpaquePointer());
  for (Value result : op->getResults())
    addAddress(result.getAsOpaquePointer());
  llvm::for_each(op->getSuccessors(), addAddress);
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      addAddress(&block);
      for (Value argument : block.getArguments()) {
        addAddress(argument.getAsOpaquePointer());
        hash.add(argument.getType().getAsOpaquePointer());
      }
    }
}

OpHash &OpHash::addWiredOp(Operation *op) {
  auto addNumber = [&](const void *address) {
    add(numbers.try_emplace(address, numbers.size()).first->second);
  };
  if (numbers.contains(op->getBlock()))
    addNumber(op->getBlock());
  addWiring(*this, op, addNumber);
  return addOp(op);
}

uint64_t fingerprint(Operation *root) {
  OpHash hash;
  root->walk([&](Operation *op) {
    hash.add(op);
    hash.add(op->getBlock());
    addWiring(hash, op, [&](const void *address) { hash.add(address); });
    for (Type type : op->getResultTypes())
      hash.add(type.getAsOpaquePointer());
    hash.addAttributes(op);
  });
  return hash.get();
}

} // namespace mlir::guard
