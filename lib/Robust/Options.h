// The options of robust mode.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_OPTIONS_H
#define GUARD_LIB_ROBUST_OPTIONS_H

#include "Equivalence/ValueCheck.h"
#include "Process/Isolation.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::guard {

struct RobustOptions {
  /// The time limit is for each pass on each op, and for parsing and printing.
  Limits limits;
  bool recover = false;
  bool warningsAreErrors = false;
  /// Empty for none.
  std::string reproducer;
  std::vector<std::string> enable, disable;
  /// Set to compare results across each pass.
  std::optional<ValueOptions> values;
  /// Without `values`: the work for which they are compared all the same.
  uint64_t valueBudget = 0;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_OPTIONS_H
