// A dialect that takes the TOSA ops of every release as they are.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_UPGRADE_OLDDIALECT_H
#define GUARD_LIB_UPGRADE_OLDDIALECT_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::guard::upgrade {

/// As long as `tosa`, so that no column moves.
constexpr StringLiteral kOldDialect = "Tosa";

/// The one op of that dialect that is not TOSA's.
constexpr StringLiteral kOldExpansion = "expand_shape";

/// What the file calls the op of that dialect.
inline std::string fullNameOf(StringRef op) {
  return ((op == kOldExpansion ? "tensor." : "tosa.") + op).str();
}

/// The custom syntax of all releases.
ParseResult parseOldOp(OpAsmParser &parser, OperationState &state);

/// For bytecode, this first reads `file` once to learn how it stores each op.
void addOldDialect(DialectRegistry &registry, llvm::MemoryBufferRef file);

} // namespace mlir::guard::upgrade

#endif // GUARD_LIB_UPGRADE_OLDDIALECT_H
