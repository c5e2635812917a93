// Lets a dialect say what its ops mean.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_SEMANTICS_MEANINGINTERFACE_H
#define GUARD_SEMANTICS_MEANINGINTERFACE_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectInterface.h"

namespace mlir::guard {

class MeaningInterface : public DialectInterface::Base<MeaningInterface> {
public:
  explicit MeaningInterface(Dialect *dialect) : Base(dialect) {}

  /// Builds, from `operands`, ops that compute what `op` does, and gives its
  /// results. They are only run, so they may be slow. Fails for an op that it
  /// does not know. It must leave `op` as it is.
  virtual FailureOr<SmallVector<Value>>
  expand(Operation *op, ValueRange operands, OpBuilder &builder) const = 0;
};

} // namespace mlir::guard

#endif // GUARD_SEMANTICS_MEANINGINTERFACE_H
