// Asks several questions at once, each in a process of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_WORKERS_H
#define GUARD_LIB_PROCESS_WORKERS_H

#include "mlir/Support/LLVM.h"

#include <optional>

namespace mlir::guard {

/// Those that this process may run on.
unsigned countCores();

/// The first number below `count` for which `holds`. All but 0 are asked in
/// forks, so `holds` can change nothing, and no other thread may be working.
std::optional<size_t> findFirstAtOnce(size_t count,
                                      function_ref<bool(size_t)> holds);

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_WORKERS_H
