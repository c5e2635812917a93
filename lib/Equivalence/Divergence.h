// Finds where two functions that give different results part ways.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_DIVERGENCE_H
#define GUARD_LIB_EQUIVALENCE_DIVERGENCE_H

#include "Runner.h"

namespace mlir::guard::eval {

/// In each function, the first op that leads to the result with this number by
/// values that the other function does not have. Either may be null.
std::pair<Operation *, Operation *> findDivergence(const Runner &before,
                                                   const Runner &after,
                                                   const Sample &sample,
                                                   size_t result);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_DIVERGENCE_H
