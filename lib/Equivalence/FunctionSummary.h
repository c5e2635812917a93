// What one walk over a function, and over what it refers to, tells the value
// check.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_FUNCTIONSUMMARY_H
#define GUARD_LIB_EQUIVALENCE_FUNCTIONSUMMARY_H

#include "Semantics/Array.h"
#include "ValueCheck.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard::eval {

struct FunctionSummary {
  explicit FunctionSummary(const Comparand &program);

  /// Equal for programs of one context that differ only in their locations.
  size_t fingerprint = 0;
  /// False if it refers to so much that the walk was cut short.
  bool isComplete = true;
  /// The types of its external functions, and of the globals that can change.
  llvm::StringMap<Type> declarations;
  /// With those of the LLVM dialect, which have no such type.
  SmallVector<Operation *> externalFunctions;
  bool holdsTosa = false;
  /// Equal for functions that have the same TOSA ops whose lowering is involved
  /// enough to go wrong.
  size_t doubtfulOps = 0;
  /// TOSA's casts between 32 and 64 bits, and its other ops on 64 bits.
  size_t widthCasts = 0, wideOps = 0;
  /// Whether a pass may add up its floats in another order.
  bool allowsReordering = false;
  /// Whether it calls out from a loop whose iterations have no order.
  bool hasUnorderedCalls = false;
  /// Whether an op on f16 has an accumulator of f32.
  bool sumsHalvesInSingle = false;
  bool isScalable = false;
  /// A bit for each fast-math flag in it that leaves a choice.
  unsigned freedoms = 0;
  /// Each static extent in its types, once.
  Extents extents;
  /// Some other positive numbers in it, such as the bounds of its loops.
  Extents numbers;
  /// Some of the static shapes in its types.
  std::vector<Extents> shapes;
};

/// Null if there is none. The function stands in for the symbol of its name.
Operation *findSymbol(const Comparand &program, StringAttr name);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_FUNCTIONSUMMARY_H
