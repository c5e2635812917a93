// Has another program print a file as generic text.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_CONVERSION_H
#define GUARD_LIB_INPUT_CONVERSION_H

#include "Process/Isolation.h"

#include "llvm/Support/Error.h"

#include <vector>

namespace mlir::guard {

/// Both give text whose locations lead to `file`, under a name of its own, so
/// that no line of it is taken for one of the file.
using Converted = llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>;

/// Ends that name.
inline constexpr StringLiteral kConvertedSuffix = " (as generic text)";

/// `command` is a program like mlir-opt, and its arguments.
Converted printWithTool(llvm::MemoryBufferRef file,
                        std::vector<std::string> command, Limits limits);

/// `program` is the tosa-translate of the TOSA standard.
Converted translateTosa(llvm::MemoryBufferRef file, StringRef program,
                        Limits limits);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_CONVERSION_H
