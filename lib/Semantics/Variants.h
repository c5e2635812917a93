// The other ways in which an op may rightly be run.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_VARIANTS_H
#define GUARD_LIB_SEMANTICS_VARIANTS_H

#include "Interpreter.h"

namespace mlir::guard::eval {

/// Wraps and flushes as the options say. For operands and results.
void applyChoices(const EvaluationOptions &options, OpKind kind,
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
