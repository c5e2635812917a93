// Changes of type that are made all through some IR, so that it may stay valid.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REDUCE_RETYPING_H
#define GUARD_LIB_REDUCE_RETYPING_H

#include "mlir/IR/Operation.h"

#include <variant>

namespace mlir::guard {

/// Also changes the number where an attribute has it as a size.
struct NewExtent {
  int64_t from, to;
};
/// For scalars too.
struct NewElement {
  Type from, to;
};
/// Of each type that has the shape `from`.
struct NewShape {
  SmallVector<int64_t> from, to;
};
using Retyping = std::variant<NewExtent, NewElement, NewShape>;

/// Constants are converted, and cut or repeated to fit.
void retype(Operation *root, const Retyping &retyping);

/// The types of the values under `root`, each once.
SmallVector<Type> findTypes(Operation *root);

} // namespace mlir::guard

#endif // GUARD_LIB_REDUCE_RETYPING_H
