// What happens ahead of a pass that is suspected of a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Investigation.h"

#include "Check/Inspection.h"
#include "Reproducer.h"
#include "Robust/Confirm/Hazards.h"

namespace mlir::guard {

static bool hasSuspectOfPass(const PassRunner &probe) {
  return llvm::any_of(
      Inspection(probe.anchor, probe.checks.rules, Inspection::Scope::Both)
          .suspects,
      [&](const Suspect &suspect) {
        return suspect.hazard->wasSeenIn(probe.passName);
      });
}

Recovery investigate(const PassRunner &probe, std::vector<Finding> hazards,
                     bool &mayWriteReproducer) {
  const RobustOptions &options = probe.checks.options;

  auto addReproducer = [&](Finding &finding, const ProbeResult &result,
                           Operation *seed) {
    if (!options.reproducer.empty() && std::exchange(mayWriteReproducer, false))
      finding.note(writeReproducer(probe, result, seed));
  };
  auto describe = [&](const ProbeResult &result, const Blame &blame) {
    Finding finding = describeFault(probe, *result.fault, blame);
    if (finding.atFault != AtFault::Input)
      finding = explainFault(probe, result, blame, finding).value_or(finding);
    addReproducer(finding, result, blame.op);
    return finding;
  };

  // A known hazard needs no blame, but a report of it needs the real fault.
  auto known = llvm::find_if(
      hazards, [](const Finding &hazard) { return hazard.isError(); });
  if (known != hazards.end() && !options.reproducer.empty() &&
      mayWriteReproducer) {
    *probe.checks.isReproducerSettled = true;
    if (ProbeResult result = probe.run(); result.fault)
      addReproducer(*known, result, known->op);
    else
      known->note("no reproducer was written: the pass runs to its end and its "
                  "output is valid");
  }
  if (options.recover) {
    Recovery recovery = recover(probe, std::move(hazards), describe);
    if (!recovery.findings.empty() || !hasSuspectOfPass(probe))
      return recovery;
    hazards.clear();
  } else if (known != hazards.end()) {
    return {std::nullopt, std::move(hazards)};
  }

  ProbeResult result = probe.run();
  if (!result.fault) {
    std::optional<Finding> cause =
        result.refusal ? explainRefusal(probe, *result.refusal) : std::nullopt;
    if (!cause)
      return {Omissions(), std::move(hazards)};
    hazards.push_back(std::move(*cause));
    return {std::nullopt, std::move(hazards)};
  }
  Blame blame = findBlame(probe, result, {});
  Finding &finding = hazards.emplace_back(describe(result, blame));
  if (finding.atFault != AtFault::Pass || !options.reproducer.empty() ||
      finding.ruleClass == nameOf(RuleClass::Hazard))
    return {std::nullopt, std::move(hazards)};
  if (probe.checks.depth != PassChecks::Depth::Full)
    finding.note("add --robust=reproducer=FILE for a small case to report");
  else
    finding.note(Twine("add reproducer=FILE for a small case to report") +
                 (isNeeded(probe, blame)
                      ? ""
                      : ", or recover to compile without this rewrite"));
  return {std::nullopt, std::move(hazards)};
}

} // namespace mlir::guard
