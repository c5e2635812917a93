// Checks the IR before and after a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "PassChecker.h"

#include "Check/Inspection.h"
#include "FoldCheck.h"
#include "Guard/Rules/Rules.h"
#include "Malformed.h"
#include "Robust/Triage/ParseFault.h"
#include "Support/Hashing.h"

#include "mlir/IR/Verifier.h"

namespace mlir::guard {

using Depth = PassChecks::Depth;

llvm::Expected<PassChecks> PassChecks::create(RobustOptions options) {
  llvm::Expected<RuleSelection> rules = RuleSelection::create(
      builtinRules(), {options.enable, options.disable, /*before=*/{},
                       /*includeTosa=*/true, options.warningsAreErrors});
  if (!rules)
    return rules.takeError();
  if (options.values)
    if (llvm::Error error = checkInputFiles(options.values->inputFiles))
      return error;
  return PassChecks{std::move(options), std::move(*rules), Depth::Full};
}

PassChecker::PassChecker(const PassChecks &checks, bool keepsCopies)
    : checks(checks), keepsCopies(keepsCopies) {
  if (checks.options.values)
    values.emplace(*checks.options.values);
  if (values || checks.options.valueBudget == 0 || checks.depth != Depth::Full)
    return;
  ValueOptions brief;
  brief.maxWork = brief.budget = checks.options.valueBudget;
  brief.limits = checks.options.limits;
  values.emplace(brief);
}

bool PassChecker::planValues(Operation *root) {
  // Copying it before each pass, on one thread, would alone cost more.
  constexpr uint64_t kWorkPerOp = 25'000;
  uint64_t ops = 0;
  if (values && !checks.options.values)
    root->walk([&](Operation *) { ++ops; });
  if (ops > checks.options.valueBudget / kWorkPerOp)
    values.reset();
  return values.has_value();
}

bool PassChecker::mayCompareValues() const {
  return values && values->isWithinBudget();
}

std::vector<Finding> PassChecker::applyRulesTo(Operation *op) {
  if (checks.depth < Depth::Trial)
    return {};
  Inspection inspection(op, checks.rules, Inspection::Scope::Both);
  // Folding may lay an undefined value bare, but is not its cause.
  if (checks.depth == Depth::Trial)
    llvm::erase_if(inspection.findings, [](const Finding &finding) {
      return finding.ruleClass != nameOf(RuleClass::Invalid);
    });
  std::scoped_lock lock(mutex);
  if (!op->getParentOp())
    suspected.clear();
  for (const Suspect &suspect : inspection.suspects)
    suspected.emplace(suspect.hazard, suspect.symptom);
  return std::move(inspection.findings);
}

std::vector<Finding> PassChecker::checkInput(Operation *root) {
  std::vector<Finding> findings = applyRulesTo(root);
  if (anyError(findings))
    return findings;
  std::optional<Finding> flaw = findMalformed(root);
  if (flaw)
    flaw->ruleClass = FindingClass::kInvalidIR;
  else if (checks.alsoPrints)
    flaw = findUnprintable(root, checks.options.limits);
  if (flaw) {
    flaw->atFault = AtFault::Input;
    findings.push_back(std::move(*flaw));
  }
  return findings;
}

bool PassChecker::anySuspicion(
    function_ref<bool(const Rule &, Symptom)> holds) const {
  std::scoped_lock lock(mutex);
  return llvm::any_of(suspected, [&](const auto &suspicion) {
    return holds(*suspicion.first, suspicion.second);
  });
}

PassChecker::Before PassChecker::remember(Operation *op) const {
  Before before{};
  if (checks.depth >= Depth::Structure)
    before.fingerprint = fingerprint(op);
  if (checks.depth < Depth::Trial)
    return before;
  before.folds = std::make_shared<FoldCheck>(op);
  if (keepsCopies || mayCompareValues())
    before.functions.emplace(op);
  return before;
}

static Fault invalidOutput(const Finding &complaint) {
  Fault fault(complaint.location, FindingClass::kInvalidIR,
              "produced invalid IR");
  fault.finding.ruleId = complaint.ruleId;
  fault.finding.notes.push_back({complaint.location, complaint.message});
  return fault;
}

std::optional<Fault> PassChecker::verifyOutput(Operation *op,
                                               bool recursively) {
  // A recorder would take other threads' diagnostics too, so only a run that
  // has already failed gets one.
  if (succeeded(verify(op, recursively)))
    return std::nullopt;
  FindingRecorder recorder(op->getContext());
  (void)verify(op, recursively);
  for (const Finding &complaint : recorder.findings)
    if (complaint.isError())
      return invalidOutput(complaint);
  if (std::optional<Finding> rejected = findSilentlyRejected(op))
    return invalidOutput(*rejected);
  return Fault(op->getLoc(), FindingClass::kInvalidIR, "produced invalid IR");
}

void PassChecker::checkFolds(StringRef pass, Operation *op,
                             const Before &before, PassVerdict &after) const {
  FoldCheck::Result folds = before.folds->finish();
  if (folds.unchecked) {
    Finding &remark = after.warnings.emplace_back(*folds.unchecked);
    remark.severity = DiagnosticSeverity::Remark;
    remark.ruleClass = FindingClass::kNotChecked;
    remark.pass = pass;
    remark.message = "not checked: pass '" + remark.pass +
                     "' folds a constant of more than " +
                     std::to_string(eval::kMaxConstantCells) + " elements";
  }
  if (!folds.fault || folds.isCertain) {
    after.fault = folds.fault;
    return;
  }
  if (!before.functions) {
    after.needsCopies = true;
    return;
  }

  // The results show whether the pass has used the wrong constant.
  ValueOptions brief;
  brief.maxWork /= 10;
  brief.proves = false;
  ValueChecker checker(brief);
  ValueTally tally;
  if (before.functions->compare(op, pass, checker, tally)) {
    after.fault = folds.fault;
  } else if (!tally.notChecked.empty()) {
    Finding &warning = after.warnings.emplace_back(folds.fault->finding);
    warning.severity = DiagnosticSeverity::Warning;
    warning.pass = pass;
    warning.atFault = AtFault::Pass;
    warning.message = "pass '" + warning.pass + "' folded '" + warning.opName +
                      "' wrongly, and may have used the result";
    warning.note("not checked: " + tally.notChecked.begin()->first);
  }
}

PassVerdict PassChecker::checkOutput(StringRef pass, Operation *op,
                                     const Before &before,
                                     ValueHistory *history,
                                     function_ref<void()> afterVerifier) {
  PassVerdict after;
  after.changed =
      checks.depth != Depth::None && fingerprint(op) != before.fingerprint;
  if (!after.changed)
    return after;

  // First, because the verifier may crash on what is malformed.
  if (std::optional<Finding> malformed = findMalformed(op))
    after.fault = invalidOutput(*malformed);
  else
    after.fault = verifyOutput(op, /*recursively=*/true);
  if (after.fault)
    return after;
  if (checks.alsoPrints)
    op->print(llvm::nulls(), OpPrintingFlags().useLocalScope());

  if (afterVerifier)
    afterVerifier();

  if (before.folds)
    checkFolds(pass, op, before, after);
  if (after.fault || after.needsCopies)
    return after;
  for (Finding &finding : applyRulesTo(op)) {
    if (!finding.isError()) {
      after.warnings.push_back(std::move(finding));
    } else if (!after.fault) {
      after.fault = invalidOutput(finding);
      after.fault->finding.ruleClass = finding.ruleClass;
      after.fault->finding.message = "left IR that breaks a rule";
    }
  }
  if (after.fault)
    return after;
  if (before.isWarnedOf && !checks.options.values && mayCompareValues()) {
    // Samples are full of such values, and would make an error of the warning.
    ++after.tally.notChecked["the pass has a hazard on it; add values"];
  } else if (mayCompareValues()) {
    after.fault =
        before.functions->compare(op, pass, *values, after.tally, history);
    if (values->getOptions().progress)
      values->getOptions().progress("");
  } else if (checks.options.valueBudget != 0 && checks.depth == Depth::Full) {
    ++after.tally.notChecked[kOverBudget.str()];
  }
  return after;
}

} // namespace mlir::guard
