// Rules and their registry.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Check/Rule.h"

#include "Support/Text.h"

namespace mlir::guard {

StringRef nameOf(RuleClass ruleClass) {
  switch (ruleClass) {
  case RuleClass::Invalid:
    return "invalid";
  case RuleClass::Undefined:
    return "undefined";
  case RuleClass::Hazard:
    return "hazard";
  case RuleClass::Nonconforming:
    return "nonconforming";
  }
  return "";
}

bool Rule::wasSeenIn(StringRef pass) const {
  return llvm::any_of(
      passes, [&](StringRef call) { return call.split('{').first == pass; });
}

Rule &RuleRegistry::add(StringRef id, RuleClass ruleClass, Aspect aspect) {
  Rule &rule = rules.emplace_back();
  rule.id = id;
  rule.ruleClass = ruleClass;
  rule.aspect = aspect;
  return rule;
}

Rule &RuleRegistry::addInvalid(StringRef id, Aspect aspect) {
  return add(id, RuleClass::Invalid, aspect);
}

Rule &RuleRegistry::addUndefined(StringRef id, Aspect aspect) {
  return add(id, RuleClass::Undefined, aspect);
}

Rule &RuleRegistry::addNonconforming(StringRef id) {
  return add(id, RuleClass::Nonconforming, Aspect::Rest);
}

Rule &RuleRegistry::addHazard(StringRef id, Symptom symptom, StringRef seenIn) {
  Rule &rule = add(id, RuleClass::Hazard, Aspect::Rest);
  rule.symptom = symptom;
  return rule.alsoSeenIn(seenIn);
}

bool RuleRegistry::hasHazardOf(StringRef pass) const {
  return llvm::any_of(rules,
                      [&](const Rule &rule) { return rule.wasSeenIn(pass); });
}

const Rule *RuleRegistry::lookup(StringRef id) const {
  auto found =
      llvm::find_if(rules, [&](const Rule &rule) { return rule.id == id; });
  return found == rules.end() ? nullptr : &*found;
}

std::string RuleRegistry::describeUnknown(StringRef id) const {
  SmallVector<StringRef> ids;
  for (const Rule &rule : rules)
    ids.push_back(rule.id);
  return "unknown rule '" + printable(id) + "'" + suggestNearest(id, ids);
}

} // namespace mlir::guard
