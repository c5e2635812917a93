// Stands in for all that compiled code calls or shares outside itself, and
// records what it is given. For a child process only.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_JIT_HOST_H
#define GUARD_LIB_EQUIVALENCE_JIT_HOST_H

#include "Equivalence/Executor.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::guard::eval {

class Host {
public:
  Host(const llvm::StringMap<Type> &declarations, MLIRContext *context)
      : declarations(declarations), context(context) {}

  /// Gives each external function a body that calls this object, and exports
  /// the globals. Fails on a function that it cannot stand in for.
  llvm::Error connect(llvm::Module &module);
  /// Once the module is compiled.
  llvm::Error
  findGlobals(function_ref<llvm::Expected<void *>(StringRef)> lookUp);

  /// What the globals hold now.
  std::vector<Effect> readGlobals() const;

  Surroundings surroundings;
  std::vector<Effect> events;

private:
  struct Global {
    std::string name;
    ShapedType type;
    void *address;
  };

  static uint64_t answer(Host *host, uint64_t number, const int64_t *words);

  const llvm::StringMap<Type> &declarations;
  MLIRContext *context;
  std::vector<std::pair<std::string, FunctionType>> functions;
  std::vector<Global> globals;
  llvm::StringMap<uint64_t> calls;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_JIT_HOST_H
