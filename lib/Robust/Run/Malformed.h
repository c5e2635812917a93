// What only an assertion build of MLIR would stop at.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_MALFORMED_H
#define GUARD_LIB_ROBUST_RUN_MALFORMED_H

#include "Support/Finding.h"

namespace mlir::guard {

/// The first op under `root` with a malformed type, attribute or constant.
/// Looks at nothing that needs the IR to verify.
std::optional<Finding> findMalformed(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_MALFORMED_H
