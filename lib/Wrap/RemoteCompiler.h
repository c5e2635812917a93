// The compiler that mlir-guard diff holds, as guard-opt sees it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_REMOTECOMPILER_H
#define GUARD_LIB_WRAP_REMOTECOMPILER_H

#include "Semantics/Evaluator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace mlir::guard::wrap {

/// Each request is a line of JSON on standard output, and its answer is one on
/// standard input. Programs and arrays lie in a folder. The other end is
/// python/mlir_guard/_diff/evaluator.py.
class RemoteCompiler {
public:
  /// What the user has asked for, beside the options for values.
  struct Task {
    /// Empty for the only public one, or else main.
    std::string function;
    /// Of the compiler.
    std::string name;
    /// Allowed beside the evaluator's own tolerance.
    double atol = 0, rtol = 0;
  };

  explicit RemoteCompiler(StringRef folder) : folder(folder) {}

  Task askForTask();
  /// The user's files for these arguments. Empty if there are none.
  std::vector<std::string> askForInputs(func::FuncOp function);

  /// Whether a value of this type fits into a .npy file.
  static bool canPass(Type type);
  /// Whether the compiler takes it. Later runs are of this function, the only
  /// public one of its module.
  bool compile(func::FuncOp function);
  /// `expected` gives the number and the formats of the results. A run that a
  /// check has stopped is `Refused`.
  eval::Outcome run(ArrayRef<eval::Array> inputs,
                    ArrayRef<eval::Array> expected);

private:
  llvm::json::Object ask(llvm::json::Object request);
  std::string write(const Twine &name, StringRef content);

  std::string folder;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_REMOTECOMPILER_H
