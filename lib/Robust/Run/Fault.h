// Something that went wrong in a pass, before it is known where.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_FAULT_H
#define GUARD_LIB_ROBUST_RUN_FAULT_H

#include "Process/Isolation.h"
#include "Support/Finding.h"
#include "Support/OpQueries.h"

namespace mlir::guard {

struct Fault {
  Fault(Location location, StringRef faultClass, const Twine &predicate);
  Fault(Location location, const Ending &ending);
  Fault(Finding finding) : finding(std::move(finding)) {}

  /// Whether the process did not live to see the pass end.
  bool isDeath() const {
    return finding.ruleClass == FindingClass::kCrash || isExhaustion();
  }
  bool isExhaustion() const {
    return finding.ruleClass == FindingClass::kTimeout ||
           finding.ruleClass == FindingClass::kMemory;
  }
  /// Its finding is then at the op, and its first note gives both values.
  bool isWrongFold() const {
    return finding.ruleClass == FindingClass::kWrongValue &&
           !finding.opName.empty();
  }

  /// Equal for faults that are likely one and the same, whatever the sizes.
  std::string signature() const;

  /// Its message is a predicate of the pass: `crashed (SIGSEGV)`.
  Finding finding;
  /// What tells it from others of its signature: an assertion, the top of the
  /// stack, or a message. May be empty.
  std::string cause;
};

/// An error's message, up to the first number or type in it.
StringRef gistOf(StringRef message);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_FAULT_H
