// The rules, and then one trial of the passes that follow on the functions that
// hazards suspect. Only a fault makes it take more than one run.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "HazardTrial.h"

#include "Check/Inspection.h"
#include "Robust/Run/Run.h"
#include "Robust/Supervisor.h"
#include "Support/PassAccess.h"
#include "Support/Pipeline.h"
#include "Support/Text.h"
#include "TrialSubject.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

namespace {

bool isHazard(const Finding &finding) {
  return finding.ruleClass == nameOf(RuleClass::Hazard);
}

/// Copies of `passes` for a module. One that does not run on it runs on the ops
/// inside, down to `depth`.
OpPassManager nestInModule(OpPassManager &passes, MLIRContext *context,
                           unsigned depth) {
  OpPassManager manager(ModuleOp::getOperationName());
  auto module =
      *RegisteredOperationName::lookup(ModuleOp::getOperationName(), context);
  for (Pass &pass : passes.getPasses()) {
    if (PassAccess::runsOn(pass, module)) {
      manager.addPass(PassAccess::copy(pass));
      continue;
    }
    for (unsigned level = 1; level <= depth; ++level) {
      OpPassManager *nested = &manager;
      for (unsigned i = 0; i < level; ++i)
        nested = &nested->nestAny();
      nested->addPass(PassAccess::copy(pass));
    }
  }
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
  Trial(Operation *root, const RuleSelection &selection,
        const TrialOptions &options, Inspection &inspection)
      : root(root), context(root->getContext()), selection(selection),
        options(options), numbers(root), inspection(inspection) {}

  /// Tries the passes that `before` names. `all` stands for each pass that a
  /// suspect's hazard is known of, one at a time.
  void runNamed(ArrayRef<std::string> before) {
    llvm::SetVector<StringRef> choices;
    bool hasAll = llvm::is_contained(before, "all");
    for (const Suspect &suspect : inspection.suspects)
      for (StringRef call : suspect.hazard->passes)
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
      run(passes, /*reportsOtherFaults=*/!hasAll, choice);
    }
  }

  /// Counts the suspects on which no trial has come to an end.
  void reportUntried() {
    untried.remove_if([&](Operation *op) { return reported.count({op, ""}); });
    if (untried.empty())
      return;
    bool hasErrors = anyError(inspection.findings);
    warn(llvm::formatv("hazards are not checked on {0} op{1}, of which this is "
                       "the first: the trial of the passes did not get there",
                       untried.size(), untried.size() == 1 ? "" : "s"),
         untried.front());
    if (!hasErrors)
      return;
    // One mistake gives one finding.
    inspection.findings.back().severity = DiagnosticSeverity::Remark;
    inspection.findings.back().note("mend the errors, and check again");
  }

  /// Wrong folds are reported in any case, since nothing else would see them.
  /// With `onlyFor`, the trial is for the hazards of that pass.
  void run(OpPassManager &passes, bool reportsOtherFaults,
           StringRef onlyFor = "") {
    if (passes.empty())
      return;
    if (options.isMonitored)
      requireOneThread(root);
    if (!mayFork(root)) {
      warn("hazards are not checked, since a pass on one of several threads "
           "cannot start a trial");
      return inspection.findings.back().note(
          "run it on the module, or add --mlir-disable-threading");
    }
    size_t count = inspection.suspects.size();
    std::shared_ptr<void> memory = allocateShared(count);
    isTried = {static_cast<bool *>(memory.get()), count};
    ChildRun child = runInChild(
        context, {}, [&] { return tryInChild(passes, reportsOtherFaults); });
    if (!child.ending.returned())
      return warn("hazards are not checked: their trial " +
                  child.ending.description);
    for (Finding &finding : child.findings)
      report(std::move(finding));
    for (auto [suspect, tried] : llvm::zip(inspection.suspects, isTried))
      if (!tried && !suspect.isSilenced &&
          (onlyFor.empty() ||
           llvm::is_contained(suspect.hazard->passes, onlyFor)))
        untried.insert(suspect.op);
  }

private:
  /// What the rounds of one child share.
  struct Rounds {
    ModuleOp module;
    OpPassManager passes;
    PassChecks checks;
    /// False once an op has been set aside, which may be what a pass breaks on.
    bool reportsOtherFaults;
    std::vector<Finding> found = {};
    llvm::StringMap<unsigned> errors = {};
  };

