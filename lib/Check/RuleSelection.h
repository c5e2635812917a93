// Turns enable=, disable= and before= into the rules to run on each op kind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_RULESELECTION_H
#define GUARD_LIB_CHECK_RULESELECTION_H

#include "Guard/Check/Rule.h"
#include "Support/Pipeline.h"

#include "llvm/Support/Error.h"

#include <array>

namespace mlir::guard {

struct SelectionOptions {
  /// Globs over rule ids. Where both match a rule, the one that spells out more
  /// of its id wins, and `disable` wins a tie.
  std::vector<std::string> enable, disable;
  /// The passes that follow, in order, each as `name` or `name{options}`. A
  /// registered pipeline stands for its passes, and `all` for any one pass.
  std::vector<std::string> before;
  bool includeTosa = true;
  bool warningsAreErrors = false;
};

struct SelectedRule {
  const Rule *rule;
  /// For a hazard that is reported without a trial: the first pass that breaks.
  StringRef pass;
  /// Obsolete, and always false.
  bool afterShapeInference = false, afterCleanup = false;
  /// A hazard that is switched off. It still explains a fault, which is then
  /// not reported.
  bool isSilenced = false;
};

class RuleSelection {
public:
  /// Fails on a glob that matches no rule, and on an unknown pass.
  static llvm::Expected<RuleSelection> create(const RuleRegistry &registry,
                                              const SelectionOptions &options);

  struct ForKind {
    /// In the order of their aspects.
    SmallVector<SelectedRule, 0> rules;
    SmallVector<CheckFn, 0> observers;
    /// Those that are reported without a trial, and those that need one.
    SmallVector<SelectedRule, 0> hazards, suspicions;
    bool areRulesLocal = true;
  };
  const ForKind &operator[](OpKind kind) const {
    return byKind[static_cast<size_t>(kind)];
  }
  bool isEmpty() const { return empty; }
  bool makesWarningsErrors() const { return options.warningsAreErrors; }
  bool hasHazards() const { return !firstHazardPass.pass.empty(); }
  /// Whether any hazard that needs a trial is on.
  bool hasSuspicions() const { return suspects; }
  const SelectionOptions &getOptions() const { return options; }

  /// The earliest pass that a selected hazard has been seen in, as a rule-less
  /// entry.
  const SelectedRule &getFirstHazardPass() const { return firstHazardPass; }
  /// Whichever of `passes` follows first; empty if none does.
  StringRef firstOf(ArrayRef<StringRef> passes) const;
  /// Whether `first` will have run by the time that `second` first does.
  bool precedes(StringRef first, StringRef second) const;
  /// Whether `pass` follows with this flag among its options, or may do so.
  bool mayHaveFlag(StringRef pass, StringRef flag) const;
  /// Whether `pass` follows only as one of `all`.
  bool isOneOfAll(StringRef pass) const;

private:
  struct Following {
    PassCall call;
    /// Its place in the order. Those that `all` stands for share one.
    size_t stage;
    bool isOneOfAll;
  };

  llvm::Error follow(const RuleRegistry &registry, StringRef entry);
  const Following *find(StringRef pass) const;
  void add(const Rule &rule, OpKind kind, bool isOn);

  SelectionOptions options;
  std::array<ForKind, kNumOpKinds> byKind;
  std::vector<Following> before;
  SelectedRule firstHazardPass{nullptr, {}};
  bool empty = true, suspects = false;
};

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_RULESELECTION_H
