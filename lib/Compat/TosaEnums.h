// TOSA's modes, which are strings before MLIR 22 and enumerations from it on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_TOSAENUMS_H
#define GUARD_LIB_COMPAT_TOSAENUMS_H

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::guard {

template <typename Mode>
StringRef spell(Mode mode) {
  if constexpr (std::is_enum_v<Mode>)
    return stringifyEnum(mode);
  else
    return mode;
}

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_TOSAENUMS_H
