// What a tool has printed, as a module of this release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_READING_H
#define GUARD_LIB_WRAP_READING_H

#include "Support/Finding.h"

namespace mlir::guard::wrap {

std::unique_ptr<MLIRContext>
makeReadingContext(const DialectRegistry &dialects);

/// For a child process only: this release may die of another's IR. Its TOSA is
/// upgraded, and another project's containers are adopted.
class Reading {
public:
  /// With a context of its own, in which resources keep their names.
  Reading(StringRef given, const DialectRegistry &dialects);
  Reading(StringRef given, const DialectRegistry &dialects,
          MLIRContext &context);

  /// Empty if it can be compared. `isLowered` is false if the user's lowering
  /// has refused it.
  std::string whyNotComparable(bool isLowered) const;

  /// Null if it cannot be read.
  ModuleOp module;
  /// Properties that the tool knows and Guard does not.
  std::vector<Finding> lost;

private:
  void read(StringRef given, const DialectRegistry &dialects,
            MLIRContext &context);

  std::string text, problem;
  std::unique_ptr<MLIRContext> ownContext;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_READING_H
