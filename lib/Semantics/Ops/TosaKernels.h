// The scalar kernels of TOSA's arithmetic, which the rules share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPS_TOSAKERNELS_H
#define GUARD_LIB_SEMANTICS_OPS_TOSAKERNELS_H

#include "Guard/Compat/OpKind.h"
#include "Semantics/Kernel.h"

namespace mlir::guard::eval {

/// The operands that are one number for the whole op.
struct TosaParameters {
  /// Of mul.
  int64_t shift = 0;
  /// Of negate.
  int64_t inputZero = 0, outputZero = 0;
};

/// How many of the first operands are read element by element.
inline size_t countElementwiseOperands(Operation *op, OpKind kind) {
  return kind == OpKind::Negate ? 1 : std::min(op->getNumOperands(), 2U);
}

/// `op` lists only those operands. Empty for other kinds, and where the types
/// or the shift make no sense.
Kernel tosaKernel(OpKind kind, const ScalarOp &op,
                  const TosaParameters &parameters = {});

/// Whether a mul of such elements can have this shift.
bool takesShift(const Format &input, int64_t shift);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPS_TOSAKERNELS_H
