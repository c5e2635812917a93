// The options of robust mode.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_ROBUST_OPTIONS_H
#define GUARD_ROBUST_OPTIONS_H

#include "Guard/Eval/ValueCheck.h"
#include "Guard/Support/Isolation.h"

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
};

} // namespace mlir::guard

#endif // GUARD_ROBUST_OPTIONS_H
