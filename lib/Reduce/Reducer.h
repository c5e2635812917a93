// Shrinks IR while a predicate holds.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REDUCE_REDUCER_H
#define GUARD_LIB_REDUCE_REDUCER_H

#include "Slice.h"

namespace mlir::guard {

/// The smallest slice of `anchor` around `seed` that `keepsFault`, or the whole
/// of it. `seed` may be null.
Slice reduce(Operation *anchor, Operation *seed,
             function_ref<bool(const Slice &)> keepsFault);

} // namespace mlir::guard

#endif // GUARD_LIB_REDUCE_REDUCER_H
