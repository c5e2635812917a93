// Something that went wrong in a pass, before it is known where.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_FAULT_H
#define GUARD_LIB_ROBUST_RUN_FAULT_H

#include "Process/Isolation.h"
#include "Support/Finding.h"

namespace mlir::guard {

struct Fault {
  /// The classes that a report gives, beside those of the rules.
  static constexpr StringLiteral kCrash = "crash";
  static constexpr StringLiteral kTimeout = "timeout";
  static constexpr StringLiteral kMemory = "memory";
  static constexpr StringLiteral kInvalidIR = "invalid-ir";
  static constexpr StringLiteral kFailure = "failure";
  static constexpr StringLiteral kWrongValue = "wrong-value";
  static constexpr StringLiteral kNotChecked = "not-checked";
  /// Never reported: a first attempt cannot tell, and asks for a second.
  static constexpr StringLiteral kDoubt = "doubt";

  Fault(Location location, StringRef faultClass, const Twine &predicate);
  Fault(Location location, const Ending &ending);
  explicit Fault(Finding finding) : finding(std::move(finding)) {}

  /// Whether the process did not live to see the pass end.
  bool isDeath() const { return finding.ruleClass == kCrash || isExhaustion(); }
  bool isExhaustion() const {
    return finding.ruleClass == kTimeout || finding.ruleClass == kMemory;
  }
  /// Its finding is then at the op, and its first note gives both values.
  bool isWrongFold() const {
    return finding.ruleClass == kWrongValue && !finding.opName.empty();
  }

  /// Equal for faults that are likely one and the same, whatever the sizes.
  std::string signature() const;

  /// Its message is a predicate of the pass: `crashed (SIGSEGV)`.
  Finding finding;
};

/// `function @main`, or `the module`.
std::string describeAnchor(Operation *op);

/// A line for the type of each operand and result of `op`.
SmallVector<std::string> describeTypes(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_FAULT_H
