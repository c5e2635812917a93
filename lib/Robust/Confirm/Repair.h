// Applies the repairs that are seen to work.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CONFIRM_REPAIR_H
#define GUARD_LIB_ROBUST_CONFIRM_REPAIR_H

#include "Support/Finding.h"

namespace mlir::guard {

struct Repairs {
  /// A remark for each.
  std::vector<Finding> made;
  /// What `check` still finds.
  std::vector<Finding> left;
};

/// Repairs the ops under `root` that `check` finds fault with. Each repair is
/// first tried in a child, where the finding must go away and, unless it is an
/// unsafe one, the values must not differ.
Repairs repair(Operation *root, function_ref<std::vector<Finding>()> check,
               bool allowsUnsafe);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CONFIRM_REPAIR_H
