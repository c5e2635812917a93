// Turns enable=, disable= and before= into the rules to run on each op kind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "RuleSelection.h"

#include "RuleGlobs.h"

#include "Compat/Release.h"
#include "Compat/TosaPasses.h"
#include "Support/Text.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/GlobPattern.h"

namespace mlir::guard {

llvm::Expected<RuleMatches> matchRules(const RuleRegistry &registry,
                                       ArrayRef<std::string> globs) {
  RuleMatches matches;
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
  if (name.empty() || isRegisteredPass(name) || registry.hasHazardOf(name))
    return llvm::Error::success();
  SmallVector<StringRef> known;
  for (const Rule &rule : registry.getRules())
    for (StringRef call : rule.passes)
      known.push_back(call.split('{').first);

  // MLIR's registry cannot be listed, but a tool has a flag for each pass.
  for (StringRef flag : commandLineFlags())
    if (isRegisteredPass(flag))
      known.push_back(flag);
  return makeError("unknown pass '" + printable(name) + "'" +
                   suggestNearest(name, known));
}

llvm::Error RuleSelection::follow(const RuleRegistry &registry,
                                  StringRef entry) {
  auto append = [&](PassCall call) {
    before.push_back({std::move(call), before.size(), /*isOneOfAll=*/false});
  };
  PassCall call = PassCall::parse(entry);
  if (call.name == "all") {
    llvm::SetVector<StringRef> passes;
    for (const Rule &rule : registry.getRules())
      passes.insert(rule.passes.begin(), rule.passes.end());
    size_t stage = before.size();
    for (StringRef pass : passes)
      before.push_back({PassCall::parse(pass), stage, /*isOneOfAll=*/true});
  } else if (PassPipelineInfo::lookup(call.name)) {
    llvm::Expected<std::vector<PassCall>> calls = flatten(entry);
    if (!calls)
      return calls.takeError();
    llvm::for_each(*calls, append);
  } else if (llvm::Error error = checkPassName(registry, call.name)) {
    return error;
  } else {
    append(std::move(call));
  }
  return llvm::Error::success();
}

const RuleSelection::Following *RuleSelection::find(StringRef pass) const {
  auto found = llvm::find_if(
      before, [&](const Following &each) { return each.call.name == pass; });
  return found == before.end() ? nullptr : &*found;
}

StringRef RuleSelection::firstOf(ArrayRef<StringRef> passes) const {
  for (const Following &each : before)
    if (const auto *found = llvm::find(passes, each.call.name);
        found != passes.end())
      return *found;
  return {};
}

bool RuleSelection::precedes(StringRef first, StringRef second) const {
  const Following *earlier = find(first);
  const Following *later = earlier ? find(second) : nullptr;
  return later && !earlier->isOneOfAll && earlier->stage < later->stage;
}

bool RuleSelection::mayHaveFlag(StringRef pass, StringRef flag) const {
  return llvm::any_of(before, [&](const Following &each) {
    return each.call.name == pass && (each.isOneOfAll || each.call.isSet(flag));
  });
}

bool RuleSelection::isOneOfAll(StringRef pass) const {
  const Following *found = find(pass);
  return found && found->isOneOfAll;
}

void RuleSelection::add(const Rule &rule, OpKind kind, bool isOn) {
  ForKind &entry = byKind[static_cast<size_t>(kind)];
  if (rule.wasSeenIn(kVerifierName)) {
    if (isOn && !isKnownFreeOf(rule.id))
      entry.hazards.push_back({&rule, kVerifierName});
  } else if (rule.symptom) {
    entry.suspicions.push_back({&rule, {}});
    entry.suspicions.back().isSilenced = !isOn;
    suspects |= isOn;
  } else if (isOn && rule.ruleClass == RuleClass::Hazard) {
    if (StringRef pass = firstOf(rule.passes); !pass.empty())
      entry.hazards.push_back({&rule, pass});
  } else if (isOn) {
    auto *place =
        llvm::partition_point(entry.rules, [&](const SelectedRule &other) {
          return other.rule->aspect <= rule.aspect;
        });
    entry.rules.insert(place, {&rule, {}});
    entry.areRulesLocal &= rule.isLocal;
  }
  empty &= entry.rules.empty() && entry.hazards.empty();
}

llvm::Expected<RuleSelection>
RuleSelection::create(const RuleRegistry &registry,
                      const SelectionOptions &options) {
  llvm::Expected<RuleMatches> enabled = matchRules(registry, options.enable);
  if (!enabled)
    return enabled.takeError();
  llvm::Expected<RuleMatches> disabled = matchRules(registry, options.disable);
  if (!disabled)
    return disabled.takeError();
  RuleSelection selection;
  selection.options = options;
  for (StringRef entry : options.before)
    if (llvm::Error error = selection.follow(registry, entry))
      return error;

  SmallVector<StringRef> hazardPasses;
  for (const Rule &rule : registry.getRules()) {
    size_t on = enabled->lookup(&rule);
    size_t off = disabled->lookup(&rule);
    bool isOn =
        on || off ? on > off : rule.ruleClass != RuleClass::Nonconforming;
    if (!rule.appliesToThisRelease())
      continue;
    if (isOn)
      llvm::append_range(hazardPasses, rule.passes);
    for (size_t i = 0; i < kNumOpKinds; ++i) {
      auto kind = static_cast<OpKind>(i);
      if (rule.kinds.empty() || (llvm::is_contained(rule.kinds, kind) &&
                                 (options.includeTosa || !isTosa(kind))))
        selection.add(rule, kind, isOn);
    }
  }

  selection.firstHazardPass.pass = selection.firstOf(hazardPasses);
  if (selection.hasHazards())
    for (auto [kind, observe] : registry.getHazardObservers())
      selection.byKind[static_cast<size_t>(kind)].observers.push_back(observe);
  return selection;
}

} // namespace mlir::guard
