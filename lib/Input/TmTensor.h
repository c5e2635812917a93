// The ops of its own that torch-mlir leaves among linalg's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_TMTENSOR_H
#define GUARD_LIB_INPUT_TMTENSOR_H

#include "Support/Finding.h"

#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::guard {

constexpr StringLiteral kTmTensor = "tm_tensor";

/// Adds a dialect that parses them, if `file` may have any and `registry` lacks
/// the real one. Returns whether it has.
bool addTmTensorDialect(DialectRegistry &registry, llvm::MemoryBufferRef file);

/// Replaces each by loops over tensors, which are its meaning from then on. An
/// op that is malformed stays, and has an error. So does one that has no such
/// form, but without the error if the context allows unregistered dialects.
std::vector<Finding> expandTmTensor(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_TMTENSOR_H
