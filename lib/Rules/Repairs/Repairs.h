// The repairs that several rules share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_REPAIRS_REPAIRS_H
#define GUARD_LIB_RULES_REPAIRS_REPAIRS_H

#include "Guard/Check/Rule.h"

namespace mlir::guard {

// Shapes.cpp
extern const Repair kExactResultType, kRankedOperands, kSizeWrittenOut,
    kScalarCondition;
// Shifts.cpp
extern const Repair kRoundingSpelledOut, kShiftSpelledOut;
// Elements.cpp
extern const Repair kStorageTypes, kWidening, kResultConverted;
/// Whether TOSA has the op sum its narrow floats in f32.
bool sumsInWiderFloat(Operation *op);
// Constants.cpp
extern const Repair kDenseConstants, kFoldBarrier;

/// Those that fit any legal op, mildest first. They are tried on each fault of
/// a pass that the repairs of its own hazard do not cure.
inline SmallVector<Repair> generalRepairs() {
  return {kDenseConstants, kSizeWrittenOut, kExactResultType, kRankedOperands,
          kStorageTypes,   kWidening,       kFoldBarrier};
}

} // namespace mlir::guard

#endif // GUARD_LIB_RULES_REPAIRS_REPAIRS_H
