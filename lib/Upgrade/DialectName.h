// Finds where a file names the dialect of its TOSA ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_UPGRADE_DIALECTNAME_H
#define GUARD_LIB_UPGRADE_DIALECTNAME_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace mlir::guard::upgrade {

/// The offset of the `t` of each `tosa` that starts an op's name in text. In
/// bytecode, which holds each string once, there is one at most.
std::vector<size_t> findDialectNames(llvm::StringRef file);

} // namespace mlir::guard::upgrade

#endif // GUARD_LIB_UPGRADE_DIALECTNAME_H
