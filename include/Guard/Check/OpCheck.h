// What a rule's check function works with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_CHECK_OPCHECK_H
#define GUARD_CHECK_OPCHECK_H

#include "Guard/Check/Contracts.h"
#include "Guard/Check/Operands.h"
#include "Guard/Check/Rule.h"
#include "Guard/Compat/TensorViews.h"
#include "Guard/Compat/TosaViews.h"
#include "Guard/Support/Constraint.h"

#include "llvm/Support/FormatVariadic.h"

#include <memory>

namespace mlir::guard {

struct Plan;

/// One run of one rule on one op.
///
/// A rule reads operands and states constraints. It first runs without a trace,
/// where nothing is formatted or allocated. Only if a constraint is violated
/// does it run again with one, to word the finding. So a check function must
/// have no effect except through this class.
///
/// To plan run-time checks it runs once more. Then what code ahead of the op
/// could compute is available, and constraints on that become obligations.
class OpCheck {
public:
  explicit OpCheck(Operation *root) : root(root) {}

  Operation *op = nullptr;
  OpKind kind = OpKind::Other;
  Facts facts;
  /// The op that the whole check was started on.
  Operation *const root;

  //===--------------------------------------------------------------------===//
  // Reading
  //===--------------------------------------------------------------------===//

  Tensor tensor(Value value, Label label);
  Tensor operand(unsigned index, Label label) {
    return tensor(op->getOperand(index), label);
  }
  Tensor result(unsigned index = 0) {
    return tensor(op->getResult(index), op->getNumResults() == 1
                                            ? Label("result")
                                            : Label("results", index));
  }
  IntList list(const Param &param);
  SmallVector<Int, 6> list(const MixedParam &param);
  /// The value of an integer scalar.
  Int scalar(Value value, Label label);
  /// The first entry of a parameter that has only one.
  Int scalar(const Param &param);
  Int named(Int value, Label label) {
    return LLVM_UNLIKELY(trace) ? trace->name(value, label.str()) : value;
  }

  /// These scan a constant; call them only when the values matter. At run time
  /// no element counts if `partner`, with which it is broadcast, is empty.
  Extremes extremes(const Tensor &tensor, Value partner = {});
  Extremes extremes(const IntList &list);
  /// Of the elements of `tensor` that meet a -1 in `partner`, the lowest. Only
  /// available at run time.
  Int lowestOverMinusOne(const Tensor &tensor, const Tensor &partner);
  /// `indices[0, 3]` for element `position` of the elements of `tensor`.
  std::string describeElement(const Tensor &tensor, int64_t position);

  /// Whether this run plans run-time checks.
  bool isForRunTime() const { return trace && trace->isForRunTime(); }
  /// Whether `constraint` is violated, or the contracts rule it out.
  bool isRefuted(const Constraint &constraint) const;

  /// State that rules share for one whole check, made on first use.
  template <typename T>
  T &shared() {
    static const char key = 0;
    for (const auto &[candidate, state] : sharedStates)
      if (candidate == &key)
        return *static_cast<T *>(state.get());
    auto state = std::make_shared<T>(*this);
    sharedStates.emplace_back(&key, state);
    return *state;
  }

  //===--------------------------------------------------------------------===//
  // Requiring. Each returns false only for a proven violation. `what` words
  // the fault as a predicate of the op: "has a bad stride".
  //===--------------------------------------------------------------------===//

