// The functions that a compiled model exports.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_ENTRIES_H
#define GUARD_LIB_COMPILE_ENTRIES_H

#include "Guard-c/Model.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"

#include <optional>

namespace mlir::guard {

/// On a result of a function: the name of the node whose value it is.
constexpr StringLiteral kNodeAttrName = "guard.node";

/// A public function as its author wrote it, whatever lowering has made of it.
struct Entry {
  StringAttr name;
  /// What the function is called now.
  StringAttr symbol;
  FunctionType type;
  /// Of strings, which are empty for arguments without a name.
  ArrayAttr argumentNames;
  /// Likewise, from `kNodeAttrName`.
  ArrayAttr resultNames;
  /// For each argument, whether it has signless integers of 8 bits or more.
  ArrayRef<bool> isSignless;
};

/// Nothing if the C interface cannot pass a tensor or scalar of such elements.
std::optional<GuardElement> elementOf(Type type);

inline bool isFloat8(Type type) {
  return isa<Float8E4M3FNType, Float8E5M2Type>(type);
}

/// Empty for a scalar.
ArrayRef<int64_t> shapeOf(Type type);

/// Takes a module on tensors whose TOSA has been lowered. Refuses what cannot
/// be made safe to call, notes the entries in the module, and leaves functions
/// that have fresh names, signless integers and read-only arguments.
LogicalResult prepareEntries(ModuleOp module);

/// What `prepareEntries` has noted.
SmallVector<Entry> entriesOf(ModuleOp module);
bool hasVariables(ModuleOp module);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_ENTRIES_H
