// Attributes that MLIR keeps but ignores, though they carry meaning.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_FOREIGNATTRIBUTES_H
#define GUARD_LIB_INPUT_FOREIGNATTRIBUTES_H

#include "Support/Finding.h"

namespace mlir::guard {

/// Whether an op of this name and result does the same without the attribute.
bool isHarmless(StringRef op, NamedAttribute attribute, TypeRange results);

/// Worded to follow the name of the op.
struct IgnoredAttribute {
  std::string message, advice;
};

/// An attribute of `op` that changes its result in another release.
std::optional<IgnoredAttribute> findIgnoredAttribute(Operation *op);

/// The same for all of `root`: an error for the first op with each.
std::vector<Finding> findIgnoredAttributes(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_FOREIGNATTRIBUTES_H
