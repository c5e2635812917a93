// mlir-opt's driver, once the command line has been parsed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_DRIVEROPTIONS_H
#define GUARD_LIB_DRIVER_DRIVEROPTIONS_H

#include "Robust/Options.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

enum class ReportFormat : uint8_t { Text, Json, Sarif };

struct DriverOptions {
  std::optional<RobustOptions> robust;
  ReportFormat format = ReportFormat::Text;
  /// If empty, the report takes the place of the text on standard error.
  std::string reportFile;
  /// May be null. Adds passes after those of the command line.
  std::function<LogicalResult(OpPassManager &)> addLastPasses;
  /// What is wrong with the command line. If set, the run only reports it.
  std::string optionError = {};
  /// If set, the input is not transformed, but compared with this file. That
  /// takes the options for values from `robust`, which must have them.
  std::optional<std::string> compareWith = std::nullopt;
  /// Reads the TOSA of older releases too.
  bool upgrades = false;
  /// Takes the paths of inputs from standard input, each ended by a zero byte,
  /// and answers each with a line of JSON report, one of SARIF if `format` says
  /// so, and one that tells whether it got to the passes. That spares the start
  /// of a process for each file.
  bool isBatch = false;
  /// The inputs of the batch are records of guard-wrap --observe, whose
  /// findings are only written again.
  bool readsRecords = false;
  /// For the upgrade of a file that does not show which argmax it means.
  std::optional<bool> argmaxSkipsNaN = std::nullopt;
  /// If not empty, the input is compared with its code from the compiler of
  /// mlir-guard diff, which shares this folder. `robust` has options for
  /// values.
  std::string diffFolder = {};

  /// A program like mlir-opt that prints the input for Guard, and its
  /// arguments.
  std::vector<std::string> tool = {};
  /// The program that reads a .tosa file. If empty, such a file is refused.
  std::string tosaTranslate = {};

  bool wantsReport() const {
    return format != ReportFormat::Text || !reportFile.empty();
  }
  bool wantsText() const {
    return format == ReportFormat::Text || !reportFile.empty();
  }
};

/// Like MlirOptMain, once the command line has been parsed.
LogicalResult runDriver(int argc, char **argv, StringRef inputFile,
                        StringRef outputFile, DialectRegistry &registry,
                        const DriverOptions &options);

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_DRIVEROPTIONS_H
