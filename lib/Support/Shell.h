// For commands that a user may copy.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_SHELL_H
#define GUARD_LIB_SUPPORT_SHELL_H

#include "Guard/Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

inline std::string quoteForShell(StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char character) {
        return llvm::isAlnum(character) ||
               StringRef("-_./=:,+").contains(character);
      }))
    return word.str();
  std::string shown = printable(word, SIZE_MAX);
  return "'" + llvm::join(llvm::to_vector(llvm::split(shown, '\'')), "'\\''") +
         "'";
}

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_SHELL_H
