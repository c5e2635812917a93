// Release-neutral identities of ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_OPKIND_H
#define GUARD_COMPAT_OPKIND_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::guard {

enum class OpKind : uint8_t {
#define GUARD_OP(Kind, Name) Kind,
#include "Guard/Compat/OpKinds.def"
  /// Any op of the linalg dialect.
  Linalg,
  Other,
};

constexpr size_t kNumOpKinds = static_cast<size_t>(OpKind::Other) + 1;

constexpr bool isTosa(OpKind kind) { return kind < OpKind::TensorBitcast; }

/// Whether it is a TOSA op that computes each element from those at its index.
constexpr bool isElementwise(OpKind kind) {
  return (kind >= OpKind::Abs && kind <= OpKind::Sub) || kind == OpKind::Cast;
}

/// The op's name in the newest release that has it.
StringRef nameOf(OpKind kind);

OpKind kindOf(OperationName name);

/// `kindOf` at the cost of one pointer-keyed lookup.
class OpKindCache {
public:
  /// `Other` for a null op, such as the definition of a block argument.
  OpKind operator()(Operation *op) {
    if (!op)
      return OpKind::Other;
    auto [entry, isNew] = kinds.try_emplace(op->getName());
    if (isNew)
      entry->second = kindOf(op->getName());
    return entry->second;
  }

private:
  llvm::DenseMap<OperationName, OpKind> kinds;
};

} // namespace mlir::guard

#endif // GUARD_COMPAT_OPKIND_H
