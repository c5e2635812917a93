// The one way in which Guard parses a module.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_PARSE_H
#define GUARD_LIB_INPUT_PARSE_H

#include "Support/Finding.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::guard {

/// Text must be followed by a null. Bytecode must outlive the module, whose
/// resources stay in it. Those of other tools are skipped.
OwningOpRef<ModuleOp> parseUnverified(llvm::MemoryBufferRef file,
                                      MLIRContext &context);

/// The same, without diagnostics.
OwningOpRef<ModuleOp> parseQuietly(llvm::MemoryBufferRef file,
                                   MLIRContext &context);

/// For a user's file: ops have their lines in it, and null comes with an error.
/// `wasSilent` is set if that is Guard's, since the verifier gave none.
OwningOpRef<ModuleOp> parseVerified(llvm::MemoryBufferRef file,
                                    MLIRContext &context,
                                    bool *wasSilent = nullptr);

/// An error at the op of `root` that the verifier rejects without a message, if
/// there is one.
std::optional<Finding> findSilentlyRejected(Operation *root);

inline Location locationOfFile(llvm::MemoryBufferRef input,
                               MLIRContext &context) {
  return FileLineColLoc::get(&context, input.getBufferIdentifier(), 0, 0);
}

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_PARSE_H
