// Keeps the lines of ops whose locations would hide them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_INPUTLINES_H
#define GUARD_LIB_WRAP_INPUTLINES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::guard::wrap {

/// `text` with the line in `file` fused into each location that it spells out.
/// No op moves to another line. This needs none of its dialects.
std::string withLines(llvm::StringRef text, llvm::StringRef file);

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_INPUTLINES_H
