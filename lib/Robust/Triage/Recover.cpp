// Finds the least that must be left out of a pass for it to work: one rewrite
// on one op, else every rewrite in that function, else the pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Recover.h"

#include "Reduce/Structure.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

/// Where the op at fault is the only one of its dialect, no run can tell.
static bool isNamedAsLowering(StringRef pass) {
  return llvm::any_of(llvm::split(pass, '-'), [](StringRef word) {
    return llvm::is_contained({"to", "convert", "conversion", "lower",
                               "lowering", "legalize", "bufferize"},
                              word);
  });
}

static ProbeResult runOn(const PassRunner &probe, const Slice &slice) {
  ProbeRequest request;
  request.slice = &slice;
  request.isImpatient = request.comparesOps = true;
  return probe.run(request);
}

static bool makesBuffer(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

bool isNeeded(const PassRunner &probe, const Blame &blame) {
  // Leaving out one of Guard's own would leave a model without its checks.
  if (StringRef(probe.passName).starts_with("guard-"))
    return true;

  bool isOutsideRewrites = !blame.rewrite;
  if (probe.canOmitRewrites()) {
    // A conversion fails if it may rewrite nothing. It is needed unless it is
    // seen to change nothing but types.
    ProbeRequest idle;
    idle.rewriteLimit = 0;
    idle.isImpatient = true;
    ProbeResult result = probe.run(idle);
    if (result.wasRefused) {
      ProbeRequest whole;
      whole.isImpatient = whole.comparesOps = true;
      return !probe.run(whole).keptEveryName;
    }
    isOutsideRewrites = result.fault.has_value();
  }

  if (isNamedAsLowering(probe.passName))
    return true;

  // Otherwise, what it does to the ops around the one that it breaks on, and to
  // those inside.
  Operation *culprit = blame.op && !isClosed(blame.op) ? blame.op : nullptr;
  if (!culprit)
    return isOutsideRewrites && makesBuffer(probe.anchor);
  Slice around;
  around.keepOnly(scopeAround(culprit, probe.anchor), probe.anchor);
  around.dropped.insert(culprit);
  ProbeResult rest = runOn(probe, around);
  // What is no rewrite of single ops may be there to free buffers.
  bool showsAll = !rest.fault && !rest.wasRefused && !makesBuffer(culprit);
  if (rest.wasLowered ||
      (isOutsideRewrites && !showsAll && makesBuffer(probe.anchor)))
    return true;
  std::vector<Operation *> children = childrenOf(culprit);
  Slice inside;
  inside.keepOnly(children, probe.anchor);
  inside.inlined.insert(culprit);
  return !children.empty() && runOn(probe, inside).wasLowered;
}

namespace {
class Recoverer {
public:
  Recoverer(const PassRunner &probe, DescribeFn describe, bool isOptional)
      : probe(probe), describe(describe),
        needed(isOptional ? std::optional(false) : std::nullopt) {}

  Recovery run(std::vector<Finding> hazards) && {
    bool hazardsAreErrors = anyError(hazards);
    for (Finding &hazard : hazards) {
      omissions.ops.insert(culprit.op = hazard.op);
      std::string leftOut =
          "the pass's rewrites of this '" + hazard.opName + "'";
      entries.push_back({std::move(hazard), leftOut});
    }
    ProbeResult result = tryOmissions();
    // A hazard may lie outside the patterns and folds, or the pass may need
    // them.
    if (!hazards.empty() && (result.wasRefused || result.omittedCount == 0 ||
                             !result.sawFolds || !isOptional())) {
      if (hazardsAreErrors || isOptional())
        return skipPass();
      return {Omissions(), takeFindings()};
    }

    for (unsigned budget = kMaxOmissions; result.fault;
         result = tryOmissions()) {
      culprit = findBlame(probe, result, omissions);
      if (!noteFault(result, culprit))
        return {std::nullopt, takeFindings()};
      // Each try at a hang costs the whole time limit.
      budget -= std::min(budget,
                         result.fault->isExhaustion() ? kMaxOmissions / 2 : 1);
      if (!omit(culprit, /*mayOmitRewrite=*/budget > 0))
        return skipPass();
    }
    if ((result.wasRefused && !entries.empty()) ||
        (needsComparison && result.hasUncheckedValues))
      return skipPass();
    if (!entries.empty() && !result.proof.empty())
      entries.back().finding.note(
          "what the pass then gives is proved the same, " + result.proof);
    return succeed();
  }

private:
  static constexpr unsigned kMaxOmissions = 64;

  struct Entry {
    Finding finding;
    std::string leftOut;
  };

  bool isOptional() {
    if (!needed)
      needed = isNeeded(probe, culprit);
    return !*needed;
  }

  ProbeResult tryOmissions() const {
    ProbeRequest request;
    request.omissions = &omissions;
    return probe.run(request);
  }

  /// Returns whether it is the pass's fault, and so one to recover from.
  bool noteFault(const ProbeResult &result, const Blame &blame) {
    Finding finding = describe(result, blame);
    needsComparison |=
        result.fault->finding.ruleClass == FindingClass::kWrongValue &&
        !result.fault->isWrongFold();
    bool isPassFault = finding.atFault == AtFault::Pass;
    entries.push_back({std::move(finding), {}});
    return isPassFault;
  }

  /// Returns false if nothing short of the whole pass is left to try.
  bool omit(const Blame &blame, bool mayOmitRewrite) {
    if (!probe.canOmitRewrites()) {
      if (!mayOmitRewrite || !blame.op || !isOptional() ||
          !omissions.ops.insert(blame.op).second)
        return false;
      entries.back().leftOut = "the pass's rewrites of this '" +
                               blame.op->getName().getStringRef().str() + "'";
      return true;
    }
    if (!blame.rewrite)
      return false;
    // A lowering can do without a fold, but not without a pattern.
    if (mayOmitRewrite && (blame.rewrite->pattern.empty() || isOptional())) {
      omissions.rewrites.push_back(*blame.rewrite);
      entries.back().leftOut = blame.rewrite->describe();
      return true;
    }
    auto function =
        blame.op ? blame.op->getParentOfType<FunctionOpInterface>() : nullptr;
    if (!isOptional() || !function ||
        !probe.anchor->isProperAncestor(function) ||
        !omissions.scopes.insert(function).second)
      return false;
    entries.back().leftOut = "the pass on " + describeAnchor(function);
    return true;
  }

  Recovery skipPass() {
    if (!isOptional()) {
      entries.back().finding.severity = DiagnosticSeverity::Error;
      entries.back().finding.note(
          "cannot recover: what follows depends on this pass");
      return {std::nullopt, takeFindings()};
    }
    omissions = {};
    omissions.wholePass = true;
    for (Entry &entry : entries)
      entry.leftOut = "the pass on " + describeAnchor(probe.anchor);
    return succeed();
  }

  Recovery succeed() {
    for (Entry &entry : entries) {
      entry.finding.severity = DiagnosticSeverity::Warning;
      entry.finding.message += "; left out " + entry.leftOut;
    }
    return {std::move(omissions), takeFindings()};
  }

  std::vector<Finding> takeFindings() {
    std::vector<Finding> findings;
    findings.reserve(entries.size());

    for (Entry &entry : entries)
      findings.push_back(std::move(entry.finding));
    return findings;
  }

  const PassRunner &probe;
  DescribeFn describe;
  /// Of the latest fault.
  Blame culprit;
  std::optional<bool> needed;
  /// Whether a fault has been met that only the results show.
  bool needsComparison = false;
  Omissions omissions;
  std::vector<Entry> entries;
};
} // namespace

Recovery recover(const PassRunner &probe, std::vector<Finding> hazards,
                 DescribeFn describe, bool isOptional) {
  return Recoverer(probe, describe, isOptional).run(std::move(hazards));
}

} // namespace mlir::guard
