// Finds iterations of a parallel loop that touch the same memory.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_RACES_H
#define GUARD_LIB_SEMANTICS_RACES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace mlir::guard::eval {

/// Iterations run one after another, and each starts a new tick of a clock.
class Races {
public:
  /// When a cell was last written, and read by a thread that matters.
  struct Accesses {
    uint32_t written = 0, read = 0;
  };

  void enterLoop() { loops.push_back({now + 1, now + 1}); }
  void nextIteration() { loops.back().current = ++now; }
  void leaveLoop() { loops.pop_back(); }
  bool isWatching() const { return !loops.empty(); }

  /// These return whether the access is safe.
  bool read(Accesses &cell) const {
    if (!isConcurrent(cell.read))
      cell.read = now;
    return !isConcurrent(cell.written);
  }
  /// Threads may all write the value that they agree on.
  bool write(Accesses &cell, bool changesValue) const {
    if (isConcurrent(cell.written))
      return !changesValue;
    cell.written = now;
    return !isConcurrent(cell.read);
  }

private:
  struct Loop {
    uint32_t first, current;
  };

  bool isConcurrent(uint32_t tick) const {
    return llvm::any_of(loops, [&](const Loop &loop) {
      return loop.first <= tick && tick < loop.current;
    });
  }

  SmallVector<Loop> loops;
  uint32_t now = 0;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_RACES_H
