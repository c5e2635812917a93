// Runs another program under limits. Isolation.cpp defines it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_PROGRAM_H
#define GUARD_LIB_PROCESS_PROGRAM_H

#include "Isolation.h"

#include <vector>

namespace mlir::guard {

/// Runs `command`, whose first word is a path, with no shell. It reads `input`,
/// a descriptor or -1, and `errors` gets what it writes to standard error but
/// for its dying words. It has `Returned` if it exits by itself. The limits,
/// and the end of this process, hold for all that it starts. One that prints
/// the same lines `maxRepeats` times in a row counts as stuck. If they are
/// given, `scratchFolder` is its TMPDIR and `output` its standard output.
Ending runProgram(const std::vector<std::string> &command, int input,
                  size_t maxRepeats, Limits limits, Echo echo,
                  raw_ostream &errors, const std::string &scratchFolder = {},
                  int output = -1);

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_PROGRAM_H
