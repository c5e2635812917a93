// A lowered function as machine code. For a child process only.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_JIT_PROGRAM_H
#define GUARD_LIB_EQUIVALENCE_JIT_PROGRAM_H

#include "Host.h"
#include "Lowering.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace mlir::guard::eval {

class Program {
public:
  enum class Purpose : uint8_t {
    /// Fresh memory is poisoned, and LLVM does not optimise.
    Checking,
    Timing,
  };
  static llvm::Expected<Program> compile(ModuleOp module, Purpose purpose,
                                         Host &host);
  Program(Program &&) noexcept;
  ~Program();

  /// Each argument is a pointer to a scalar; the last points at the results.
  /// Memory that the function allocates starts as bytes of `poison`.
  void call(MutableArrayRef<void *> arguments, uint8_t poison) const;

private:
  Program() = default;

  std::unique_ptr<ExecutionEngine> engine;
  void (*entry)(void **) = nullptr;
  uint8_t *poisonByte = nullptr;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_JIT_PROGRAM_H
