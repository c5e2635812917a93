// Runs a function as it was before a pass and as it is now, and compares the
// results. docs/values.md states the inputs and the tolerance.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_EVAL_VALUECHECK_H
#define GUARD_EVAL_VALUECHECK_H

#include "Guard/Support/Isolation.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::guard {

class Executor;

struct ValueOptions {
  uint64_t seed = 0;
  /// How many inputs are tried. Large functions get fewer.
  unsigned trials = 10;
  /// Scalar operations for one comparison, over all its trials.
  uint64_t maxWork = 20'000'000'000;
  /// One .npy file per argument. They replace the seeded inputs; a function
  /// whose arguments they do not fit is not checked.
  std::vector<std::string> inputFiles;
  /// For lowering and running compiled code. The memory limit also bounds the
  /// evaluator's tensors.
  Limits limits = {/*seconds=*/120, /*megabytes=*/0};
  /// Null where IR that the evaluator cannot run (memrefs, long loops) is not
  /// to be checked.
  Executor *executor = nullptr;
  /// Told what is being run, now and then during a long comparison.
  std::function<void(StringRef)> progress;
  /// Adds a trial in which every float of the inputs has this value.
  std::optional<double> witness;
};

struct ValueVerdict {
  enum class Kind : uint8_t { Same, Different, NotChecked };

  Kind kind = Kind::NotChecked;
  /// For `Different`: the result, the index, and both values. For `NotChecked`:
  /// a reason that is the same text for the same cause.
  std::string message;
  /// The input, and the tolerance.
  std::vector<std::string> notes;
};

/// Not thread safe. It must not outlive the context of the IR that it has seen.
class ValueChecker {
public:
  explicit ValueChecker(ValueOptions options);
  ValueChecker(ValueChecker &&) noexcept;
  ValueChecker &operator=(ValueChecker &&) noexcept;
  ~ValueChecker();

  /// `before` is a detached clone of a function taken before a pass, `after` is
  /// the function now, and `symbols` is the module around `after`. None is
  /// changed. Where `before` equals the last call's `after`, the results of
  /// that call are used again.
  ValueVerdict compare(Operation *before, Operation *after, Operation *symbols);

private:
  struct State;
  std::unique_ptr<State> state;
};

/// Says what is wrong with the first file that is no readable .npy array.
llvm::Error checkInputFiles(ArrayRef<std::string> paths);

/// Lowers and runs IR with MLIR's execution engine. Defined in GuardExecution,
/// which a plugin cannot link. The upstream passes must be registered.
Executor &jitExecutor();

} // namespace mlir::guard

#endif // GUARD_EVAL_VALUECHECK_H
