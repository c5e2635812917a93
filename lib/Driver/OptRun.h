// One run of mlir-opt's driver on one chunk of input, with its findings kept.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_OPTRUN_H
#define GUARD_LIB_DRIVER_OPTRUN_H

#include "DriverOptions.h"
#include "Passes/Preverify.h"
#include "Process/FileUses.h"
#include "Process/Output.h"
#include "Report/Entry.h"
#include "Support/Finding.h"

#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace mlir::guard {

/// What all chunks of one command share.
struct OptRun {
  /// Runs MlirOptMain. `adapt` may change the pass manager once it holds the
  /// user's passes. What it returns is added to it, and destroyed while
  /// diagnostics are still being collected.
  using AdaptFn =
      function_ref<std::unique_ptr<PassInstrumentation>(PassManager &)>;
  LogicalResult runOpt(llvm::MemoryBufferRef chunk, raw_ostream &os,
                       AdaptFn adapt);

  /// Runs `body` in a fresh context whose diagnostics go where MlirOptMain's
  /// do. Under --verify-diagnostics, succeeds if they were as expected; else
  /// fails.
  LogicalResult diagnose(llvm::MemoryBufferRef chunk,
                         function_ref<void(MLIRContext &)> body);

  /// Runs `body` in a child. Takes over its output and its findings if it
  /// returns, which it then does with 0 for success and 1 for failure.
  Ending inChild(Limits limits,
                 function_ref<LogicalResult(raw_ostream &)> body);

  /// Another program's print of `file`, if the options ask for one; else null.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  convert(llvm::MemoryBufferRef file, Limits limits) const;

  /// Whether the command line names any pass.
  bool hasPasses() const;
  /// The options of the pipeline's first preverify pass, if it has one.
  /// `robust`, which may be null, is told the rules that the pipeline switches
  /// off.
  std::optional<PreverifyOptions> findPreverify(RobustOptions *robust) const;

  /// Reports it if the output cannot be written.
  LogicalResult finishOutput(bool hasSucceeded);
  /// If the options ask for one.
  LogicalResult writeReport(StringRef inputFile);
  void printReport(StringRef inputFile, ReportFormat format, raw_ostream &os,
                   unsigned indent);

  /// Reports an error that has no place in any IR.
  LogicalResult fail(const Twine &message);
  void warn(const Twine &message);

  DialectRegistry &registry;
  MlirOptMainConfig config;
  const DriverOptions &options;
  std::vector<ReportEntry> report;
  HeldOutput output;
  /// Gives ops their lines in the file while the passes run. That takes a
  /// second reading, so it waits until there is a finding that lacks one.
  bool attachesLines = false;
  /// The upgrade reads TOSA without verifying it, also that of this release.
  bool readsUnverified = false;
  /// Null until it has been read.
  std::unique_ptr<llvm::MemoryBuffer> input = nullptr;
  /// In a batch, memory in which a child notes that it has parsed the input.
  std::shared_ptr<bool> isCovered = nullptr;
  /// What is parsed in place of `input`, if that was converted. It is always
  /// upgraded, and its ops have their lines in `input` or none.
  std::unique_ptr<llvm::MemoryBuffer> converted = nullptr;
};

/// A write that fails must give an error, and never a signal. Nor may the
/// process outlive one that names itself in GUARD_PARENT.
void prepareProcess();

/// If an output would overwrite another file of the command, leaves `options`
/// with that error to report, and no file to report it to.
void refuseOverwriting(FileUses uses, DriverOptions &options);

inline constexpr StringLiteral kEmptyInput =
    "the input is empty, so nothing was checked; the step that wrote it may "
    "have failed";

/// Adds to the report if `root` holds no op, or ops that nothing can check.
void reportCoverage(OptRun &run, Operation *root);

struct PassChecks;

/// Runs a chunk in child processes, and turns any way they end into findings.
LogicalResult runChunk(OptRun &run, const PassChecks &checks,
                       llvm::MemoryBufferRef chunk);

/// Compares the functions of `before` with those of the file of --compare.
LogicalResult runComparison(OptRun &run, llvm::MemoryBufferRef before);

/// For mlir-guard diff.
LogicalResult runDiff(OptRun &run, llvm::MemoryBufferRef file);

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_OPTRUN_H
