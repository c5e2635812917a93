// Finds the program behind a launcher, as Python packages install them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_LAUNCHER_H
#define GUARD_LIB_PROCESS_LAUNCHER_H

#include <string>

namespace mlir::guard {

/// The binary that the Python script at `path` starts, if it hands on its
/// arguments, its environment and its folder as they are. Otherwise `path`.
/// The program must be one that reads standard input if it is given `-`.
std::string findLaunchedProgram(const std::string &path);

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_LAUNCHER_H
