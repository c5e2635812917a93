// For commands that a user may copy.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_SHELL_H
#define GUARD_LIB_SUPPORT_SHELL_H

#include "Text.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

inline std::string quoteForShell(StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char character) {
        return llvm::isAlnum(character) ||
               StringRef("-_./=:,+").contains(character);
      }))
    return word.str();
  if (printable(word, SIZE_MAX) == word)
    return "'" + llvm::join(llvm::to_vector(llvm::split(word, '\'')), "'\\''") +
           "'";
  // No control character may reach the terminal.
  std::string escaped = "$'";
  for (char character : word)
    escaped += llvm::isAlnum(character) || character == '.'
                   ? std::string(1, character)
                   : "\\x" + llvm::toHex(StringRef(&character, 1));
  return escaped + "'";
}

/// So that it is taken neither for an option nor for a file of options.
inline std::string asOperand(StringRef path) {
  bool isAmbiguous = path.starts_with("-") || path.starts_with("@");
  return (isAmbiguous ? "./" : "") + path.str();
}

inline std::string quotePathForShell(StringRef path) {
  return quoteForShell(asOperand(path));
}

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_SHELL_H