  void warn(const Twine &message, Operation *op = nullptr) {
    Finding &warning = inspection.findings.emplace_back(
        op ? op
           : llvm::find_if_not(inspection.suspects, [](const Suspect &suspect) {
               return suspect.isSilenced;
             })->op);
    makeUnchecked(warning, message);
  }

  void makeUnchecked(Finding &finding, const Twine &message) const {
    finding.severity = selection.makesWarningsErrors()
                           ? DiagnosticSeverity::Error
                           : DiagnosticSeverity::Warning;
    finding.ruleClass = FindingClass::kNotChecked;
    finding.message = message.str();
  }

  std::vector<Finding> tryInChild(OpPassManager &passes,
                                  bool reportsOtherFaults) {
    SmallVector<Operation *> wanted, broken;
    for (const Suspect &suspect : inspection.suspects)
      if (!suspect.isSilenced)
        wanted.push_back(suspect.op);
    if (anyError(inspection.findings))
      for (const Finding &finding :
           applyRules(root, selection, /*maxPerRule=*/0))
        if (finding.isError())
          broken.push_back(finding.op);
    numbers.apply();
    ModuleOp module = isolateFunctions(root, wanted);
    llvm::erase_if(broken,
                   [&](Operation *op) { return !module->isAncestor(op); });
    // They have their errors.
    markTried({broken.begin(), broken.end()});
    if (!broken.empty())
      setAside(module, broken);

    RobustOptions robust;
    auto [seconds, megabytes] = options.limits;
    robust.limits = {seconds > 0 ? seconds : estimateSeconds(module),
                     megabytes > 0 ? megabytes : defaultMemoryLimit()};
    Rounds rounds{module,
                  nestInModule(passes, context, findDepth(module)),
                  {robust, selection, PassChecks::Depth::Trial},
                  reportsOtherFaults && broken.empty()};
    runRounds(rounds);
    return std::move(rounds.found);
  }

  /// How far down a pass must be nested to reach each suspect.
  unsigned findDepth(ModuleOp module) const {
    unsigned most = 1;
    for (const Suspect &suspect : inspection.suspects) {
      unsigned depth = 0;
      Operation *op = suspect.op;
      for (; op && op != module; op = op->getParentOp())
        depth += op->hasTrait<OpTrait::IsIsolatedFromAbove>();
      most = std::max(most, op ? depth : 0);
    }
    return most;
  }

  /// Each round takes out an op at least. So that many faults do not cost as
  /// many runs on everything, the functions are then tried half by half.
  void runRounds(Rounds &rounds) {
    ModuleOp module = rounds.module;
    while (!findSuspects(module).empty() && runRound(rounds)) {
      std::vector<Operation *> later = splitOffFunctions(module);
      if (later.empty())
        continue;
      runRounds(rounds);
      for (Operation *function :
           llvm::make_early_inc_range(module.getOps<FunctionOpInterface>()))
        function->remove();
      for (Operation *function : later)
        module.push_back(function);
    }
  }

  /// Returns whether ops were set aside, so that another round gets further.
  bool runRound(Rounds &rounds) {
    ModuleOp module = rounds.module;
    FindingRecorder recorder(context);
    (void)runSupervised(module, rounds.passes, rounds.checks);
    bool hasEnded = true;
    llvm::SetVector<Operation *> obstacles;
    for (Finding &finding : recorder.findings) {
      bool isSilenced =
          isHazard(finding) && finding.severity == DiagnosticSeverity::Remark;
      bool isFatal = finding.isError() || isSilenced;
      hasEnded &= !isFatal;
      Operation *op = numbers.lookup(finding.location);
      if (op && isFatal && module->isAncestor(op)) {
        // Past the limit, nothing more is to be learned of this hazard.
        bool isEnough = isHazard(finding) &&
                        (isSilenced ||
                         ++rounds.errors[finding.ruleId] == options.maxPerRule);
        addObstacles(module, op, finding, isEnough, obstacles);
      }
      bool isUnchecked = finding.ruleClass == FindingClass::kTimeout ||
                         (finding.ruleClass == FindingClass::kNotChecked &&
                          findSuspects(module).contains(op));
      if (isUnchecked || (!isSilenced && finding.atFault == AtFault::Pass &&
                          (isHazard(finding) || !finding.isError() ||
                           rounds.reportsOtherFaults ||
                           finding.ruleClass == FindingClass::kWrongValue)))
        rounds.found.push_back(std::move(finding));
    }
    markTried(hasEnded ? findSuspects(module)
                       : llvm::DenseSet<Operation *>(obstacles.begin(),
                                                     obstacles.end()));
    if (obstacles.empty())
      return false;
    rounds.reportsOtherFaults = false;
    setAside(module, obstacles.getArrayRef());
    return true;
  }

