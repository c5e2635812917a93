// Pairs the calls of loops whose iterations have no order.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_EVENTORDER_H
#define GUARD_LIB_EQUIVALENCE_EVENTORDER_H

#include "Semantics/Evaluator.h"

namespace mlir::guard::eval {

/// Where `expected` has events in no order, puts those of `found` in the order
/// that agrees best.
void alignEvents(ArrayRef<Effect> expected, std::vector<Effect> &found);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_EVENTORDER_H
