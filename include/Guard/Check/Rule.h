// Rules and their registry. One entry gives a rule's check, its id, its
// --explain text and its page in the docs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_CHECK_RULE_H
#define GUARD_CHECK_RULE_H

#include "Guard/Compat/OpKind.h"

#include <deque>

namespace mlir::guard {

class OpCheck;

enum class RuleClass : uint8_t {
  /// The op contradicts itself or its operands.
  Invalid,
  /// Known values make the result unpredictable.
  Undefined,
  /// The op is legal, but a pass that follows breaks on it.
  Hazard,
  /// Breaks the specification, yet MLIR handles it. Off by default.
  Nonconforming,
};

StringRef nameOf(RuleClass ruleClass);

/// What a rule is about. Rules run in this order, and a fault in one aspect
/// silences those that depend on it, so that one mistake gives one finding.
enum class Aspect : uint8_t {
  /// Ranks, list lengths and attribute ranges.
  Form,
  /// Element types. Depends on nothing.
  Element,
  /// Extents. Depends on `Form`.
  Extent,
  /// Everything else. Depends on all of the above.
  Rest,
};

/// What confirms the suspicion of a hazard.
enum class Symptom : uint8_t {
  /// The pass dies, hangs, fails or leaves invalid IR.
  Failure,
  /// It gives up on the op, with an error that does not say why.
  Refusal,
  /// It folds constants to another value than the evaluator gives.
  WrongFold,
  /// It changes what the op computes, for some input.
  WrongValue,
  /// Undefined behaviour, which a run may not show. It is enough that the pass
  /// gets to the op.
  UndefinedInPass,
  /// Likewise, that any pass tries to fold it.
  UndefinedInFold,
};

/// Stands in the place of a pass, for the hazards of upstream's verifier.
constexpr StringLiteral kVerifierName = "verifier";

using CheckFn = void (*)(OpCheck &);

/// Restates an op, so that a finding about it goes away.
struct Repair {
  /// In the imperative: `compute in a wider type`.
  StringRef description;
  /// Returns false, and changes nothing, if it does not fit the op. What it
  /// adds must have the op's location, and it may erase no other op.
  bool (*apply)(Operation *op);
  /// One that is not guesses at what the author meant.
  bool keepsMeaning = true;
};

struct Rule {
  StringRef id;
  RuleClass ruleClass = RuleClass::Invalid;
  Aspect aspect = Aspect::Rest;
  /// Empty for a rule that looks at every op.
  SmallVector<OpKind> kinds;
  StringRef summaryText, explanationText, fixText;
  CheckFn checkFn = nullptr;

  /// For a hazard, the passes in which it has been seen. Any other pass can
  /// confirm it too.
  SmallVector<StringRef> passes;
  Symptom symptom = Symptom::Failure;
  bool isWarning = false;
  /// On a TOSA op it reads no more than the op, and the kinds and constants of
  /// what feeds it. It then need not run again on an op that is alike.
  bool isLocal = false;
  /// In the order in which --tosa-repair tries them.
  SmallVector<Repair, 0> repairs;

  bool wasSeenIn(StringRef pass) const;

  Rule &on(ArrayRef<OpKind> more) {
    llvm::append_range(kinds, more);
    return *this;
  }
  /// One line for --list-rules.
  Rule &summary(StringRef text) { return set(summaryText, text); }
  /// What --explain adds.
  Rule &explanation(StringRef text) { return set(explanationText, text); }
  /// The note on every finding that brings no more exact one.
  Rule &fix(StringRef text) { return set(fixText, text); }
  Rule &check(CheckFn fn) { return set(checkFn, fn); }
  Rule &repair(const Repair &more) {
    repairs.push_back(more);
    return *this;
  }
  /// The pass goes wrong only for some run-time values.
  Rule &onlyForSomeValues() { return set(isWarning, true); }
  Rule &alsoSeenIn(StringRef pass) {
    passes.push_back(pass);
    return *this;
  }

private:
  template <typename T>
  Rule &set(T &field, T value) {
    field = value;
    return *this;
  }
};

/// The strings given to a registry must outlive it.
class RuleRegistry {
public:
  Rule &addInvalid(StringRef id, Aspect aspect);
  Rule &addUndefined(StringRef id, Aspect aspect = Aspect::Rest);
  Rule &addNonconforming(StringRef id);
  /// A suspicion, which a trial of the real passes confirms or drops. `seenIn`
  /// is one pass that has shown it, with the options that it takes.
  Rule &addHazard(StringRef id, Symptom symptom, StringRef seenIn);

  const std::deque<Rule> &getRules() const { return rules; }
  /// Sets `isLocal` of the rules so far.
  void markLocal() {
    for (Rule &rule : rules)
      rule.isLocal = true;
  }
  const Rule *lookup(StringRef id) const;
  bool hasHazardOf(StringRef pass) const;
  /// `unknown rule 'x'; did you mean 'y'?`
  std::string describeUnknown(StringRef id) const;

private:
  Rule &add(StringRef id, RuleClass ruleClass, Aspect aspect);

  std::deque<Rule> rules;
};

} // namespace mlir::guard

#endif // GUARD_CHECK_RULE_H
