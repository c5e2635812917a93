// Guard's own reading of what a tool has printed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_READER_H
#define GUARD_LIB_WRAP_READER_H

#include "Robust/Run/PassChecks.h"

namespace mlir::guard::wrap {

/// Reads generic form, and upgrades its TOSA. It does so in a child, since this
/// release may die of another's IR.
struct Reader {
  /// Nothing if the text cannot be read.
  std::optional<std::vector<Finding>> applyRules(StringRef text) const;

  struct Comparison {
    /// Of functions.
    unsigned same = 0;
    /// Its notes have no place, so they hold for any spelling of the IR.
    std::optional<Finding> difference;
    /// Empty if all were checked.
    std::string whyNotChecked;
  };
  Comparison compare(StringRef before, StringRef after) const;

  /// Whether it can be read, and has only modules and declarations.
  bool isEmpty(StringRef text) const;

  /// Whether they differ in no more than locations and spelling. Nothing if one
  /// cannot be read.
  std::optional<bool> areIdentical(StringRef first, StringRef second) const;

  const DialectRegistry &registry;
  const PassChecks &checks;
  /// That of the findings.
  MLIRContext &context;
  ValueOptions values = checks.options.values.value_or(ValueOptions());
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_READER_H
