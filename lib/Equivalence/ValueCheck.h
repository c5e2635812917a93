// Runs a function as it was before a pass and as it is now, and compares the
// results. docs/values.md states the inputs and the tolerance.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_VALUECHECK_H
#define GUARD_LIB_EQUIVALENCE_VALUECHECK_H

#include "Equivalence/Proof/Proof.h"
#include "Process/Isolation.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlir {
class Operation;
class SymbolTableCollection;
} // namespace mlir

namespace mlir::guard {

class Executor;

constexpr StringLiteral kOverBudget =
    "it is beyond the budget of plain --robust; add values";

struct ValueOptions {
  uint64_t seed = 0;
  /// How many inputs are tried. Large functions get fewer.
  unsigned trials = 16;
  /// Scalar operations for one comparison, over all its samples.
  uint64_t maxWork = 20'000'000'000;
  /// For all comparisons together.
  uint64_t budget = UINT64_MAX;
  /// One .npy file per argument. They replace the seeded inputs; a function
  /// whose arguments they do not fit is not checked.
  std::vector<std::string> inputFiles;
  /// For lowering and running compiled code. The memory limit also bounds the
  /// evaluator's tensors.
  Limits limits = {/*seconds=*/120, /*megabytes=*/0};
  /// Null where IR that the evaluator cannot run, such as long loops, is not to
  /// be checked.
  Executor *executor = nullptr;
  /// Told what is being run, now and then during a long comparison.
  std::function<void(StringRef)> progress;
  /// Adds a sample in which every float of the inputs has this value.
  std::optional<double> witness;
  /// Makes an error of each function that is not checked.
  bool requiresChecked = false;
  /// Likewise of each that is only tested.
  bool requiresProved = false;
  /// Whether "same" is followed up, by a proof and by derived inputs.
  bool proves = true;
  /// The user's passes, which run on a copy of each side. May be empty.
  std::string lowering;
};

struct ValueVerdict {
  /// A record in shared memory that was never written is zero, so not checked.
  enum class Kind : uint8_t { NotChecked, Same, Different };

  Kind kind = Kind::NotChecked;
  /// For `Different`: the result, the index, and both values. For `NotChecked`:
  /// a reason that is the same text for the same cause.
  std::string message;
  /// The input, and the tolerance.
  std::vector<std::string> notes;
  /// For `NotChecked`, the op in the way. For `Different`, and on request, the
  /// first op of the new function whose value the old one does not have.
  Operation *op = nullptr;
  /// Likewise, the first op of the old function whose value is lost.
  Operation *lostOp = nullptr;
  /// The old function ran, and the new one cannot.
  bool cannotRunAfter = false;
  /// A difference that shows only if two memref arguments are one buffer.
  std::string ifOverlapping = {};
  /// For `Same`, one or the other.
  std::optional<Proof> proof = std::nullopt;
  std::string whyNotProved = {};
};

/// A function, and the module that holds what it refers to.
struct Comparand {
  Operation *function = nullptr;
  Operation *symbols = nullptr;
  /// May be null. It spares a search of the module for each symbol.
  SymbolTableCollection *tables = nullptr;
};

struct CompareOptions {
  /// Lets TOSA on f64 and i64 be done in 32 bits, as a pass may set out to do.
  bool allowsNarrowing = false;
  bool findsFirstOp = false;
  /// Whether an op that is unregistered here was so for the pass too.
  bool sharesDialects = false;
  /// One of many parts of a function. Its inputs may be poison, and the sign of
  /// a zero that it gives may count.
  bool isPiece = false;
};

/// Not thread safe. It must not outlive the context of the IR that it has seen.
class ValueChecker {
public:
  explicit ValueChecker(ValueOptions options);
  ValueChecker(ValueChecker &&) noexcept;
  ValueChecker &operator=(ValueChecker &&) noexcept;
  ~ValueChecker();

  /// Each side has its own callees and globals, and may have its own context.
  /// Where `before` equals an earlier call's `after`, its results are used
  /// again.
  ValueVerdict compare(const Comparand &before, const Comparand &after,
                       CompareOptions how = {});

  const ValueOptions &getOptions() const;
  bool isWithinBudget() const;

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

#endif // GUARD_LIB_EQUIVALENCE_VALUECHECK_H
