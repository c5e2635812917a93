// Links machine code with Guard's runtime.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_LINKER_H
#define GUARD_LIB_COMPILE_LINKER_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <string>
#include <vector>

namespace mlir::guard {

struct Linker {
  /// A path, and the first arguments.
  std::vector<std::string> command;
  bool isCompiler = true;
};

/// For a tool that brings a linker. `command` takes the arguments of ld, and
/// adds the C library and the compiler's helper functions itself.
void setOwnLinker(std::vector<std::string> command);

/// The command in $CC, or else the tool's own linker, or else cc, gcc or clang
/// on PATH.
llvm::Expected<Linker> findLinker();

/// The bytes of a shared object made of the file `object` and the runtime. It
/// works in `folder`.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
linkSharedObject(const Linker &linker, const std::string &object,
                 const std::string &folder);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_LINKER_H
