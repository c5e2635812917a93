// Watches a pipeline from inside the child process that runs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Monitor.h"

#include "Check/Inspection.h"
#include "CheckingPass.h"
#include "Compat/RewriteHooks.h"
#include "Robust/Confirm/Repair.h"
#include "Robust/Run/FoldCheck.h"
#include "Robust/Run/Run.h"
#include "Robust/Triage/Investigation.h"

namespace mlir::guard {

using Depth = PassChecks::Depth;

/// The pass that the pass manager wraps a nested pipeline in.
static bool isAdaptor(const Pass &pass) {
  return pass.getArgument().empty() &&
         pass.getName().contains("OpToOpPassAdaptor");
}

/// It changes nothing, and it would be tried again for each error of its own.
static bool isPreverify(const Pass &pass) {
  return isa<CheckingPass>(pass) && pass.getArgument() != "tosa-repair";
}

/// Takes the hazards that could not be tried out of `hazards`.
static std::vector<Finding> takeUnchecked(std::vector<Finding> &hazards) {
  auto isUnchecked = [](const Finding &hazard) {
    return hazard.ruleClass == FindingClass::kNotChecked;
  };
  std::vector<Finding> unchecked;
  llvm::copy_if(hazards, std::back_inserter(unchecked), isUnchecked);
  llvm::erase_if(hazards, isUnchecked);
  return unchecked;
}

/// Those that running the pass on `op` may not show.
std::vector<Finding> Monitor::findHazards(Pass &pass, Operation *op) {
  if (!checker.anySuspicion([&](const Rule &hazard, Symptom symptom) {
        return mayGoUnseen(hazard, symptom, nameOf(pass));
      }))
    return {};
  return findUnseenHazards(checks, pass, op, verdictsSoFar);
}

Recovery Monitor::investigateAfresh(Pass &pass, Operation *op, bool &mayWrite) {
  std::vector<Finding> hazards = findHazards(pass, op);
  takeUnchecked(hazards);
  return investigate(Probe(checks, op, pass, &checker), std::move(hazards),
                     mayWrite);
}

/// For a pass that can do without none of the rewrites that break. Gives a
/// remark for each repair.
std::vector<Finding> Monitor::repairFor(Pass &pass, Operation *op) {
  auto findUnrecovered = [&] {
    std::vector<Finding> findings = checker.checkInput(op);
    if (anyError(findings))
      return findings;
    bool mayWrite = false;
    Recovery recovery = investigateAfresh(pass, op, mayWrite);
    if (recovery.omissions && !recovery.omissions->isEmpty())
      recovery.findings.clear();
    return recovery.findings;
  };
  return repair(op, findUnrecovered, /*allowsUnsafe=*/false).made;
}

/// For an adaptor, the first pass that it holds.
static std::string firstPassOf(Pass &pass) {
  if (!isAdaptor(pass))
    return nameOf(pass).str();
  std::string text;
  llvm::raw_string_ostream os(text);
  pass.printAsTextualPipeline(os);
  StringRef path = StringRef(text).take_until(
      [](char c) { return StringRef("{,)").contains(c); });
  return path.substr(path.rfind('(') + 1).str();
}

Monitor::Monitor(MLIRContext *context, const PassChecks &checks,
                 Progress &progress, RetryPlan plan,
                 std::function<void(std::vector<Finding>)> conclude)
    : context(context), checks(checks),
      checker(checks, /*keepsCopies=*/!plan.isFirst), progress(progress),
      plan(std::move(plan)), conclude(std::move(conclude)),
      recorder(std::in_place, context),
      wantsOpNotes(context->shouldPrintOpOnDiagnostic()) {
  // Printing a broken op may crash, and printing a sound one shows its weights.
  if (checks.depth >= Depth::Trial || !this->plan.isFirst)
    context->printOpOnDiagnostic(false);
  if (checks.options.values || this->plan.needsOneThread ||
      !this->plan.probed.empty())
    context->disableMultithreading();
  progress.phase = Progress::Phase::Passes;
}

Monitor::~Monitor() {
  std::vector<Finding> findings = takeFindings();
  recorder.reset();
  llvm::for_each(findings, emit);
}

LogicalResult Monitor::finish() {
  std::vector<Finding> errors = history.finish(tally);
  if (!checks.options.values || !checks.options.values->requiresChecked)
    return success();
  llvm::for_each(errors, emit);
  return success(errors.empty());
}

std::vector<Finding> Monitor::takeFindings() {
  history.finish(tally);
  std::vector<Finding> findings = std::exchange(recorder->findings, {});
  if (std::optional<Location> place =
          std::exchange(summaryPlace, std::nullopt)) {
    tally.different = llvm::count_if(findings, [](const Finding &f) {
      return f.ruleClass == FindingClass::kWrongValue;
    });
    if (checks.options.values) {
      llvm::append_range(findings, std::exchange(tally.findings, {}));
      if (tally.different + tally.same > 0 || !anyError(findings))
        findings.push_back(tally.summarize(*place));
    } else if (!tally.notChecked.empty() && !anyError(findings)) {
      // Nobody has asked for them all to be checked.
      findings.emplace_back(tally.summarize(*place)).unchecked.clear();
    }
  }
  return findings;
}

void Monitor::end(std::vector<Finding> findings) {
  llvm::append_range(recorder->findings, findings);
  // What was a warning for some values has now happened.
  llvm::erase_if(recorder->findings, [&](const Finding &warning) {
    return !warning.isError() && !warning.ruleId.empty() &&
           llvm::any_of(findings, [&](const Finding &error) {
             return error.isError() && error.ruleId == warning.ruleId &&
                    error.location == warning.location;
           });
  });
  conclude(takeFindings());
  llvm_unreachable("conclude must not return");
}

void Monitor::askForInvestigation(const Fault &fault) {
  progress.fault = fault.finding.message;
  progress.faultClass = fault.finding.ruleClass;
  leaveChild(NeedsInvestigation);
}

void Monitor::warnOnce(ArrayRef<Finding> warnings) {
  for (const Finding &warning : warnings) {
    std::unique_lock lock(mutex);
    bool isNew =
        warned.emplace(warning.ruleId, warning.location.getAsOpaquePointer())
            .second;
    lock.unlock();
    if (isNew)
      emit(warning);
  }
}

void Monitor::start(Operation *input, StringRef firstPass) {
  root = input;
  if (checks.depth < Depth::Trial && plan.isFirst)
    return;
  if (checks.depth >= Depth::Trial && !FoldCheck::prepare(context)) {
    Finding warning(UnknownLoc::get(context));
    warning.severity = DiagnosticSeverity::Warning;
    warning.atFault = AtFault::Pass;
    warning.message = "folds are not checked, blamed or left out: the system "
                      "does not let Guard hook them (mprotect failed)";
    emit(warning);
  }

  if (checker.planValues(root) && isInPipeline) {
    // No other thread is at work yet, though the pass manager has said so.
    context->exitMultiThreadedExecution();
    context->disableMultithreading();
    context->enterMultiThreadedExecution();
  }
  // Without a column, so that no source line is shown.
  if (auto place = root->getLoc()->findInstanceOf<FileLineColLoc>();
      checks.options.values || checks.options.valueBudget != 0)
    summaryPlace = place ? Location(FileLineColLoc::get(place.getFilename(),
                                                        place.getLine(), 0))
                         : UnknownLoc::get(context);
  std::vector<Finding> findings = checker.checkInput(root);
  if (!anyError(findings))
    return warnOnce(findings);
  for (Finding &finding : findings)
    if (finding.isError() && finding.ruleId.empty())
      finding.note("the input is at fault" +
                   (firstPass.empty() ? ""
                                      : ": this was found before pass '" +
                                            firstPass.str() + "' ran"));
  end(std::move(findings));
}

static bool isRunOf(const PassRun &run, Pass &pass, Operation *op) {
  return run.pass == nameOf(pass) && run.anchor == describeAnchor(op);
}

bool Monitor::isProbed(Pass &pass, Operation *op) const {
  // A pass that broke on one function may break on the next, and finding that
  // out now is cheaper than another attempt.
  return llvm::any_of(plan.probed, [&](const PassRun &run) {
    return checks.options.recover ? run.pass == nameOf(pass)
                                  : isRunOf(run, pass, op);
  });
}

void Monitor::prepare(Pass &pass, Operation *op, std::vector<Finding> hazards) {
  bool probes = isProbed(pass, op);
  Recovery recovery{Omissions(), std::move(hazards)};
  if (llvm::any_of(plan.skipped, [&](const PassRun &run) {
        return isRunOf(run, pass, op);
      })) {
    if (isNeeded(Probe(checks, op, pass), {}))
      leaveChild(NeedsInvestigation);
    recovery.omissions->wholePass = true;
    recovery.findings.clear();
  } else if (probes) {
    Probe probe(checks, op, pass, &checker);
    if (plan.hang)
      probe.knownHang.emplace(op->getLoc(), *plan.hang);
    recovery =
        investigate(probe, std::move(recovery.findings), mayWriteReproducer);
    isConfirmed |= !recovery.findings.empty();
    if (checks.options.recover && !recovery.findings.empty() &&
        (!recovery.omissions || recovery.omissions->isEmpty())) {
      if (std::vector<Finding> made = repairFor(pass, op); !made.empty()) {
        llvm::for_each(made, emit);
        recovery = investigateAfresh(pass, op, mayWriteReproducer);
      }
    }
  } else if (anyError(recovery.findings) ||
             (checks.options.recover && !recovery.findings.empty())) {
    leaveChild(NeedsInvestigation);
  }

  if (!recovery.omissions)
    end(std::move(recovery.findings));
  if (probes && checks.options.recover)
    llvm::for_each(recovery.findings, emit);
  else
    warnOnce(recovery.findings);

  auto omissions = std::make_shared<Omissions>(std::move(*recovery.omissions));
  if (omissions->isEmpty())
    return;
  hasOmissions = true;
  installRewriteHooks(context,
                      {[omissions](Operation *target, StringRef pattern,
                                   function_ref<void()> apply) {
                         if (!omissions->covers(target, pattern))
                           apply();
                       },
                       [omissions] { return omissions->wholePass; }});
}

void Monitor::runBeforePass(Pass *pass, Operation *op) {
  restartClock();
  progress.phase = Progress::Phase::Passes;
  if (!root)
    isInPipeline = true;
  if (auto *own = dyn_cast<CheckingPass>(pass))
    own->runUnder(checks);
  // The input is what a repair that comes first has made of it. A preverify
  // pass reports more than the rules, whose errors would keep it from running.
  if (!root && isa<CheckingPass>(pass) &&
      (!isPreverify(*pass) || checks.depth == Depth::Full))
    return;
  if (!root)
    start(op, checks.depth == Depth::Full ? firstPassOf(*pass) : "");
  if (isAdaptor(*pass))
    return;

  auto *slot = llvm::find_if(progress.slots, [](Progress::Slot &candidate) {
    return !candidate.isTaken.exchange(true);
  });
  if (slot == progress.slots.end())
    --slot;
  slot->pass = nameOf(*pass);
  slot->anchor = describeAnchor(op);
  Running run{slot, {}};
  if (!isPreverify(*pass)) {
    std::vector<Finding> hazards = findHazards(*pass, op);
    run.uncheckedHazards = takeUnchecked(hazards);
    bool isWarnedOf = !hazards.empty();
    prepare(*pass, op, std::move(hazards));
    run.before = checker.remember(op);
    run.before.isWarnedOf = isWarnedOf;
  }
  restartClock();
  std::scoped_lock lock(mutex);
  running[{pass, op}] = std::move(run);
}

/// The nested passes were checked, but not how their ops fit together.
void Monitor::checkAdaptor(Operation *op) {
  std::optional<Fault> fault =
      checks.depth == Depth::None
          ? std::nullopt
          : PassChecker::verifyOutput(op, /*recursively=*/false);
  if (!fault)
    return;
  Finding &finding = fault->finding;
  finding.pass = lastChangingPass;
  finding.atFault = AtFault::Pass;
  finding.message = "pass '" + finding.pass + "' " + finding.message;
  recorder->findings.clear();
  end({finding});
}

void Monitor::runAfterPass(Pass *pass, Operation *op) {
  restartClock();
  if (hasOmissions && std::exchange(hasOmissions, false))
    installRewriteHooks(context, {});

  // What these have said of an op need not be said again.
  if (!op->getParentOp() && (!root || isPreverify(*pass)))
    for (const Finding &said : recorder->findings)
      warned.emplace(said.ruleId, said.location.getAsOpaquePointer());

  if (!root) {
    start(op, "");
  } else if (isAdaptor(*pass)) {
    checkAdaptor(op);
  } else {
    std::unique_lock lock(mutex);
    auto found = running.find({pass, op});
    Running run = std::move(found->second);
    running.erase(found);
    lock.unlock();

    PassVerdict after =
        isPreverify(*pass)
            ? PassVerdict()
            : checker.checkOutput(nameOf(*pass), op, run.before, &history);
    if (after.needsCopies)
      leaveChild(NeedsInvestigation);
    // A fault that spans several passes names them itself, and no probe of the
    // last would say more.
    if (after.fault && after.fault->finding.pass.empty())
      askForInvestigation(*after.fault);
    if (after.changed && anyError(run.uncheckedHazards))
      end(std::move(run.uncheckedHazards));
    if (after.changed)
      warnOnce(run.uncheckedHazards);
    warnOnce(after.warnings);
    run.slot->isTaken = false;
    if (after.fault)
      end({after.fault->finding});
    lock.lock();
    tally.add(after.tally);
    if (after.changed)
      lastChangingPass = nameOf(*pass);
  }
  restartClock();
  if (op != root)
    return;
  progress.phase = Progress::Phase::Printing;
  if (checks.depth == Depth::Trial &&
      Inspection(root, checks.rules, Inspection::Scope::Both).suspects.empty())
    end({});
}

void Monitor::runAfterPassFailed(Pass *pass, Operation *op) {
  std::scoped_lock lock(mutex);
  if (failedPass.empty())
    failedPass = nameOf(*pass);
  running.erase({pass, op});
  if (!isProbed(*pass, op) &&
      checker.anySuspicion([&](const Rule &hazard, Symptom) {
        return hazard.wasSeenIn(nameOf(*pass));
      }))
    leaveChild(NeedsInvestigation);
  // With threads, a nested pass's diagnostics arrive only now.
  if (op != root)
    return;
  if (PassVerdict verdict = classifyFailure(op, recorder->findings);
      verdict.fault)
    askForInvestigation(*verdict.fault);

  Finding &error =
      *llvm::find_if(recorder->findings, std::mem_fn(&Finding::isError));
  if (error.pass.empty() && error.ruleId.empty() &&
      error.ruleClass != FindingClass::kNotChecked &&
      checks.depth >= Depth::Trial) {
    error.pass = failedPass;
    if (wantsOpNotes)
      error.note("reported by pass '" + failedPass + "'");
  }
}

} // namespace mlir::guard
