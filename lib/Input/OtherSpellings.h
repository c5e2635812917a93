// Text outside TOSA that another release writes, and this parser refuses.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_OTHERSPELLINGS_H
#define GUARD_LIB_INPUT_OTHERSPELLINGS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlir::guard {

/// Each is a part of `text`: the quoted hex of a boolean constant that has a
/// byte for each element, where this release has a bit.
std::vector<StringRef> findByteBooleans(StringRef text);

/// One of those with a bit for each element, and blanks up to its old length.
std::string packBooleans(StringRef quoted);

/// Each is a part of `text`: the name of a tensor.expand_shape that has no
/// `output_shape`, with its quotes if it has any.
std::vector<StringRef> findOldExpansions(StringRef text);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_OTHERSPELLINGS_H
