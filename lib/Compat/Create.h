// Creates an op, which releases spell differently.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_CREATE_H
#define GUARD_LIB_COMPAT_CREATE_H

#include "mlir/IR/Builders.h"
#include "llvm/Config/llvm-config.h"

namespace mlir::guard {

template <typename Op, typename... Args>
Op create(OpBuilder &builder, Location location, Args &&...args) {
#if LLVM_VERSION_MAJOR >= 22
  return Op::create(builder, location, std::forward<Args>(args)...);
#else
  return builder.create<Op>(location, std::forward<Args>(args)...);
#endif
}

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_CREATE_H
