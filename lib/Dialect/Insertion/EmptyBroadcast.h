// Makes 0 broadcast with 1 come out empty.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DIALECT_INSERTION_EMPTYBROADCAST_H
#define GUARD_LIB_DIALECT_INSERTION_EMPTYBROADCAST_H

#include "ScalarBuilder.h"

namespace mlir::guard {

/// tosa-to-linalg takes the greatest of the dynamic extents for the result,
/// which for 0 and 1 is wrong. So where `op` broadcasts such extents, this
/// slices the operand of extent 1 down to nothing. Otherwise the slice is the
/// whole tensor, and it never copies.
void repairEmptyBroadcast(Operation *op, OpKind kind, Quantities &quantities,
                          ScalarBuilder &scalars);

/// Whether `op`, which may be null, is such a slice.
bool isHelperSlice(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_DIALECT_INSERTION_EMPTYBROADCAST_H
