// What a program's dumps of IR tell of the passes that it runs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_DUMPS_H
#define GUARD_LIB_WRAP_DUMPS_H

#include "Tool.h"

namespace mlir::guard::wrap {

/// Each is a pass's name, and may be empty.
struct PassLog {
  std::string first;
  /// The innermost that had not ended when the program did.
  std::string unfinished;
  /// The one that gave the sought error, or else the first that failed.
  std::string failed;
};

/// Runs the program with a dump around each pass. A script has no option for
/// that, but may print such dumps by itself.
PassLog watchPasses(const Tool &tool, StringRef text, Words arguments);

/// `text` in generic form, as the program has it ahead of its first pass. Its
/// locations name `Tool::kInputName`. Empty if there is no such dump.
std::string dumpInput(const Tool &tool, StringRef text);

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_DUMPS_H
