// What is to be checked before and after each pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_PASSCHECKS_H
#define GUARD_LIB_ROBUST_RUN_PASSCHECKS_H

#include "Check/RuleSelection.h"
#include "Fault.h"
#include "Robust/Options.h"

namespace mlir::guard {

/// Configuration only. A `PassChecker` does the work, and holds its state.
struct PassChecks {
  /// Each adds to the one before.
  enum class Depth : uint8_t {
    /// The pass manager verifies, if it is asked to.
    None,
    /// The IR is well formed and verifies.
    Structure,
    /// Folds are right, no op is invalid, and hazards are confirmed.
    Trial,
    /// Every rule holds.
    Full,
  };

  /// Fails on an unknown rule.
  static llvm::Expected<PassChecks> create(RobustOptions options);

  RobustOptions options;
  RuleSelection rules;
  Depth depth;
  /// For a run whose printing has failed, to find the pass after which it does.
  bool alsoPrints = false;
  /// Set, in whichever child, once a note has told of the reproducer.
  std::shared_ptr<bool> isReproducerSettled = makeShared<bool>();
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_PASSCHECKS_H
