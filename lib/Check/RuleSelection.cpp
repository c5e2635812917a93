// Turns enable=, disable= and before= into the rules to run on each op kind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Check/RuleSelection.h"

#include "Guard/Compat/TosaPasses.h"
#include "Guard/Support/Text.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/GlobPattern.h"

namespace mlir::guard {

/// For each rule that a glob matches, how exact the most exact such glob is.
using Matches = llvm::DenseMap<const Rule *, size_t>;

static llvm::Expected<Matches> match(const RuleRegistry &registry,
                                     ArrayRef<std::string> globs) {
  Matches matches;
  for (StringRef text : globs) {
    if (text.empty())
      continue;
    llvm::Expected<llvm::GlobPattern> glob = llvm::GlobPattern::create(text);
    if (!glob)
      return makeError("bad rule pattern '" + printable(text) +
                       "': " + llvm::toString(glob.takeError()));
    bool matchesAny = false;
    for (const Rule &rule : registry.getRules()) {
      if (!glob->match(rule.id))
        continue;
      matchesAny = true;
      size_t exactness =
          text == rule.id ? SIZE_MAX : 1 + text.size() - text.count('*');
      matches[&rule] = std::max(matches.lookup(&rule), exactness);
    }
    if (!matchesAny)
      return makeError(registry.describeUnknown(text));
  }
  return matches;
}

static bool isRegisteredPass(StringRef name) {
  return PassInfo::lookup(name) || PassPipelineInfo::lookup(name);
}

static llvm::Error checkPassName(const RuleRegistry &registry, StringRef name) {
  if (name.empty() || isRegisteredPass(name))
    return llvm::Error::success();
  SmallVector<StringRef> known;
  for (const Rule &rule : registry.getRules())
    llvm::append_range(known, rule.passes);
  if (llvm::is_contained(known, name))
    return llvm::Error::success();
  // MLIR's registry cannot be listed, but a tool has a flag for each pass.
  for (StringRef flag : commandLineFlags())
    if (isRegisteredPass(flag))
      known.push_back(flag);
  return makeError("unknown pass '" + printable(name) + "'" +
                   suggestNearest(name, known));
}

StringRef RuleSelection::firstOf(ArrayRef<StringRef> passes) const {
  for (StringRef pass : before)
    if (const auto *found = llvm::find(passes, pass); found != passes.end())
      return *found;
  return {};
}

void RuleSelection::add(const Rule &rule, OpKind kind) {
  ForKind &entry = byKind[static_cast<size_t>(kind)];
  if (rule.ruleClass != RuleClass::Hazard) {
    auto *place =
        llvm::partition_point(entry.rules, [&](const SelectedRule &other) {
          return other.rule->aspect <= rule.aspect;
        });
    entry.rules.insert(place, {&rule, {}});
    empty = false;
    return;
  }
  bool afterShapeInference = false;
  bool afterCleanup = false;
  for (auto [position, pass] : llvm::enumerate(before)) {
    if (const auto *name = llvm::find(rule.passes, pass);
        name != rule.passes.end() && visits(pass, kind)) {
      entry.hazards.push_back(
          {&rule, *name, afterShapeInference, afterCleanup});
      empty = false;
      if (position < firstHazardPosition) {
        firstHazardPosition = position;
        firstHazardPass = {nullptr, *name, afterShapeInference, afterCleanup};
      }
      return;
    }
    if (lowersAway(pass, kind))
      return;
    afterShapeInference |= pass == kInferShapesPass;
    afterCleanup |= removesDeadOps(pass);
  }
}

llvm::Expected<RuleSelection>
RuleSelection::create(const RuleRegistry &registry,
                      const SelectionOptions &options) {
  llvm::Expected<Matches> enabled = match(registry, options.enable);
  if (!enabled)
    return enabled.takeError();
  llvm::Expected<Matches> disabled = match(registry, options.disable);
  if (!disabled)
    return disabled.takeError();
  for (StringRef pass : options.before)
    if (llvm::Error error = checkPassName(registry, pass))
      return error;

  RuleSelection selection;
  selection.before = options.before;
  for (const Rule &rule : registry.getRules()) {
    size_t on = enabled->lookup(&rule);
    size_t off = disabled->lookup(&rule);
    bool isOn =
        on || off ? on > off : rule.ruleClass != RuleClass::Nonconforming;
    if (!isOn || !rule.appliesToThisRelease())
      continue;
    for (size_t i = 0; i < kNumOpKinds; ++i) {
      auto kind = static_cast<OpKind>(i);
      if (rule.kinds.empty() || (llvm::is_contained(rule.kinds, kind) &&
                                 (options.includeTosa || !isTosa(kind))))
        selection.add(rule, kind);
    }
  }

  if (selection.hasHazards())
    for (auto [kind, observe] : registry.getHazardObservers())
      selection.byKind[static_cast<size_t>(kind)].observers.push_back(observe);
  return selection;
}

} // namespace mlir::guard
