// Checks the solver's meaning of a function against the evaluator's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_TEST_LIB_TERMCHECK_H
#define GUARD_TEST_LIB_TERMCHECK_H

#include "Equivalence/Proof/Solver.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::guard::eval {

/// For a function without branches, whose values have one element each. It
/// tries every input if there are few, and else edge values. Gives `agrees`, or
/// what is wrong. One that is marked `linear` is also put as whole numbers.
std::string checkTerms(FunctionOpInterface function, Solver &solver);

} // namespace mlir::guard::eval

#endif // GUARD_TEST_LIB_TERMCHECK_H
