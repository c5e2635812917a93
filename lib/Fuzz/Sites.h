// The places in a program that a mutation can change.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_SITES_H
#define GUARD_LIB_FUZZ_SITES_H

#include "Guard/Compat/OpKind.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::fuzz {

/// Fits the signature of each function to its body when it goes out of scope.
struct Sites {
  explicit Sites(ModuleOp module);
  Sites(const Sites &) = delete;
  Sites &operator=(const Sites &) = delete;
  ~Sites();

  /// Ranked tensors that are no constants.
  SmallVector<Value> tensors;
  /// tosa.const and tosa.const_shape ops with plain dense data, of modest size.
  SmallVector<Operation *> constants;
  /// The other ops inside functions, without terminators.
  SmallVector<Operation *> ops;

private:
  SmallVector<Operation *> functions;
};

/// The data of one of `Sites::constants`.
DenseIntOrFPElementsAttr payloadOf(Operation *constant);

inline RankedTensorType typeOf(Value tensor) {
  return cast<RankedTensorType>(tensor.getType());
}

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_SITES_H
