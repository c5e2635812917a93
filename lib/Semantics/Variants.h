// The other ways in which an op may rightly be run.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_VARIANTS_H
#define GUARD_LIB_SEMANTICS_VARIANTS_H

#include "Interpreter.h"

namespace mlir::guard::eval {

/// On a module: any of its ops may flush denormals, as those of TOSA may.
constexpr StringLiteral kMayFlushAttrName = "guard.may_flush";

/// Wraps and flushes as the options say. For operands and results.
void applyChoices(const EvaluationOptions &options, const Step &step,
                  MutableArrayRef<Array> arrays);

/// What cancels in a sum may, in another order, have swallowed a third term.
void allowReassociation(Step &s);

/// Moves each float by its error.
void addNoise(const EvaluationOptions &options, Random &signs,
              const Array &array);

/// What is left of a tensor of 64 bits once a pass may hold it in 32.
Array narrowed(const Array &array, const Format &format);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_VARIANTS_H
