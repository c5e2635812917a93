// What the flags of a scalar op promise or allow, in any dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPFLAGS_H
#define GUARD_LIB_SEMANTICS_OPFLAGS_H

#include "mlir/IR/Operation.h"

namespace mlir::guard::eval {

struct WrapFlags {
  bool noSigned = false, noUnsigned = false;
};
WrapFlags wrapFlagsOf(Operation *op);

struct FastMath {
  bool reassoc = false, nnan = false, ninf = false, nsz = false, arcp = false,
       contract = false, afn = false;
};
FastMath fastMathOf(Operation *op);

/// Whether the op has this unit attribute, or a boolean one that is true.
bool hasFlag(Operation *op, StringRef name);

/// Of a comparison. All dialects number their predicates alike.
unsigned predicateOf(Operation *op);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPFLAGS_H
