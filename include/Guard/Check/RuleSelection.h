// Turns enable=, disable= and before= into the rules to run on each op kind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_CHECK_RULESELECTION_H
#define GUARD_CHECK_RULESELECTION_H

#include "Guard/Check/Rule.h"

#include "llvm/Support/Error.h"

#include <array>

namespace mlir::guard {

struct SelectionOptions {
  /// Globs over rule ids. Where both match a rule, the one that spells out more
  /// of its id wins, and `disable` wins a tie.
  std::vector<std::string> enable, disable;
  /// The passes that follow, in order.
  std::vector<std::string> before;
  bool includeTosa = true;
};

struct SelectedRule {
  const Rule *rule;
  /// For a hazard: the first pass that breaks, and whether by then shapes will
  /// have been inferred, and dead ops removed.
  StringRef pass;
  bool afterShapeInference = false, afterCleanup = false;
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
    SmallVector<SelectedRule, 0> hazards;
  };
  const ForKind &operator[](OpKind kind) const {
    return byKind[static_cast<size_t>(kind)];
  }
  bool isEmpty() const { return empty; }
  bool hasHazards() const { return !firstHazardPass.pass.empty(); }

  /// The earliest pass that a selected hazard is about, as a rule-less entry.
  const SelectedRule &getFirstHazardPass() const { return firstHazardPass; }
  /// Whichever of `passes` follows first; empty if none does.
  StringRef firstOf(ArrayRef<StringRef> passes) const;

private:
  void add(const Rule &rule, OpKind kind);

  std::array<ForKind, kNumOpKinds> byKind;
  std::vector<std::string> before;
  SelectedRule firstHazardPass{nullptr, {}};
  size_t firstHazardPosition = SIZE_MAX;
  bool empty = true;
};

} // namespace mlir::guard

#endif // GUARD_CHECK_RULESELECTION_H
