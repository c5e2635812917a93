// For a quick look at MLIR text ahead of the parser.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_LEXING_H
#define GUARD_LIB_SUPPORT_LEXING_H

#include "llvm/ADT/StringRef.h"

namespace mlir::guard {

/// The offset of the quote that ends the string starting after `open`.
inline size_t endOfString(llvm::StringRef text, size_t open) {
  for (size_t end = open;
       (end = text.find('"', end + 1)) != llvm::StringRef::npos;) {
    llvm::StringRef inside = text.slice(open, end);
    if ((inside.size() - inside.rtrim('\\').size()) % 2 == 0)
      return end;
  }
  return text.size();
}

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_LEXING_H
