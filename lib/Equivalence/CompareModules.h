// Translation validation: compares the functions of two modules.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_COMPAREMODULES_H
#define GUARD_LIB_EQUIVALENCE_COMPAREMODULES_H

#include "FunctionSnapshots.h"

namespace mlir::guard {

/// An error for each function of `before` that differs in `after`, or that
/// cannot be checked. The modules may have two contexts; the findings have that
/// of `after`.
std::vector<Finding> compareModules(ModuleOp before, ModuleOp after,
                                    ValueChecker &checker, ValueTally &tally,
                                    bool allowsNarrowing = false);

/// Whether it has more than modules and declarations.
bool holdsCode(Operation *root);

/// Equal for modules that differ only in their locations, in any two contexts.
std::string printPlainly(ModuleOp module);

} // namespace mlir::guard

#endif // GUARD_LIB_EQUIVALENCE_COMPAREMODULES_H
