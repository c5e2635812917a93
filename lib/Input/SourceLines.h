// Finds the line of an op that spells out a location of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_SOURCELINES_H
#define GUARD_LIB_INPUT_SOURCELINES_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::guard {

/// An op written with `loc(...)` points at the frontend's source, and MLIR
/// forgets where in the file it stood. This puts that position ahead of such
/// locations. `root` must be as it was parsed from `input`.
void attachSourceLines(Operation *root, llvm::MemoryBufferRef input);
/// Takes them off again, also where passes have copied them to.
void detachSourceLines(Operation *root);

/// The same for text in dialects that only another tool can parse, so it goes
/// by brackets and lines alone. No op moves to another line.
std::string withLines(StringRef text, StringRef file);

bool hasLineIn(Location location, StringRef file);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_SOURCELINES_H
