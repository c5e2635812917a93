// Takes large constants around LLVM, which would handle each element by itself
// and copy them all several times.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPILE_WEIGHTS_H
#define GUARD_LIB_COMPILE_WEIGHTS_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::guard {

class Weights {
public:
  /// Moves the data of the module's large constant globals to the file `path`,
  /// and leaves them as declarations.
  llvm::Error extract(ModuleOp module, StringRef path);
  /// Defines them again in the translated module, by the file.
  void attach(llvm::Module &code) const;

private:
  std::string path;
  /// The name of each global, and its place in the file.
  std::vector<std::pair<StringRef, uint64_t>> offsets;
};

} // namespace mlir::guard

#endif // GUARD_LIB_COMPILE_WEIGHTS_H
