// Reads a test file whose modules are separated as for --split-input-file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_TEST_LIB_CHUNKS_H
#define GUARD_TEST_LIB_CHUNKS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard {

/// Returns the exit status: 0 if every module parses and `process` accepts it.
inline int forEachChunk(StringRef file, MLIRContext &context,
                        function_ref<bool(ModuleOp)> process) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(file);
  if (!buffer) {
    llvm::errs() << "error: " << buffer.getError().message() << '\n';
    return 1;
  }
  bool isClean = true;
  for (StringRef chunk : llvm::split((*buffer)->getBuffer(), "// -----\n")) {
    auto module = parseSourceString<ModuleOp>(chunk.str(), &context);
    isClean &= module && process(*module);
    llvm::outs().flush();
  }
  return isClean ? 0 : 1;
}

} // namespace mlir::guard

#endif // GUARD_TEST_LIB_CHUNKS_H
