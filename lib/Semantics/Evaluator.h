// The reference evaluator: runs a function by the specification, without any of
// upstream's folders or lowerings.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_EVALUATOR_H
#define GUARD_LIB_SEMANTICS_EVALUATOR_H

#include "Seeded.h"
#include "Types.h"

#include "mlir/IR/Operation.h"

#include <functional>
#include <map>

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
  /// Whether it is a further argument of the call of the event before.
  bool continuesCall = false;
  /// Whether it comes from a loop whose iterations have no order.
  bool isUnordered = false;
};

/// What a run meets, other than the values of its arguments.
struct Surroundings {
  /// For what external functions and opaque ops return.
  Style style = Style::Tame;
  uint64_t seed = 0;
  int64_t dynamicExtent = 3;
  /// Each call then returns the same, however many came before it.
  bool ignoresOrder = false;
  /// Gives arguments an offset and strides that are not dense, where their
  /// types leave those open.
  bool padsLayouts = false;
  /// Makes memref arguments of one type and shape the same buffer.
  bool overlaps = false;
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
    /// Its loops are too long for the evaluator, but maybe not for a compiler.
    TooLong,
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
  /// Whether it met a bad index or divisor that leaves only a value undefined,
  /// though the code that it is lowered to may crash.
  bool mayFault = false;
  /// Whether an affine expression overflowed, which any rewrite may bring
  /// about.
  bool overflowsIndex = false;
  /// Whether it has used what an external function or an opaque op returns.
  bool hasAsked = false;
  /// Scalar operations done.
  uint64_t work = 0;
  /// How far it got: ops finished, and conditions of theirs met.
  uint64_t steps = 0;
  /// What memref arguments, variables and globals hold at the end.
  std::vector<Effect> state;
  /// Prints and calls to external functions, in order.
  std::vector<Effect> events;
  /// The op at which it stopped, if it did and that is known.
  Operation *stoppedAt = nullptr;
};

class Path;

struct EvaluationOptions {
  /// Set for a run in which cells may hold terms.
  Path *path = nullptr;
  /// For the contents of elided resources.
  uint64_t seed = 0;
  uint64_t maxWork = UINT64_MAX;
  /// No loop goes on past this. TOSA's work on whole tensors does not count.
  uint64_t maxLoopWork = uint64_t{1} << 28;
  /// Of all tensors that are alive at once.
  int64_t maxCells = int64_t{1} << 28;
  /// Told the work done so far, now and then.
  std::function<void(uint64_t)> progress;
  /// Told the value of each result of an op of the function's own body.
  std::function<void(Value, const Array &)> observe;
  /// Takes the place of a search in `symbols`.
  std::function<Operation *(StringAttr)> findSymbol;
  /// Whether an op of this name that has no meaning here may be run as an
  /// opaque one. If this is empty, none may.
  std::function<bool(StringRef)> mayBeOpaque;
  /// For the program that a pass has made. Where an op has no defined result
  /// but does no harm, the run goes on as its lowerings would: an overflow
  /// wraps, a slice outside its tensor is poison, a vector reads into the next
  /// row.
  bool isLenient = false;
  /// Rounds after each term of a dot product whose accumulator is below f32.
  bool roundsEachTerm = false;
  /// Takes an overflow for infinity, though another order of the operations
  /// might have avoided it.
  enum class Overflow : uint8_t { Unstable, ShownInHalves, Shown };
  Overflow overflow = Overflow::Unstable;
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

class Interpreter;

/// Runs one verified function, as often as asked. Of the options, only the
/// limits may change between runs.
class Evaluator {
public:
  /// Callees and variables are looked up in `symbols`, which may be null.
  Evaluator(Operation *function, Operation *symbols,
            const EvaluationOptions &options);
  ~Evaluator();

  /// Each input is as its `FlatType` says, and so is all that comes out.
  Outcome run(ArrayRef<Array> inputs, const Surroundings &surroundings = {});

  /// The names of the ops that were run as opaque, and whether each is
  /// registered.
  const std::map<std::string, bool> &getOpaqueOps() const;

private:
  Operation *function;
  std::unique_ptr<Interpreter> interpreter;
};

inline Outcome evaluate(Operation *function, Operation *symbols,
                        ArrayRef<Array> inputs,
                        const EvaluationOptions &options) {
  return Evaluator(function, symbols, options).run(inputs);
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_EVALUATOR_H
