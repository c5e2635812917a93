// What the loops of all dialects share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPS_LOOPS_H
#define GUARD_LIB_SEMANTICS_OPS_LOOPS_H

#include "Semantics/Interpreter.h"

namespace mlir::guard::eval {

struct Range {
  WideInt low, high, step;
};

/// Gives up on a loop as soon as its first iterations show that it is too long.
class LoopBudget {
public:
  LoopBudget(Interpreter &interpreter, WideInt iterations)
      : interpreter(interpreter), iterations(iterations),
        start(interpreter.loopWork()) {}

  /// Told after each iteration.
  bool allowsMore() {
    ++done;
    return (done > 64 && done % 64 != 0) || forecast();
  }

private:
  bool forecast() const;

  Interpreter &interpreter;
  WideInt iterations;
  uint64_t start, done = 0;
};

/// Runs the op's region over the range, and carries along the last operands,
/// which become its results.
bool runLoop(Step &s, Range range);

/// Runs the op's region at each point, as threads that must not race. `finish`
/// follows each.
bool runParallel(Step &s, ArrayRef<Range> ranges,
                 function_ref<bool(Body &)> finish);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPS_LOOPS_H
