// Writes the smallest module that shows a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_TRIAGE_REPRODUCER_H
#define GUARD_LIB_ROBUST_TRIAGE_REPRODUCER_H

#include "Robust/Run/Probe.h"

namespace mlir::guard {

/// Prints `module` so that `mlir-opt --run-reproducer` runs `pipeline` on it.
void printWithPipeline(ModuleOp module, StringRef pipeline, bool isVerified,
                       raw_ostream &os);

/// Reduces around `seed`, which may be null, and writes the result to the file
/// that the options name. Returns a note that says how it went.
std::string writeReproducer(const PassRunner &probe, const ProbeResult &faulty,
                            Operation *seed);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_TRIAGE_REPRODUCER_H
