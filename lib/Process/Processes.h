// What Linux says of a running process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_PROCESSES_H
#define GUARD_LIB_PROCESS_PROCESSES_H

#include <cstdint>
#include <string>
#include <sys/types.h>
#include <vector>

namespace mlir::guard {

std::vector<pid_t> childrenOf(pid_t process);

uint64_t residentMegabytes(pid_t process, bool withDescendants);

/// The least number of bytes that a process's control groups, or those above
/// them, allow. `process` is its folder in /proc.
uint64_t cgroupMemoryLimit(const std::string &process);

/// Whether a signal or a debugger has stopped it.
bool isSuspended(pid_t process);

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_PROCESSES_H
