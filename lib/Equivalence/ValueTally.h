// Counts verdicts, and sums them up.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_VALUETALLY_H
#define GUARD_LIB_EQUIVALENCE_VALUETALLY_H

#include "Support/Finding.h"
#include "ValueCheck.h"

#include <map>

namespace mlir::guard {

/// One count for each function that each pass changed.
struct ValueTally {
  void add(const ValueTally &other);
  void addUnchecked(const std::string &reason, StringRef function,
                    unsigned count = 1);
  /// Keeps a warning, if the verdict has one. There may be no `passes`.
  void noteOverlap(Operation *function, ArrayRef<StringRef> passes,
                   const ValueVerdict &verdict);
  void addSame(const ValueVerdict &verdict, unsigned count = 1);
  unsigned countProved() const;
  /// What the proofs cover together. Empty unless all is proved.
  std::string describeProofs() const;
  Finding summarize(Location location) const;

  /// For the way from a child process.
  std::string encode() const;
  static ValueTally decode(StringRef fields, MLIRContext *context);

  unsigned same = 0, different = 0;
  /// Those of the same that are proved, by the limits of the proof.
  std::map<unsigned, unsigned> proved;
  /// By reason.
  std::map<std::string, unsigned> notChecked;
  /// For some reasons, the first few functions that they apply to.
  std::map<std::string, std::vector<std::string>> uncheckedFunctions;
  /// Warnings and remarks.
  std::vector<Finding> findings;
};

} // namespace mlir::guard

#endif // GUARD_LIB_EQUIVALENCE_VALUETALLY_H
