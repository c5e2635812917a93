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

/// The offset just past the bracket that closes the one at `open`.
inline size_t endOfBrackets(llvm::StringRef text, size_t open) {
  char opening = text[open];
  char closing = opening == '<' ? '>' : ')';
  size_t depth = 0;
  for (size_t i = open; i < text.size(); ++i) {
    if (text[i] == '"')
      i = endOfString(text, i);
    else if (text[i] == opening && !text.substr(i).starts_with("<="))
      ++depth;
    // Neither an arrow nor a comparison closes anything.
    else if (text[i] == closing &&
             (closing == ')' ||
              (text[i - 1] != '-' && !text.substr(i).starts_with(">= "))) &&
             --depth == 0)
      return i + 1;
  }
  return text.size();
}

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_LEXING_H
