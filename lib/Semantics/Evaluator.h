// The reference evaluator: runs a function by the specification, without any of
// upstream's folders or lowerings.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_EVALUATOR_H
#define GUARD_LIB_SEMANTICS_EVALUATOR_H

#include "Array.h"

#include "mlir/IR/Operation.h"

#include <functional>

namespace mlir::guard::eval {

/// What a run leaves to be seen, other than its results.
struct Effect {
  /// `argument #1`, `global @total`, `a print`, `argument #0 of a call to
  /// @log`.
  std::string label;
  Array value;
  /// Of a global: what it held before the run.
  std::optional<Array> initial = std::nullopt;
  /// The print or the call, if it is known.
  Operation *op = nullptr;
};

/// How one run of a function ended.
struct Outcome {
  enum class Kind : uint8_t {
    Returned,
    /// It has no meaning for this input, or its compiled code crashed.
    Undefined,
    /// A branch or a size hangs on a rounding error.
    Unstable,
    /// It cannot be run this way, whatever the input.
    Unsupported,
    OverBudget,
    /// A guard op has turned this input away.
    Refused,
  };

  static Outcome stopped(Kind kind, const Twine &reason) {
    Outcome outcome;
    outcome.kind = kind;
    outcome.reason = reason.str();
    return outcome;
  }
  bool returned() const { return kind == Kind::Returned; }

  Kind kind = Kind::Returned;
  std::string reason;
  std::vector<Array> results;
  /// Whether it met a bad index or divisor, on which compiled code may crash.
  bool mayFault = false;
  /// Scalar operations done, and ops finished.
  uint64_t work = 0;
  uint64_t steps = 0;
  /// What memref arguments, variables and globals hold at the end.
  std::vector<Effect> state;
  /// Prints and calls to external functions, in order.
  std::vector<Effect> events;
  /// The op at which it stopped, if it did and that is known.
  Operation *stoppedAt = nullptr;
};

struct EvaluationOptions {
  /// For the contents of elided resources.
  uint64_t seed = 0;
  uint64_t maxWork = UINT64_MAX;
  /// Of all tensors that are alive at once.
  int64_t maxCells = int64_t{1} << 28;
  /// Told the work done so far, now and then.
  std::function<void(uint64_t)> progress;
  /// Told the value of each result of an op of the function's own body.
  std::function<void(Value, const Array &)> observe;
  /// Takes the place of a search in `symbols`.
  std::function<Operation *(StringAttr)> findSymbol;
  /// Gives TOSA's integer overflow the low bits, as its lowerings do.
  bool wrapsOverflow = false;
  /// Rounds after each term of a dot product whose accumulator is below f32.
  bool roundsEachTerm = false;
  /// Takes an overflow of f16 for infinity, though another order of the sum
  /// might have avoided it.
  bool showsHalfOverflow = false;
  /// Wherever TOSA leaves a choice, makes the other one: flushes denormals,
  /// casts toward zero, and so on. Also allows for sums in another order.
  bool takesOtherChoices = false;
  /// Expects of f64 only what f32 can do, and of i64 only the range of i32.
  bool allowsNarrowing = false;
  /// Moves each float by its op's own error, in place of keeping a bound.
  enum class Noise : uint8_t { None, RandomSigns, AwayFromZero };
  Noise noise = Noise::None;
};

/// Whether the evaluator has code for this op.
bool canEvaluate(OperationName name);

/// Runs a verified function. Callees and variables are looked up in `symbols`,
/// which may be null.
Outcome evaluate(Operation *function, Operation *symbols,
                 ArrayRef<Array> inputs, const EvaluationOptions &options);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_EVALUATOR_H
