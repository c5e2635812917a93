// Runs IR that the evaluator cannot, by compiling it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_EXECUTOR_H
#define GUARD_LIB_EQUIVALENCE_EXECUTOR_H

#include "Process/Isolation.h"
#include "Semantics/Evaluator.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard {

struct ExecutionRequest {
  struct Run {
    ArrayRef<eval::Array> inputs;
    eval::Surroundings surroundings = {};
  };

  /// It need not be in `symbols`; it stands in for the symbol of its name.
  Operation *function = nullptr;
  Operation *symbols = nullptr;
  /// The type that the function has, or had before it became an llvm.func.
  FunctionType signature;
  std::vector<Run> runs;
  /// For the contents of elided resources.
  uint64_t seed = 0;
  Limits limits;
  /// For one run. Only loops with constant bounds count.
  uint64_t maxWork = UINT64_MAX;
  /// The types of the external functions and the globals that are observed,
  /// from before the LLVM dialect. Any other external function is refused.
  llvm::StringMap<Type> declarations = {};
  /// Of the longest run of the reference. A run is given up at many times that.
  uint64_t expectedWork = 0;
  /// False where the memref arguments were tensors, and so are mere scratch.
  bool observesArguments = true;
};

class Executor {
public:
  virtual ~Executor() = default;

  /// One outcome per run. An element that depends on what fresh memory holds
  /// is `Uninitialised`. Runs after slow ones may be left `OverBudget`.
  virtual std::vector<eval::Outcome>
  execute(const ExecutionRequest &request) const = 0;

  /// The seconds that the first run takes as optimised plain loops, without
  /// the time to compile it.
  virtual std::optional<double> time(const ExecutionRequest &request) const = 0;
};

} // namespace mlir::guard

#endif // GUARD_LIB_EQUIVALENCE_EXECUTOR_H
