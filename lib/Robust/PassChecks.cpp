// What robust mode checks before and after a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Robust/PassChecks.h"

#include "Fingerprint.h"
#include "Malformed.h"

#include "Guard/Check/Checker.h"
#include "Guard/Robust/ParseFault.h"
#include "Guard/Rules/Rules.h"

#include "mlir/IR/Verifier.h"

namespace mlir::guard {

static SelectionOptions selectionOf(const RobustOptions &options,
                                    std::vector<std::string> before) {
  return {options.enable, options.disable, std::move(before),
          /*includeTosa=*/true, options.warningsAreErrors};
}

llvm::Expected<std::shared_ptr<PassChecks>>
PassChecks::create(RobustOptions options) {
  llvm::Expected<RuleSelection> rules =
      RuleSelection::create(builtinRules(), selectionOf(options, {}));
  if (!rules)
    return rules.takeError();
  if (options.values)
    if (llvm::Error error = checkInputFiles(options.values->inputFiles))
      return error;
  return std::shared_ptr<PassChecks>(
      new PassChecks(std::move(options), std::move(*rules)));
}

PassChecks::PassChecks(RobustOptions given, RuleSelection rules)
    : options(std::move(given)), rules(std::move(rules)) {
  if (options.values)
    values.emplace(*options.values);
}

void PassChecks::useSeededInputs() {
  if (!values || options.values->inputFiles.empty())
    return;
  ValueOptions seeded = *options.values;
  seeded.inputFiles.clear();
  values.emplace(std::move(seeded));
}

std::vector<Finding> PassChecks::checkInput(Operation *root) const {
  std::vector<Finding> findings = checkRules(root, rules);
  if (anyError(findings))
    return findings;
  std::optional<Finding> flaw = findMalformed(root);
  if (flaw)
    flaw->ruleClass = Fault::kInvalidIR;
  else if (alsoPrints)
    flaw = findUnprintable(root, options.limits);
  if (flaw) {
    flaw->atFault = AtFault::Input;
    findings.push_back(std::move(*flaw));
  }
  return findings;
}

std::vector<Finding> PassChecks::findHazards(Pass &pass, Operation *op) {
  if (!builtinRules().hasHazardOf(pass.getArgument()))
    return {};
  std::string call;
  llvm::raw_string_ostream os(call);
  pass.printAsTextualPipeline(os);
  const RuleSelection *selection = nullptr;
  {
    std::scoped_lock lock(mutex);
    std::unique_ptr<RuleSelection> &entry = hazardsByPass[call];
    if (!entry)
      entry = std::make_unique<RuleSelection>(llvm::cantFail(
          RuleSelection::create(builtinRules(), selectionOf(options, {call}))));
    selection = entry.get();
  }
  if (!selection->hasHazards())
    return {};
  // Recovery must hear of every op.
  std::vector<Finding> findings =
      checkRules(op, *selection, options.recover ? 0 : kDefaultMaxPerRule);
  llvm::erase_if(findings, [](const Finding &finding) {
    return finding.ruleClass != nameOf(RuleClass::Hazard);
  });
  return findings;
}

PassChecks::Before PassChecks::remember(Operation *op) const {
  return {fingerprint(op),
          values ? FunctionSnapshots(op) : FunctionSnapshots()};
}

static Fault invalidOutput(const Finding &complaint) {
  Fault fault(complaint.location, Fault::kInvalidIR, "produced invalid IR");
  fault.finding.ruleId = complaint.ruleId;
  fault.finding.notes.push_back({complaint.location, complaint.message});
  return fault;
}

std::optional<Fault> PassChecks::verifyOutput(Operation *op, bool recursively) {
  // A recorder would take other threads' diagnostics too, so only a run that
  // has already failed gets one.
  if (succeeded(verify(op, recursively)))
    return std::nullopt;
  FindingRecorder recorder(op->getContext());
  (void)verify(op, recursively);
  for (const Finding &complaint : recorder.findings)
    if (complaint.isError())
      return invalidOutput(complaint);
  return Fault(op->getLoc(), Fault::kInvalidIR, "produced invalid IR");
}

PassChecks::After PassChecks::checkOutput(StringRef pass, Operation *op,
                                          const Before &before) {
  After after;
  after.changed = fingerprint(op) != before.fingerprint;
  if (!after.changed)
    return after;
  // First, because the verifier may crash on what is malformed.
  if (std::optional<Finding> malformed = findMalformed(op))
    after.fault = invalidOutput(*malformed);
  else
    after.fault = verifyOutput(op, /*recursively=*/true);
  if (after.fault)
    return after;
  if (alsoPrints)
    op->print(llvm::nulls(), OpPrintingFlags().useLocalScope());

  for (Finding &finding : checkRules(op, rules)) {
    if (!finding.isError()) {
      after.warnings.push_back(std::move(finding));
    } else if (!after.fault) {
      after.fault = invalidOutput(finding);
      after.fault->finding.ruleClass = finding.ruleClass;
      after.fault->finding.message = "left IR that breaks a rule";
    }
  }
  if (values && !after.fault) {
    after.fault = before.functions.compare(op, pass, *values, after.tally);
    if (options.values->progress)
      options.values->progress("");
  }
  return after;
}

} // namespace mlir::guard
