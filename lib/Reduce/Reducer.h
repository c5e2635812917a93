// Shrinks IR while a predicate holds.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REDUCE_REDUCER_H
#define GUARD_LIB_REDUCE_REDUCER_H

#include "Slice.h"

namespace mlir::guard {

using SlicePredicate = function_ref<bool(const Slice &)>;

/// The smallest slice of `anchor` that was found to `keepsFault`, or the whole
/// of it. It has `seed`, which may be null. Up to `jobs` slices are tried at
/// once, in forks; the result does not depend on how many.
Slice reduce(Operation *anchor, Operation *seed, SlicePredicate keepsFault,
             unsigned jobs);

/// `op` and its constants, outside the loops and the branches around them.
Slice cutOut(Operation *op, Operation *anchor);

} // namespace mlir::guard

#endif // GUARD_LIB_REDUCE_REDUCER_H