  bool require(const Constraint &constraint, const char *what) {
    return LLVM_LIKELY(!trace && !constraint.isViolated()) ||
           examine(constraint, what);
  }
  /// What `body` requires need not hold where `exemption` does.
  template <typename Fn>
  bool unless(const Constraint &exemption, Fn body) {
    Verdict verdict = exemption.evaluate();
    if (verdict == Verdict::Violated)
      return body();
    if (verdict == Verdict::Unknown && exemption.isAvailable()) {
      exemptions.push_back(exemption);
      body();
      exemptions.pop_back();
    }
    return true;
  }
  bool requireWithin(Int value, Int lowest, Int highest, const char *what) {
    return require(value >= lowest, what) && require(value <= highest, what);
  }
  bool requireWithin(const Extremes &all, Int lowest, Int highest,
                     const char *what) {
    return require(all.lowest >= lowest, what) &&
           require(all.highest <= highest, what);
  }
  bool requireEachAtLeast(const IntList &list, Int lowest, const char *what);
  bool requireRank(const Tensor &tensor, Int rank);
  bool requireSameShape(const Tensor &actual, const Tensor &expected,
                        const char *what);
  bool requireSameElement(const Tensor &actual, const Tensor &expected);

  /// States the shape of a result. Later ops see it where the type says less.
  bool requireResultShape(ArrayRef<Int> expected, unsigned index = 0);
  /// States that a result has the element type of `source`.
  bool requireResultElement(const Tensor &source, unsigned index = 0);

  /// Reports a fault that is no relation between integers.
  template <typename... Args>
  void fail(const char *format, Args &&...args) {
    violated = true;
    if (trace)
      addViolation(llvm::formatv(format, std::forward<Args>(args)...).str());
  }
  /// Replaces the rule's general fix, if the rule has failed.
  template <typename... Args>
  void fix(const char *format, Args &&...args) {
    if (trace && violated && wording.fix.empty())
      wording.fix = llvm::formatv(format, std::forward<Args>(args)...).str();
  }
  /// Adds a note about `place`, if the rule has failed.
  void noteAt(Operation *place, const Twine &text);
  /// Makes this one finding of a hazard a warning.
  void onlyForSomeValues() { wording.isWarning = true; }

  //===--------------------------------------------------------------------===//
  // For hazards
  //===--------------------------------------------------------------------===//

  /// The fault lies in this op and the current one together.
  void involve(Operation *other) {
    if (trace)
      wording.involved.push_back(other);
  }
  /// Gives this one suspicion another symptom than its hazard's.
  void expect(Symptom other) { symptom = other; }
  /// The fault shows where every float input has this value.
  void witness(double value) { wording.witness = value; }

private:
  friend class Checker;

  /// Which shape and element type `tensor` gives; see ValueFacts.
  enum class Reading : uint8_t { Known, Intended, Declared };

  struct Wording {
    std::string message, fix;
    SmallVector<std::pair<Operation *, std::string>> notes;
    SmallVector<Value> mentioned;
    SmallVector<Operation *> involved;
    std::optional<double> witness;
    bool isWarning = false;
  };
  /// What a rule found out about a result, held back until it has finished.
  struct ResultUpdate {
    unsigned index;
    Shape shape;
    Type element;
    /// Whether it contradicts the declared type rather than refines it.
    bool isCorrection;
  };

  bool examine(const Constraint &constraint, const char *what);
  bool defer(const Constraint &constraint, const char *what);
  void violate(const Constraint &constraint, const char *what);
  void addViolation(std::string text);
  bool hasEmptyOperand();
  Extremes extremes(const Elements &elements,
                    function_ref<std::string(int64_t)> describe);
  std::optional<Extremes> extremesAtRunTime(const Tensor &tensor,
                                            Value partner);

  const Rule *rule = nullptr;
  Trace *trace = nullptr;
  bool violated = false;
  Symptom symptom = Symptom::Failure;
  Reading reading = Reading::Known;
  Contracts contracts{facts};
  /// Set along with a trace for run time.
  Plan *plan = nullptr;
  SmallVector<Constraint, 2> exemptions;
  Wording wording;
  SmallVector<ResultUpdate, 2> updates;
  SmallVector<std::pair<const void *, std::shared_ptr<void>>> sharedStates;
};

} // namespace mlir::guard

#endif // GUARD_CHECK_OPCHECK_H
