// Takes a function the rest of the way to the LLVM dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_JIT_LOWERING_H
#define GUARD_LIB_EQUIVALENCE_JIT_LOWERING_H

#include "Equivalence/Executor.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir::guard::eval {

/// What the function is called once it is lowered. Its own name may be `main`,
/// or that of something in the C library.
constexpr StringLiteral kEntryName = "guard_entry";

struct Lowered {
  OwningOpRef<ModuleOp> module;
  /// Of its innermost loops, as far as constant bounds tell.
  double iterations;
};

/// The request's function and what it uses, as plain loops. On failure,
/// `obstacle` may be set to the location of the op in the way. For a child
/// process only: upstream's passes may crash.
llvm::Expected<Lowered> lowerToLLVM(const ExecutionRequest &request,
                                    const void *&obstacle);

inline llvm::Error cannotRun(const Twine &reason) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), reason);
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_JIT_LOWERING_H
