// One disable= holds for the whole run, wherever it is given.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DisabledRules.h"

#include "Check/RuleGlobs.h"
#include "Guard/Rules/Rules.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard {

using Globs = std::vector<std::string>;
using Visitor =
    function_ref<void(ArrayRef<std::string> enable, Globs &disable)>;

static thread_local Visitor visitor = nullptr;

void offerRuleOptions(ArrayRef<std::string> enable,
                      const Pass::ListOption<std::string> &disable) {
  if (!visitor)
    return;
  Globs globs(disable.begin(), disable.end());
  visitor(enable, globs);
  if (globs.size() > disable.size())
    const_cast<Pass::ListOption<std::string> &>(disable) = globs;
}

/// Whoever has been given a bad glob reports it.
static RuleMatches matchLeniently(ArrayRef<std::string> globs) {
  return llvm::expectedToStdOptional(matchRules(builtinRules(), globs))
      .value_or(RuleMatches());
}

void shareDisabledRules(const OpPassManager &manager, RobustOptions *robust) {
  auto forEachUser = [&](Visitor visit) {
    if (robust)
      visit(robust->enable, robust->disable);
    llvm::SaveAndRestore listening(visitor, visit);
    DialectRegistry unused;
    manager.getDependentDialects(unused);
  };
  llvm::SetVector<const Rule *> disabled;
  forEachUser([&](ArrayRef<std::string> enable, Globs &disable) {
    RuleMatches on = matchLeniently(enable);
    for (auto [rule, exactness] : matchLeniently(disable))
      if (exactness >= on.lookup(rule))
        disabled.insert(rule);
  });
  if (disabled.empty())
    return;
  forEachUser([&](ArrayRef<std::string> enable, Globs &disable) {
    RuleMatches on = matchLeniently(enable), off = matchLeniently(disable);
    for (const Rule *rule : disabled)
      if (!on.contains(rule) && !off.contains(rule))
        disable.push_back(rule->id.str());
  });
}

} // namespace mlir::guard
