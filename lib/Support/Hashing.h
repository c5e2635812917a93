// Hashes of IR, for telling that it is as it was or like other IR.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_HASHING_H
#define GUARD_LIB_SUPPORT_HASHING_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// Valid within one context. OperationFingerPrint's SHA-1, and even
/// llvm::hash_combine, would cost as much as the checks that a hash saves.
class OpHash {
public:
  void add(uint64_t word) {
    state = (state ^ word) * 0x9E3779B97F4A7C15;
    state ^= state >> 32;
  }
  void add(const void *pointer) { add(reinterpret_cast<uintptr_t>(pointer)); }

  /// Its name, attributes and properties.
  OpHash &addAttributes(Operation *op);
  /// Those, and the types of its operands and results.
  OpHash &addOp(Operation *op);
  /// All that, and how it is wired to the ops that were added so before. So a
  /// copy of some ops gets the hash of the originals.
  OpHash &addWiredOp(Operation *op);

  /// Never one of the highest values, which a DenseSet keeps for itself.
  uint64_t get() const { return state >> 1; }

private:
  uint64_t state = 0;
  llvm::DenseMap<const void *, uint64_t> numbers;
};

/// Changes if anything under `root` does, other than locations.
uint64_t fingerprint(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_HASHING_H
