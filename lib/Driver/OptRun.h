// One run of mlir-opt's driver on one chunk of input, with its findings kept.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_OPTRUN_H
#define GUARD_LIB_DRIVER_OPTRUN_H

#include "Guard/Check/Finding.h"
#include "Guard/Check/RuleSelection.h"
#include "Guard/Driver/Driver.h"

#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/JSON.h"

namespace mlir::guard {

/// What all chunks of one command share.
struct OptRun {
  /// Runs MlirOptMain. `adapt` may change the pass manager once it holds the
  /// user's passes. What it returns is added to it, and destroyed while
  /// diagnostics are still being collected.
  using AdaptFn =
      function_ref<std::unique_ptr<PassInstrumentation>(PassManager &)>;
  LogicalResult runOpt(llvm::MemoryBufferRef chunk, raw_ostream &output,
                       AdaptFn adapt);

  /// Runs `body` in a fresh context whose diagnostics go where MlirOptMain's
  /// do. Under --verify-diagnostics, succeeds if they were as expected; else
  /// fails.
  LogicalResult diagnose(llvm::MemoryBufferRef chunk,
                         function_ref<void(MLIRContext &)> body);

  /// The options of the pipeline's first preverify pass, if it has one.
  std::optional<SelectionOptions> findPreverify() const;

  /// Reports an error that has no place in any IR.
  LogicalResult fail(const Twine &message);

  DialectRegistry &registry;
  MlirOptMainConfig config;
  const DriverOptions &options;
  /// The entries of the report.
  llvm::json::Array report;
};

class PassChecks;

/// Runs a chunk in child processes, and turns any way they end into findings.
LogicalResult runRobustChunk(OptRun &run, PassChecks &checks,
                             llvm::MemoryBufferRef chunk, raw_ostream &output);

/// Runs a chunk in a child, and asks `rules` if reading it kills that. The
/// child writes to `output`  itself.
LogicalResult runScreenedChunk(OptRun &run, const RuleSelection &rules,
                               llvm::MemoryBufferRef chunk,
                               llvm::raw_fd_ostream &output);

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_OPTRUN_H
