// The meaning of an op that works element by element.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_KERNEL_H
#define GUARD_LIB_SEMANTICS_KERNEL_H

#include "Evaluator.h"

#include <functional>

namespace mlir::guard::eval {

/// What a kernel is made for. All the formats are those of numbers.
struct ScalarOp {
  Operation *op;
  SmallVector<const Format *, 3> operands;
  const Format *result;
  unsigned resultNumber;
  const EvaluationOptions &options;
};

/// Gives one element from one of each operand, which need not be known.
using Kernel = std::function<Cell(const Cell *operands)>;

/// Called once for each op. An empty kernel leaves the op to its handler.
using KernelMaker = Kernel (*)(const ScalarOp &);

/// By the name of the op. Null if there is none.
KernelMaker findKernelMaker(StringRef name);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_KERNEL_H
