// Writes the smallest module that shows a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_REDUCE_H
#define GUARD_LIB_ROBUST_REDUCE_H

#include "Probe.h"

namespace mlir::guard {

/// Reduces around `seed`, which may be null, and writes the result to the file
/// that the options name. Returns a note that says how it went.
std::string writeReproducer(const Probe &probe, const ProbeResult &faulty,
                            Operation *seed);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_REDUCE_H
