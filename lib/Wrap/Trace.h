// Takes the IR between a tool's passes from one run of it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_TRACE_H
#define GUARD_LIB_WRAP_TRACE_H

#include "Tool.h"

namespace mlir::guard::wrap {

/// What the passes do to one chunk.
struct Trace {
  /// In generic form: the IR ahead of each pass, and after the last. There are
  /// none if the tool does not get through.
  Words states;
  /// How the tool died. Empty if it only refuses the chunk.
  std::string death;
};

/// Some releases count a chunk's lines from its start, and say in the name of
/// the file where that is. This gives the locations in `state` the file's
/// lines.
std::string withLinesOfFile(StringRef state);

/// One trace for each chunk.
std::vector<Trace> tracePasses(const Tool &tool, ArrayRef<InputChunk> chunks,
                               ArrayRef<PassCall> passes);

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_TRACE_H
