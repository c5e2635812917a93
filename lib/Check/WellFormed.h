// What only an assertion build of MLIR checks about types and constants.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_WELLFORMED_H
#define GUARD_LIB_CHECK_WELLFORMED_H

#include "mlir/IR/Operation.h"

namespace mlir::guard {

/// What is wrong with a type, worded to follow "which"; null if nothing is.
const char *findTypeFlaw(Type type);

/// What is wrong with a constant payload in itself, worded to follow the name
/// of its op; empty if nothing is.
std::string findPayloadFlaw(Attribute payload);

/// The same, and whether it can be the value of a result of this type.
std::string findConstantFlaw(Attribute payload, Type resultType);

/// Visits the results of `op` and the arguments of its own blocks.
template <typename Fn>
void forEachDefinedValue(Operation *op, Fn visit) {
  for (Value result : op->getResults())
    visit(result);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments())
        visit(argument);
}

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_WELLFORMED_H
