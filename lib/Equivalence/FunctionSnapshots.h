// Compares the results of functions across a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_FUNCTIONSNAPSHOTS_H
#define GUARD_LIB_EQUIVALENCE_FUNCTIONSNAPSHOTS_H

#include "Support/OpQueries.h"
#include "ValueTally.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::guard {

class ValueHistory;

/// Each function that differs, at the first op whose value is lost.
struct Differences {
  std::vector<Finding> findings;
  /// Whether the IR is not the user's own, but what that is lowered to.
  bool isLowered = false;
};

/// The functions under an op, as they were before a pass.
class FunctionSnapshots {
public:
  FunctionSnapshots() = default;
  explicit FunctionSnapshots(Operation *anchor);

  /// The first function under `anchor` whose behaviour `passes` have changed.
  /// With a `history`, a state that cannot be run is bridged. With `all`, each
  /// such function goes there instead.
  std::optional<Finding> compare(Operation *anchor, ArrayRef<StringRef> passes,
                                 ValueChecker &checker, ValueTally &tally,
                                 ValueHistory *history = nullptr,
                                 Differences *all = nullptr) const;

private:
  struct Snapshot {
    Operation *clone = nullptr;
    uint64_t fingerprint{0};
  };
  /// By parent and name, since a lowering replaces the function itself.
  using Key = std::pair<Operation *, StringAttr>;

  llvm::DenseSet<Operation *> findChanged(Operation *anchor) const;

  /// Of the anchor. A gap in the history may outlive the snapshots.
  std::shared_ptr<OwningOpRef<Operation *>> copy;
  /// Of the functions, and of the other symbols beside them.
  llvm::MapVector<Key, Snapshot> snapshots;
  uint64_t outsideFunctions{0};
};

} // namespace mlir::guard

#endif // GUARD_LIB_EQUIVALENCE_FUNCTIONSNAPSHOTS_H
