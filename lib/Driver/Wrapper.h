// Robust mode from outside, around another project's tool or any command.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_WRAPPER_H
#define GUARD_LIB_DRIVER_WRAPPER_H

#include "DriverOptions.h"

namespace mlir::guard {

struct WrapperOptions {
  /// The time limit is for each run of the tool.
  RobustOptions robust;
  /// Applies Guard's rules to the input.
  bool appliesRules = false;
  /// The passes that recovery may leave out without a comparison of values.
  std::vector<std::string> optionalPasses;
  /// Has the tool read its own output again.
  bool readsBack = true;
  /// If not empty, the command may be any that names this file.
  std::string input;
  /// If not empty, a message that this regular expression matches is a fault.
  std::string error;
  ReportFormat format = ReportFormat::Text;
  /// If empty, a report takes the place of the text on standard error.
  std::string reportFile;
};

/// Runs `command`, and returns the exit status. `registry` has the dialects in
/// which Guard reads the tool's IR for its rules and for values.
int runWrapper(ArrayRef<std::string> command, const DialectRegistry &registry,
               const WrapperOptions &options);

/// Compares values across the passes of `command`, adds a record of that to
/// `folder`, and then becomes the command. Returns only if it cannot.
int runObserved(ArrayRef<std::string> command, const DialectRegistry &registry,
                const RobustOptions &options, StringRef folder);

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_WRAPPER_H
