// Programs of one op, for each op and type.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_SWEEP_H
#define GUARD_LIB_FUZZ_SWEEP_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/Error.h"

namespace mlir::guard::fuzz {

/// Prints those whose op matches a glob, or all without any. Each starts with
/// the line `// ----- OP TYPE...`.
llvm::Error printSweep(MLIRContext &context, ArrayRef<std::string> globs,
                       uint64_t seed, raw_ostream &os);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_SWEEP_H
