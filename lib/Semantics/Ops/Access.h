// Loads and stores of one element, in any dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPS_ACCESS_H
#define GUARD_LIB_SEMANTICS_OPS_ACCESS_H

#include "Semantics/Buffers.h"

namespace mlir::guard::eval {

/// Stops the run unless all are known.
bool readIndex(Interpreter &interpreter, Operation *op, ArrayRef<Slot *> slots,
               Extents &index);

/// Into the instruction's result.
bool load(Interpreter &interpreter, const Instruction &instruction,
          const Slot &memref, ArrayRef<int64_t> index);
/// Of its first operand.
bool store(Interpreter &interpreter, const Instruction &instruction,
           const Slot &memref, ArrayRef<int64_t> index);

/// Stops the run if the op promises an alignment that this position cannot
/// have.
bool requireAligned(Interpreter &interpreter, Operation *op,
                    const Array &memref, int64_t position);

bool deallocate(Step &s, const Array &memref);

/// A contiguous vector at `origin`: read into a result, or the first operand
/// written.
bool moveVector(Step &s, const Array &memref, ArrayRef<int64_t> origin);

/// A DMA is done as soon as it starts. `amounts` are the number of elements,
/// and maybe a stride and the number of elements at each.
bool copyByDma(Step &s, Value source, ArrayRef<int64_t> from, Value target,
               ArrayRef<int64_t> to, ArrayRef<Array> amounts);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPS_ACCESS_H
