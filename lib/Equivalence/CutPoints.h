// Cuts a change to a large function into small pieces.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_CUTPOINTS_H
#define GUARD_LIB_EQUIVALENCE_CUTPOINTS_H

#include "ValueCheck.h"

#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/Value.h"

namespace mlir::guard::eval {

/// Some ops of each function that take the same tensors, and should give one.
struct Piece {
  struct Side {
    /// As a function of its own.
    OwningOpRef<Operation *> build() const;

    SmallVector<Value> inputs;
    /// In their order.
    SmallVector<Operation *> ops;
    Value result;
  };

  Side before, after;
  /// Equal for pieces that are alike, such as those of equal layers.
  uint64_t hash = 0;
  /// The elements that the old ops take and make.
  double size = 0;
};

struct Cut {
  /// No two are alike. There are none if the functions compute alike.
  std::vector<Piece> pieces;
  /// That of the whole function, as for a piece.
  double size = 0;
};

/// If each piece is the same, so are the functions. If one is not, they may yet
/// be, since where to cut is a guess. Nothing unless both are one block of ops
/// without effects, on arguments of static shapes.
std::optional<Cut> cutIntoPieces(Operation *before, Operation *after);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_CUTPOINTS_H
