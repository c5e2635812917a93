// Reduces elements by a kind that an attribute names.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPS_COMBINER_H
#define GUARD_LIB_SEMANTICS_OPS_COMBINER_H

#include "Semantics/Interpreter.h"
#include "Semantics/Reals.h"

namespace mlir::guard::eval {

class Combiner {
public:
  /// `kind` is as a vector reduction or an atomic op spells it.
  Combiner(const Step &s, StringRef kind, const Format &format);

  /// For an op of TOSA.
  Combiner(const Step &s, Extreme which);

  /// False for a kind that has no meaning in this format.
  bool isValid() const { return bool(kernel); }
  /// In any order. Of no terms, the identity.
  Cell combine(ArrayRef<Cell> terms) const;
  Cell identity() const;

private:
  const Format &format;
  /// Of the arith op, without its dialect.
  std::string name;
  Kernel kernel;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPS_COMBINER_H
