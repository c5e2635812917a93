// The rules, and then one trial of the passes that follow on the functions that
// hazards suspect. Only a fault makes it take more than one run.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "HazardTrial.h"

#include "../Check/Inspection.h"
#include "../Support/PassAccess.h"
#include "Run.h"
#include "TrialSubject.h"

#include "Guard/Robust/Supervise.h"
#include "Guard/Support/Text.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

namespace {

/// Set in the child, where a preverify pass that follows has nothing to do.
bool isInTrial = false;

bool isHazard(const Finding &finding) {
  return finding.ruleClass == nameOf(RuleClass::Hazard);
}

/// Copies of `passes` for a module, each nested if it needs to be.
OpPassManager nestInModule(OpPassManager &passes, MLIRContext *context) {
  OpPassManager manager(ModuleOp::getOperationName());
  auto module =
      *RegisteredOperationName::lookup(ModuleOp::getOperationName(), context);
  for (Pass &pass : passes.getPasses())
    (PassAccess::runsOn(pass, module) ? manager : manager.nestAny())
        .addPass(PassAccess::copy(pass));
  return manager;
}

/// Far more than any pass takes that is not stuck.
double estimateSeconds(Operation *root) {
  double seconds = 3;
  root->walk([&](Operation *op) {
    seconds += 2e-3;
    if (op->getNumOperands() == 0)
      for (NamedAttribute named : op->getAttrDictionary())
        if (auto dense = dyn_cast<DenseElementsAttr>(named.getValue()))
          seconds += 2e-6 * static_cast<double>(dense.getRawData().size());
  });
  return seconds;
}

class Trial {
public:
  Trial(Operation *root, const RuleSelection &selection, unsigned maxPerRule,
        Inspection &inspection)
      : root(root), context(root->getContext()), selection(selection),
        maxPerRule(maxPerRule), numbers(root), inspection(inspection) {}

  /// Tries the passes that `before` names. `all` stands for each pass that a
  /// suspect's hazard is known of, one at a time.
  void runNamed(ArrayRef<std::string> before) {
    llvm::SetVector<StringRef> choices;
    bool hasAll = llvm::is_contained(before, "all");
    for (const Suspect &suspect : inspection.suspects)
      for (StringRef call : suspect.hazard->rule->passes)
        if (hasAll && !suspect.isSilenced &&
            PassInfo::lookup(PassCall::parse(call).name))
          choices.insert(call);
    if (!hasAll)
      choices.insert("");

    for (StringRef choice : choices) {
      OpPassManager passes;
      for (StringRef call : before) {
        call = call == "all" ? choice : call.trim();
        if (!call.empty() &&
            failed(parsePassPipeline(call, passes, llvm::nulls())))
          warn("the hazards of '" + printable(call) +
               "' are not checked: this tool has no such pass or option");
      }
      run(passes, /*reportsOtherFaults=*/!hasAll);
    }
  }

  /// Wrong folds are reported in any case, since nothing else would see them.
  void run(OpPassManager &passes, bool reportsOtherFaults) {
    if (passes.empty())
      return;
    if (!mayFork(root)) {
      warn("hazards are not checked, since a pass on one of several threads "
           "cannot start a trial");
      return inspection.findings.back().note(
          "run it on the module, or add --mlir-disable-threading");
    }
    ChildRun child = runInChild(context, {}, [&] {
      return runRounds(nestInModule(passes, context), reportsOtherFaults);
    });
    if (!child.ending.returned())
      warn("hazards are not checked: their trial " + child.ending.description);
    for (Finding &finding : child.findings)
      report(std::move(finding));
  }

private:
  void warn(const Twine &message) {
    Finding &warning = inspection.findings.emplace_back(
        llvm::find_if_not(inspection.suspects, [](const Suspect &suspect) {
          return suspect.isSilenced;
        })->op);
    warning.severity = DiagnosticSeverity::Warning;
    warning.message = message.str();
  }

  /// In the child.
  std::vector<Finding> runRounds(const OpPassManager &passes,
                                 bool reportsOtherFaults) {
    constexpr unsigned kMaxRounds = 100;
    isInTrial = true;
    ModuleOp module = isolate();
    RobustOptions options;
    options.limits = {estimateSeconds(module), defaultMemoryLimit()};
    PassChecks checks(options, selection, PassChecks::Depth::Trial);

    std::vector<Finding> found;
    llvm::StringMap<unsigned> errors;
    for (unsigned round = 0; round < kMaxRounds && hasSuspects(module);
         ++round) {
      FindingRecorder recorder(context);
      (void)runSupervised(module, passes, checks);
      llvm::SetVector<Operation *> obstacles;
      for (Finding &finding : recorder.findings) {
        bool isSilenced =
            isHazard(finding) && finding.severity == DiagnosticSeverity::Remark;
        if (Operation *op = numbers.lookup(finding.location);
            op && (finding.isError() || isSilenced)) {
          // Past the limit, nothing more is to be learned of this hazard.
          bool isEnough =
              isHazard(finding) &&
              (isSilenced || ++errors[finding.ruleId] == maxPerRule);
          addObstacles(module, op, finding, isEnough, obstacles);
        }
        bool isOtherFault =
            round == 0 && (reportsOtherFaults || !finding.isError());
        if (!isSilenced && finding.atFault == AtFault::Pass &&
            (isHazard(finding) || isOtherFault ||
             finding.ruleClass == Fault::kWrongValue))
          found.push_back(std::move(finding));
      }
      if (obstacles.empty())
        break;
      setAside(module, obstacles.getArrayRef());
    }
    return found;
  }

