// The variables that a checked op can see.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_TOSA_VARIABLES_H
#define GUARD_LIB_RULES_TOSA_VARIABLES_H

#include "Guard/Check/OpCheck.h"

namespace mlir::guard {

class VariableTable {
public:
  struct Entry {
    SmallVector<Operation *, 1> declarations;
    bool isWritten = false;

    /// The first declaration that `op` sees: one in a region around it, or
    /// failing that the only one there is.
    Operation *findDeclaration(Operation *op) const;
  };

  explicit VariableTable(OpCheck &c);

  const Entry &operator[](StringAttr name) { return entries[name]; }

  /// Whether every declaration and write has been seen.
  const bool isComplete;

private:
  llvm::DenseMap<StringAttr, Entry> entries;
};

} // namespace mlir::guard

#endif // GUARD_LIB_RULES_TOSA_VARIABLES_H
