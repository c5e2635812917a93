// Compares the results of functions across a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_ROBUST_VALUES_H
#define GUARD_ROBUST_VALUES_H

#include "Guard/Eval/ValueCheck.h"
#include "Guard/Robust/Fault.h"

#include <map>

namespace mlir::guard {

/// One count for each function that each pass changed.
struct ValueTally {
  void add(const ValueTally &other);
  Finding summarize(Location location) const;

  unsigned same = 0, different = 0;
  /// By reason.
  std::map<std::string, unsigned> notChecked;
};

/// The functions under an op, as they were before a pass.
class FunctionSnapshots {
public:
  FunctionSnapshots() = default;
  explicit FunctionSnapshots(Operation *anchor);

  /// The first function under `anchor` whose results `pass` has changed.
  std::optional<Fault> compare(Operation *anchor, StringRef pass,
                               ValueChecker &checker, ValueTally &tally) const;

private:
  struct Snapshot {
    OwningOpRef<Operation *> clone;
    llvm::hash_code fingerprint;
  };
  /// By parent and name, since a lowering replaces the function itself.
  llvm::DenseMap<std::pair<Operation *, StringAttr>, Snapshot> snapshots;
};

} // namespace mlir::guard

#endif // GUARD_ROBUST_VALUES_H
