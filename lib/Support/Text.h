// Small helpers for messages.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_TEXT_H
#define GUARD_LIB_SUPPORT_TEXT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::guard {

inline llvm::Error makeError(const Twine &message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), message);
}

/// `; did you mean 'x'?` for the candidate nearest to `name`.
std::string suggestNearest(StringRef name, ArrayRef<StringRef> candidates);

/// `text` with control characters escaped, and cut if it is longer than
/// `limit`. For text from users' files that ends up on a terminal.
std::string printable(StringRef text, size_t limit = 200);

/// ` (node "name") [rule]`, which ends a message. An empty part is left out.
std::string attribution(StringRef node, StringRef rule);

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_TEXT_H
