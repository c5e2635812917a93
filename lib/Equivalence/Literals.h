// Draws values from the constants of a program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_LITERALS_H
#define GUARD_LIB_EQUIVALENCE_LITERALS_H

#include "Semantics/Seeded.h"

#include "mlir/IR/Operation.h"

namespace mlir::guard::eval {

class Literals {
public:
  Literals(ArrayRef<Operation *> functions, Random &random);

  /// Elements near a constant, near a tie of rounding, or near those that stand
  /// in their place in the `earlier` arguments.
  Array draw(const Format &format, ArrayRef<int64_t> shape,
             ArrayRef<Array> earlier);

private:
  void note(Attribute attribute);
  uint64_t drawInteger(const Format &format, const Cell *related);
  double drawReal(const Format &format, const Cell *related);

  Random &random;
  SmallVector<int64_t> integers{0, 1};
  SmallVector<double> reals{0, 1};
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_LITERALS_H
