// Confirms the suspicions of hazards, by what a real pass does.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Hazards.h"

#include "Robust/Attempt.h"
#include "Robust/Run/FoldCheck.h"
#include "Robust/Run/Run.h"
#include "Robust/Triage/Investigation.h"
#include "SuspectAlone.h"

namespace mlir::guard {

bool mayGoUnseen(const Rule &hazard, Symptom symptom, StringRef pass) {
  return symptom == Symptom::WrongValue ||
         symptom == Symptom::UndefinedInFold ||
         (symptom == Symptom::UndefinedInPass && hazard.wasSeenIn(pass));
}

/// Whether the pass tries to fold one of these ops. It is kept from doing so.
static bool triesToFold(const PassChecks &checks, const Pass &pass,
                        Operation *anchor, ArrayRef<const Suspect *> suspects) {
  Omissions folds;
  for (const Suspect *suspect : suspects)
    folds.rewrites.push_back({"",
                              suspect->op->getName().getStringRef().str(),
                              suspect->op->getLoc(),
                              {},
                              suspect->op});
  ProbeRequest request;
  request.omissions = &folds;
  requireOneThread(anchor);
  return Probe(checks, anchor, pass).run(request).omittedCount > 0;
}

std::vector<Finding> findUnseenHazards(const PassChecks &checks,
                                       const Pass &pass, Operation *op,
                                       SuspectVerdicts &verdictsSoFar) {
  StringRef name = nameOf(pass);
  Inspection inspection(op, checks.rules, Inspection::Scope::Both);
  std::vector<Finding> findings;
  SmallVector<const Suspect *> folded;
  std::vector<ValueSuspect> suspects;
  // A hazard of another pass explains only what no nearer one does.
  llvm::DenseSet<Operation *> explained;
  for (const Suspect &suspect : inspection.suspects)
    if (suspect.symptom == Symptom::WrongFold ||
        (suspect.symptom == Symptom::WrongValue &&
         suspect.hazard->wasSeenIn(name)))
      explained.insert(suspect.op);
  for (const Suspect &suspect : inspection.suspects) {
    const Rule &hazard = *suspect.hazard;
    if (suspect.isSilenced || !mayGoUnseen(hazard, suspect.symptom, name) ||
        !isLive(suspect.op))
      continue;
    if (suspect.symptom == Symptom::WrongValue) {
      if (hazard.wasSeenIn(name) || explained.insert(suspect.op).second)
        suspects.push_back(
            {&suspect, inspection.describeHazard(suspect, name)});
    } else if (hazard.wasSeenIn(name)) {
      findings.push_back(inspection.describeHazard(suspect, name).finding);
    } else {
      folded.push_back(&suspect);
    }
  }
  if (!folded.empty() && triesToFold(checks, pass, op, folded))
    for (const Suspect *suspect : folded)
      findings.push_back(inspection.describeHazard(*suspect, name).finding);
  if (suspects.empty())
    return findings;

  requireOneThread(op);
  for (auto [candidate, verdict] :
       llvm::zip(suspects, compareSuspectsAlone(checks, pass, op, suspects,
                                                verdictsSoFar))) {
    Finding &finding = candidate.described.finding;
    auto fix = std::prev(finding.notes.end());
    if (verdict.kind == ValueVerdict::Kind::Different) {
      finding.notes.insert(fix, {std::nullopt, "in a trial of the op alone, " +
                                                   verdict.message});
    } else if (verdict.kind == ValueVerdict::Kind::NotChecked &&
               candidate.suspect->hazard->wasSeenIn(name)) {
      finding.severity = checks.rules.makesWarningsErrors()
                             ? DiagnosticSeverity::Error
                             : DiagnosticSeverity::Warning;
      finding.notes.insert(
          fix, {std::nullopt,
                (verdict.op ? "not checked: the pass rewrites the op, but "
                            : "not checked: ") +
                    verdict.message});
      if (!verdict.op)
        finding.ruleClass = FindingClass::kNotChecked;
    } else {
      continue;
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

namespace {

/// Picks the suspect that a fault or a refusal at `op` goes back to.
class SuspectRanking {
public:
  SuspectRanking(const PassRunner &probe, Operation *op)
      : inspection(probe.anchor, probe.checks.rules,
                   probe.checks.depth < PassChecks::Depth::Trial
                       ? Inspection::Scope::Rules
                       : Inspection::Scope::Both),
        probe(probe), op(op) {}

  /// `fits` says how well a symptom fits: the less the better, or not at all.
  const Suspect *pick(function_ref<std::optional<size_t>(Symptom)> fits,
                      function_ref<bool(const Rule &)> showsInOtherPass) const {
    std::vector<std::pair<std::array<size_t, 4>, const Suspect *>> ranking;
    for (const Suspect &suspect : inspection.suspects) {
      std::optional<size_t> fit = fits(suspect.symptom);
      if (std::optional<size_t> distance = fit ? distanceTo(suspect) : fit)
        ranking.push_back(
            {{*distance, !isKnown(suspect), *fit, ranking.size()}, &suspect});
    }
    llvm::sort(ranking, llvm::less_first());
    for (const Suspect *suspect : llvm::make_second_range(ranking))
      if (isKnown(*suspect) || showsInOtherPass(*suspect->hazard))
        return suspect;
    return nullptr;
  }

  /// What a run has shown is an error, whatever values the hazard needs.
  std::optional<Finding> describeHazard(const Suspect *suspect,
                                        StringRef cause) const {
    if (!suspect ||
        (suspect->isSilenced && probe.checks.depth != PassChecks::Depth::Trial))
      return std::nullopt;
    Finding finding =
        inspection.describeHazard(*suspect, probe.passName, cause).finding;
    finding.severity = suspect->isSilenced ? DiagnosticSeverity::Remark
                                           : DiagnosticSeverity::Error;
    return finding;
  }

private:
  bool isKnown(const Suspect &suspect) const {
    return suspect.hazard->wasSeenIn(probe.passName);
  }

  std::optional<size_t> distanceTo(const Suspect &suspect) const {
    if (suspect.op == op)
      return 0;
    if (op &&
        llvm::is_contained(
            inspection.describeHazard(suspect, probe.passName).involved, op))
      return 1;
    if (isKnown(suspect) &&
        (!op || op->isAncestor(suspect.op) || suspect.op->isAncestor(op) ||
         llvm::is_contained(suspect.op->getUsers(), op)))
      return 2;
    return std::nullopt;
  }

  Inspection inspection;
  const PassRunner &probe;
  Operation *op;
};

} // namespace

std::optional<Finding> explainFault(const PassRunner &probe,
                                    const ProbeResult &faulty,
                                    const Blame &blame,
                                    const Finding &described) {
  const Fault &fault = *faulty.fault;
  bool isWrongFold = fault.isWrongFold();
  if (fault.finding.ruleClass == FindingClass::kWrongValue && !isWrongFold)
    return std::nullopt;

  auto fits = [&](Symptom symptom) -> std::optional<size_t> {
    if (symptom == Symptom::WrongFold)
      return isWrongFold ? std::optional<size_t>(0) : std::nullopt;
    if (symptom == Symptom::WrongValue || symptom == Symptom::Refusal)
      return 1;
    return isWrongFold ? std::nullopt : std::optional<size_t>(0);
  };
  // An op's fold is the same in every pass. Other rewrites are the same if the
  // pass that the hazard is known of goes wrong in the same way.
  auto showsInOtherPass = [&](const Rule &hazard) {
    StringRef call = hazard.passes.front();
    return (described.pattern == "fold" && hazard.wasSeenIn("canonicalize")) ||
           Probe(probe.checks, probe.anchor, call.str(), call.str())
                   .run()
                   .signature() == faulty.signature();
  };
  SuspectRanking ranking(probe, blame.op);
  const Suspect *suspect = ranking.pick(fits, showsInOtherPass);
  bool leadsWithValues = suspect && suspect->symptom == Symptom::WrongFold;
  std::optional<Finding> finding = ranking.describeHazard(
      suspect,
      leadsWithValues ? fault.finding.notes.front().text + ", because " : "");
  if (!finding)
    return std::nullopt;
  finding->pattern = described.pattern;
  if (!leadsWithValues) {
    std::string evidence = described.message;
    if (!fault.finding.notes.empty() && !fault.isExhaustion())
      evidence += ": " + fault.finding.notes.front().text;
    finding->notes.insert(std::prev(finding->notes.end()),
                          {std::nullopt, evidence});
  }
  return finding;
}

std::optional<Finding> explainRefusal(const PassRunner &probe,
                                      const Finding &refusal) {
  Operation *op = findOnlyOpAt(probe.anchor, refusal.location);
  if (!op || !refusal.ruleId.empty())
    return std::nullopt;
  SuspectRanking ranking(probe, op);
  auto fits = [](Symptom symptom) -> std::optional<size_t> {
    if (symptom == Symptom::WrongFold)
      return std::nullopt;
    return symptom == Symptom::Refusal ? 0 : 1;
  };
  std::optional<Finding> finding = ranking.describeHazard(
      ranking.pick(fits, [](const Rule &) { return false; }), "");
  if (finding)
    finding->notes.insert(std::prev(finding->notes.end()),
                          {std::nullopt, "the pass says: " + refusal.message});
  return finding;
}

} // namespace mlir::guard
