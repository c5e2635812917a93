// Tells whether a pass changed anything.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fingerprint.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::guard {

llvm::hash_code fingerprint(Operation *root) {
  uint64_t state = 0;
  auto mix = [&](uint64_t word) {
    state = (state ^ word) * 0x9E3779B97F4A7C15;
    state ^= state >> 32;
  };
  auto add = [&](const void *pointer) {
    mix(reinterpret_cast<uintptr_t>(pointer));
  };
  root->walk([&](Operation *op) {
    add(op);
    add(op->getBlock());
    add(op->getName().getAsOpaquePointer());
    add(op->getRawDictionaryAttrs().getAsOpaquePointer());
    if (op->getPropertiesStorageSize() != 0)
      mix(op->hashProperties());
    for (Value operand : op->getOperands())
      add(operand.getAsOpaquePointer());
    for (Block *successor : op->getSuccessors())
      add(successor);
    for (Type type : op->getResultTypes())
      add(type.getAsOpaquePointer());
    for (Region &region : op->getRegions()) {
      for (Block &block : region) {
        add(&block);
        for (Type type : block.getArgumentTypes())
          add(type.getAsOpaquePointer());
      }
    }
  });
  return state;
}

void forEachOpOutsideFunctions(Operation *root,
                               function_ref<void(Operation *)> visit) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::advance();
    // A global shows in the functions that use it.
    if (!isa<SymbolOpInterface>(op) &&
        op->getNumOperands() + op->getNumResults() + op->getNumRegions() != 0)
      visit(op);
    return WalkResult::skip();
  });
}

} // namespace mlir::guard
