// What happens ahead of a pass that is suspected of a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_INVESTIGATION_H
#define GUARD_LIB_ROBUST_INVESTIGATION_H

#include "Recover.h"

#include "mlir/Pass/Pass.h"

namespace mlir::guard {

/// Probes `pass` on `op`, then blames, reduces and recovers as the options say.
/// The result has omissions if the pass may now run, and errors if it may not.
/// `mayWriteReproducer` is cleared once one has been written.
Recovery investigate(PassChecks &checks, Pass &pass, Operation *op,
                     std::vector<Finding> hazards, bool &mayWriteReproducer);

/// The command-line name, or the class name of a pass that has none.
StringRef nameOf(const Pass &pass);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_INVESTIGATION_H
