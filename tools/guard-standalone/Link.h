// Links a model on a machine that has no C compiler.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_TOOLS_GUARD_STANDALONE_LINK_H
#define GUARD_TOOLS_GUARD_STANDALONE_LINK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::guard {

/// As the first argument, it makes this program a linker.
constexpr llvm::StringLiteral kLinkFlag = "--be-linker";

std::string ownPath();

/// Adds the libraries that a C compiler would, and returns the exit status.
int linkWithLld(llvm::ArrayRef<char *> arguments);

} // namespace mlir::guard

#endif // GUARD_TOOLS_GUARD_STANDALONE_LINK_H
