// Turns enable=, disable= and before= into the rules to run on each op kind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "RuleSelection.h"

#include "Compat/Release.h"
#include "Compat/TosaPasses.h"
#include "RuleGlobs.h"
#include "Support/Pipeline.h"
#include "Support/Text.h"

#include "mlir/Pass/PassRegistry.h"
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

static llvm::Error checkPassCall(const RuleRegistry &registry, StringRef text) {
  std::string name = PassCall::parse(text).name;
  if (PassPipelineInfo::lookup(name))
    return flatten(text).takeError();
  return name == "all" ? llvm::Error::success() : checkPassName(registry, name);
}

void RuleSelection::add(const Rule &rule, OpKind kind, bool isOn) {
  ForKind &entry = byKind[static_cast<size_t>(kind)];
  if (rule.wasSeenIn(kVerifierName)) {
    if (isOn && !isKnownFreeOf(rule.id))
      entry.verifierHazards.push_back(&rule);
  } else if (rule.ruleClass == RuleClass::Hazard) {
    entry.hazards.emplace_back(&rule, isOn);
    suspects |= isOn;
  } else if (isOn) {
    auto *place = llvm::partition_point(entry.rules, [&](const Rule *other) {
      return other->aspect <= rule.aspect;
    });
    entry.rules.insert(place, &rule);
    entry.areRulesLocal &= rule.isLocal;
  }
  empty &= entry.rules.empty() && entry.verifierHazards.empty();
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
    if (llvm::Error error = checkPassCall(registry, entry))
      return error;

  for (const Rule &rule : registry.getRules()) {
    size_t on = enabled->lookup(&rule);
    size_t off = disabled->lookup(&rule);
    bool isOn =
        on || off ? on > off : rule.ruleClass != RuleClass::Nonconforming;
    for (size_t i = 0; i < kNumOpKinds; ++i) {
      auto kind = static_cast<OpKind>(i);
      if (rule.kinds.empty() || (llvm::is_contained(rule.kinds, kind) &&
                                 (options.includeTosa || !isTosa(kind))))
        selection.add(rule, kind, isOn);
    }
  }
  return selection;
}

} // namespace mlir::guard
