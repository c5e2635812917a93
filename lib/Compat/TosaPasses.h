// The registered passes that the fuzzer drives.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_TOSAPASSES_H
#define GUARD_LIB_COMPAT_TOSAPASSES_H

#include "Guard/Compat/OpKind.h"

namespace mlir::guard {

/// Whether the pass is there for ops of this kind in particular.
bool isMeantFor(StringRef pass, OpKind kind);

/// A pipeline for each registered TOSA pass, and the usual ones of several.
std::vector<std::string> tosaPipelines();

/// The names of the tool's command-line flags, which include its passes.
SmallVector<StringRef> commandLineFlags();

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_TOSAPASSES_H
