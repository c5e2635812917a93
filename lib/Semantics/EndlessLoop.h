// Shows that a loop never ends.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_ENDLESSLOOP_H
#define GUARD_LIB_SEMANTICS_ENDLESSLOOP_H

#include "Interpreter.h"

namespace mlir::guard::eval {

/// A loop never ends if all that steers it comes back to an earlier state. The
/// rest, such as a counter of its turns, may change all the while.
class EndlessLoop {
public:
  /// For the branches within a region, or the first region of a while loop.
  EndlessLoop(Interpreter &interpreter, Region &region)
      : interpreter(interpreter), region(region) {}

  /// Told each time that a block has been given its arguments. Stops the run
  /// once it is sure.
  bool allows(Block &block);

private:
  bool findSteering();
  std::vector<int64_t> readState(Block &block) const;

  Interpreter &interpreter;
  Region &region;
  /// The values that decide the branches, and that a block may inherit.
  SmallVector<Slot *, 0> steering;
  bool isDecidable = false, readsMemory = false;
  std::vector<int64_t> earlier;
  uint64_t visits = 0;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_ENDLESSLOOP_H
