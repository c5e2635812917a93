// Release-neutral identities of ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/OpKind.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::guard {

StringRef nameOf(OpKind kind) {
  static constexpr StringLiteral kNames[] = {
#define GUARD_OP(Kind, Name) Name,
#include "Guard/Compat/OpKinds.def"
      "linalg.*", "any other op"};
  return kNames[static_cast<size_t>(kind)];
}

OpKind kindOf(OperationName name) {
  // An unregistered op promises nothing about its operands, whatever its name.
  if (!name.isRegistered())
    return OpKind::Other;
  return llvm::StringSwitch<OpKind>(name.getStringRef())
#define GUARD_OP(Kind, Name) .Case(Name, OpKind::Kind)
#define GUARD_OLD_NAME(Kind, Name) GUARD_OP(Kind, Name)
#include "Guard/Compat/OpKinds.def"
      .StartsWith("linalg.", OpKind::Linalg)
      .Default(OpKind::Other);
}

} // namespace mlir::guard
