// Turns enable=, disable= and before= into the rules to run on each op kind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_RULESELECTION_H
#define GUARD_LIB_CHECK_RULESELECTION_H

#include "Guard/Check/Rule.h"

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

class RuleSelection {
public:
  /// Fails on a glob that matches no rule, and on an unknown pass.
  static llvm::Expected<RuleSelection> create(const RuleRegistry &registry,
                                              const SelectionOptions &options);

  struct ForKind {
    /// In the order of their aspects.
    SmallVector<const Rule *, 0> rules;
    /// The verifier runs ahead of every pass, so these need no trial.
    SmallVector<const Rule *, 0> verifierHazards;
    /// With whether each is on. One that is off still explains a fault, which
    /// is then not reported.
    SmallVector<std::pair<const Rule *, bool>, 0> hazards;
    bool areRulesLocal = true;
  };
  const ForKind &operator[](OpKind kind) const {
    return byKind[static_cast<size_t>(kind)];
  }
  bool isEmpty() const { return empty; }
  bool makesWarningsErrors() const { return options.warningsAreErrors; }
  /// Whether any hazard that needs a trial is on.
  bool hasSuspicions() const { return suspects; }
  const SelectionOptions &getOptions() const { return options; }

private:
  void add(const Rule &rule, OpKind kind, bool isOn);

  SelectionOptions options;
  std::array<ForKind, kNumOpKinds> byKind;
  bool empty = true, suspects = false;
};

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_RULESELECTION_H