  llvm::DenseSet<Operation *> findSuspects(ModuleOp module) const {
    llvm::DenseSet<Operation *> ops;
    for (const Suspect &suspect : inspection.suspects)
      if (!suspect.isSilenced && module->isAncestor(suspect.op))
        ops.insert(suspect.op);
    return ops;
  }

  void markTried(const llvm::DenseSet<Operation *> &ops) {
    for (auto [suspect, tried] : llvm::zip(inspection.suspects, isTried))
      tried |= ops.contains(suspect.op);
  }

  /// `op`, and the ops that would stop the next round in the same way.
  void addObstacles(ModuleOp module, Operation *op, Finding &finding,
                    bool isEnough, llvm::SetVector<Operation *> &obstacles) {
    obstacles.insert(op);
    size_t before = obstacles.size();
    for (const Suspect &suspect : inspection.suspects)
      if (isEnough && suspect.hazard->id == finding.ruleId &&
          suspect.isSilenced != finding.isError() &&
          module->isAncestor(suspect.op))
        obstacles.insert(suspect.op);
    if (obstacles.size() > before)
      finding.note(llvm::formatv("{0} more suspects of this rule not tried; "
                                 "max-per-rule=0 tries all",
                                 obstacles.size() - before));
    // A pass refuses every op of a kind that it does not know.
    if (!finding.ruleClass.empty() || op->getNumRegions() != 0)
      return;
    llvm::DenseSet<Operation *> suspects;
    for (const Suspect &suspect : inspection.suspects)
      suspects.insert(suspect.op);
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
    if (finding.ruleClass == FindingClass::kTimeout) {
      makeUnchecked(finding, "hazards are not checked: in their trial, " +
                                 finding.message);
      finding.notes.clear();
    }

    // An op gets one error at most, whatever the passes that are tried.
    if (!reported
             .emplace(finding.op, finding.isError()
                                      ? ""
                                      : finding.ruleClass + finding.ruleId)
             .second)
      return;
    auto &[count, last] = tallies[{finding.ruleId, finding.isError()}];
    if (options.maxPerRule == 0 || ++count <= options.maxPerRule) {
      last = inspection.findings.size();
      return inspection.findings.push_back(std::move(finding));
    }
    Finding &shown = inspection.findings[last];
    if (count > options.maxPerRule + 1)
      shown.notes.pop_back();
    shown.note(llvm::formatv(
        "{0} more of this rule not shown; max-per-rule=0 shows all",
        count - options.maxPerRule));
  }

  Operation *root;
  MLIRContext *context;
  const RuleSelection &selection;
  const TrialOptions &options;
  OpNumbers numbers;
  Inspection &inspection;
  /// For each suspect, in memory that the child of the current run shares.
  MutableArrayRef<bool> isTried;
  llvm::SetVector<Operation *> untried;
  std::set<std::pair<Operation *, std::string>> reported;
  /// By rule and severity: how many, and the last that is shown.
  std::map<std::pair<std::string, bool>, std::pair<unsigned, size_t>> tallies;
};

} // namespace

std::vector<Finding> preverify(Operation *root, const RuleSelection &selection,
                               const TrialOptions &options) {
  OpPassManager *following = options.following;
  ArrayRef<std::string> before = selection.getOptions().before;
  bool isFollowed =
      following
          ? !following->empty()
          : llvm::any_of(before, [](StringRef call) { return !call.empty(); });
  Inspection inspection(root, selection,
                        isFollowed ? Inspection::Scope::Both
                                   : Inspection::Scope::Rules,
                        options.maxPerRule);
  if (llvm::all_of(inspection.suspects,
                   [](const Suspect &suspect) { return suspect.isSilenced; }))
    return std::move(inspection.findings);

  Trial trial(root, selection, options, inspection);
  // A fault that no hazard explains is for the real run, if that is watched.
  if (following)
    trial.run(*following, /*reportsOtherFaults=*/!options.isMonitored);
  else
    trial.runNamed(before);
  trial.reportUntried();
  return std::move(inspection.findings);
}

} // namespace mlir::guard
