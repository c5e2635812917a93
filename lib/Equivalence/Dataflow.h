// A function without effects, as a graph that any context can compare.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_DATAFLOW_H
#define GUARD_LIB_EQUIVALENCE_DATAFLOW_H

#include "Support/Hashing.h"

#include "mlir/IR/Block.h"

namespace mlir::guard::eval {

class Dataflow {
public:
  struct Node {
    /// Of all that the op is, with its regions, but not of its inputs' values.
    uint64_t hash = 0;
    /// Its operands, and what its regions use from outside.
    SmallVector<Value, 3> inputs;
  };

  /// False unless it is a func.func of one block and of static shapes, whose
  /// ops have no effects and name no symbols.
  bool read(Operation *function);

  const Node &operator[](Operation *op) const { return nodes.find(op)->second; }
  ValueRange arguments() const { return body->getArguments(); }
  ValueRange results() const { return body->back().getOperands(); }

  /// Without the terminator.
  std::vector<Operation *> ops;
  uint64_t signature = 0;

private:
  uint64_t hashOf(Type type);
  uint64_t hashOf(Attribute attribute);
  uint64_t hashOfLabel(Operation *op);

  Block *body = nullptr;
  llvm::DenseMap<Operation *, Node> nodes;
  /// By the address of a type or an attribute, and by the quick hash of an op.
  llvm::DenseMap<const void *, uint64_t> byAddress;
  llvm::DenseMap<uint64_t, uint64_t> byQuickHash;
  bool namesSymbols = false;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_DATAFLOW_H
