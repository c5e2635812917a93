// Compares what a compiler's code gives with what the evaluator does.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_COMPILERCHECK_H
#define GUARD_LIB_WRAP_COMPILERCHECK_H

#include "Equivalence/ValueCheck.h"
#include "RemoteCompiler.h"
#include "Support/Finding.h"

namespace mlir::guard::wrap {

/// Gives one error, or else a summary. `module` loses the functions that are
/// not needed. `reproducer`, unless it is empty, is the file for a reduced
/// difference.
Finding checkCompiler(ModuleOp module, RemoteCompiler &compiler,
                      ValueOptions options, StringRef reproducer);

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_COMPILERCHECK_H