  ModuleOp isolate() {
    SmallVector<Operation *> wanted;
    SmallVector<Operation *> broken;
    for (const Suspect &suspect : inspection.suspects)
      if (!suspect.isSilenced)
        wanted.push_back(suspect.op);
    if (anyError(inspection.findings))
      for (const Finding &finding :
           applyRules(root, selection, /*maxPerRule=*/0))
        if (finding.isError())
          broken.push_back(finding.op);
    numbers.apply();
    return isolateFunctions(root, wanted, broken);
  }

  bool hasSuspects(ModuleOp module) const {
    return llvm::any_of(inspection.suspects, [&](const Suspect &suspect) {
      return !suspect.isSilenced && module->isAncestor(suspect.op);
    });
  }

  /// `op`, and the ops that would stop the next round in the same way.
  void addObstacles(ModuleOp module, Operation *op, Finding &finding,
                    bool isEnough, llvm::SetVector<Operation *> &obstacles) {
    if (!module->isAncestor(op))
      return;
    obstacles.insert(op);
    llvm::DenseSet<Operation *> suspects;
    size_t before = obstacles.size();
    for (const Suspect &suspect : inspection.suspects) {
      suspects.insert(suspect.op);
      if (isEnough && suspect.hazard->rule->id == finding.ruleId &&
          suspect.isSilenced != finding.isError() &&
          module->isAncestor(suspect.op))
        obstacles.insert(suspect.op);
    }
    if (obstacles.size() > before)
      finding.note(llvm::formatv("{0} more suspects of this rule not tried; "
                                 "max-per-rule=0 tries all",
                                 obstacles.size() - before));
    // A pass refuses every op of a kind that it does not know.
    if (finding.ruleClass.empty() && op->getNumRegions() == 0)
      module.walk([&](Operation *other) {
        if (other->getName() == op->getName() && !suspects.contains(other))
          obstacles.insert(other);
      });
  }

  /// Moves a finding from the child's locations to the user's.
  void report(Finding finding) {
    for (Finding::Note &note : finding.notes)
      if (Operation *op =
              note.location ? numbers.lookup(*note.location) : nullptr)
        note.location = reportedLocationOf(op);
    Operation *op = numbers.lookup(finding.location);
    Finding place(op ? op : root);
    if (op && isHazard(finding) && place.opName != finding.opName)
      finding.notes.insert(
          finding.notes.begin(),
          {std::nullopt,
           "an earlier pass made that op from this '" + place.opName + "'"});
    finding.location = place.location;
    finding.nodeName = place.nodeName;
    finding.op = place.op;
    if (finding.ruleClass == Fault::kTimeout) {
      finding.severity = DiagnosticSeverity::Warning;
      finding.message =
          "hazards are not checked: in their trial, " + finding.message;
      finding.notes.clear();
    }

    // An op gets one error at most, whatever the passes that are tried.
    if (!reported.emplace(finding.op, finding.isError() ? "" : finding.ruleId)
             .second)
      return;
    auto &[count, last] = tallies[{finding.ruleId, finding.isError()}];
    if (maxPerRule == 0 || ++count <= maxPerRule) {
      last = inspection.findings.size();
      return inspection.findings.push_back(std::move(finding));
    }
    Finding &shown = inspection.findings[last];
    if (count > maxPerRule + 1)
      shown.notes.pop_back();
    shown.note(llvm::formatv(
        "{0} more of this rule not shown; max-per-rule=0 shows all",
        count - maxPerRule));
  }

  Operation *root;
  MLIRContext *context;
  const RuleSelection &selection;
  unsigned maxPerRule;
  OpNumbers numbers;
  Inspection &inspection;
  std::set<std::pair<Operation *, std::string>> reported;
  /// By rule and severity: how many, and the last that is shown.
  std::map<std::pair<std::string, bool>, std::pair<unsigned, size_t>> tallies;
};

} // namespace

std::vector<Finding> preverify(Operation *root, const RuleSelection &selection,
                               OpPassManager *following, unsigned maxPerRule) {
  if (isInTrial)
    return {};
  ArrayRef<std::string> before = selection.getOptions().before;
  bool isFollowed =
      following
          ? !following->empty()
          : llvm::any_of(before, [](StringRef call) { return !call.empty(); });
  Inspection inspection(root, selection,
                        isFollowed ? Inspection::Scope::Both
                                   : Inspection::Scope::Rules,
                        maxPerRule);
  if (llvm::all_of(inspection.suspects,
                   [](const Suspect &suspect) { return suspect.isSilenced; }))
    return std::move(inspection.findings);

  Trial trial(root, selection, maxPerRule, inspection);
  // A fault that no hazard explains is for the real run, if that is watched.
  if (following)
    trial.run(*following, /*reportsOtherFaults=*/!monitoredChecks);
  else
    trial.runNamed(before);
  return std::move(inspection.findings);
}

std::vector<Finding> checkRules(Operation *root, const RuleSelection &selection,
                                unsigned maxPerRule) {
  return preverify(root, selection, /*following=*/nullptr, maxPerRule);
}

} // namespace mlir::guard
