// Follows known values through the IR, as folding would, without changing it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_VALUEFLOW_H
#define GUARD_LIB_CHECK_VALUEFLOW_H

#include "Guard/Check/Facts.h"

namespace mlir::guard {

/// Records what is known of the elements of `op`'s results.
void propagateValues(Operation *op, OpKind kind, Facts &facts);

namespace detail {
/// The two halves of `propagateValues`: ops that compute new elements, and ops
/// that move existing ones. Each gives nothing for the kinds of the other.
Elements computeElements(Operation *op, OpKind kind, Facts &facts);
Elements moveElements(Operation *op, OpKind kind, Facts &facts);
} // namespace detail

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_VALUEFLOW_H
