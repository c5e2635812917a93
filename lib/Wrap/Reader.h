// Guard's own reading of what a tool has printed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_READER_H
#define GUARD_LIB_WRAP_READER_H

#include "Robust/Run/PassChecks.h"
#include "Tool.h"

namespace mlir::guard::wrap {

/// Reads generic form, and upgrades its TOSA. It does so in a child, since this
/// release may die of another's IR.
struct Reader {
  Reader(const Tool &tool, const DialectRegistry &registry,
         const PassChecks &checks, MLIRContext &context);

  bool lowers() const { return !lowering.empty(); }
  /// Fails if the tool does not take the user's lowering.
  llvm::Error checkLowering() const;
  /// IR, and what stands for it in a comparison.
  struct State {
    StringRef text() const { return lowered.empty() ? given : lowered; }

    StringRef given;
    std::string lowered;
    /// False only if the user's lowering has refused it.
    bool isLowered;
  };
  std::vector<State> lower(ArrayRef<StringRef> texts) const;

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

  const Tool &tool;
  const DialectRegistry &registry;
  const PassChecks &checks;
  /// That of the findings.
  MLIRContext &context;
  ValueOptions values;

private:
  /// The argument that runs it.
  std::string lowering;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_READER_H
