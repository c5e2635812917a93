// tosa-preverify, tensor-preverify and tosa-repair.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Preverify.h"

#include "DisabledRules.h"
#include "Guard/Guard.h"
#include "Guard/Rules/Rules.h"
#include "Lowering/Pipelines.h"
#include "PassDetail.h"
#include "PassOptions.h"
#include "Robust/Attempt.h"
#include "Robust/CheckingPass.h"
#include "Robust/Confirm/HazardTrial.h"
#include "Robust/Confirm/Repair.h"
#include "Support/PassAccess.h"
#include "Support/Pipeline.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

#define GEN_PASS_DEF_TENSORPREVERIFY
#define GEN_PASS_DEF_TOSAPREVERIFY
#define GEN_PASS_DEF_TOSAREPAIR
#include "Passes/Passes.h.inc"

namespace {

/// What these passes have in common.
struct Preverify {
  virtual ~Preverify() = default;
  /// Tells it the passes that follow, and their names. `before=` overrides it.
  virtual void connect(const OpPassManager &passes,
                       ArrayRef<std::string> calls) = 0;
  virtual PreverifyOptions getOptions() const = 0;
};

/// MLIR offers no way into nested pass managers, but it asks every pass for its
/// dialects, in order. While this is set, ours answer by adding themselves.
thread_local SmallVectorImpl<Preverify *> *collected = nullptr;

template <typename Base, bool IncludeTosa>
class PreverifyPass : public Base, public Preverify {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    offerRuleOptions(this->enable, this->disable);
    if (collected)
      collected->push_back(const_cast<PreverifyPass *>(this));
  }

  void connect(const OpPassManager &passes,
               ArrayRef<std::string> calls) override {
    if (hasBefore())
      return;
    this->before = calls;
    following = std::make_shared<OpPassManager>(passes);
  }

  PreverifyOptions getOptions() const override {
    SelectionOptions options{{this->enable.begin(), this->enable.end()},
                             {this->disable.begin(), this->disable.end()},
                             {this->before.begin(), this->before.end()},
                             IncludeTosa,
                             this->warningsAsErrors};
    if (!hasBefore()) {
      if (IncludeTosa)
        options.before.emplace_back("tosa-optional-decompositions");
      options.before.emplace_back("canonicalize");
    }
    PreverifyOptions result{options, std::nullopt};
    if (isGiven(this->timeout))
      result.timeout = this->timeout;
    if (this->memory >= 0)
      result.megabytes = this->memory;
    return result;
  }

  LogicalResult initialize(MLIRContext *context) override {
    llvm::Expected<Limits> limits = readLimits(this->timeout, this->memory);
    llvm::Expected<RuleSelection> created =
        limits ? RuleSelection::create(builtinRules(), getOptions().selection)
               : limits.takeError();
    if (!created)
      return emitError(UnknownLoc::get(context))
             << this->getArgument() << ": "
             << llvm::toString(created.takeError());
    selection = std::make_shared<RuleSelection>(std::move(*created));
    return success();
  }

  void runOnOperation() override {
    if (!isInTrial())
      report(check(this->maxPerRule));
    this->markAllAnalysesPreserved();
  }

protected:
  std::vector<Finding> check(unsigned limit) {
    return preverify(this->getOperation(), *selection,
                     {following.get(), limit, this->monitor != nullptr});
  }
  /// In the trial that an earlier one makes, it has nothing to add.
  bool isInTrial() const {
    return this->monitor && this->monitor->depth == PassChecks::Depth::Trial;
  }
  void report(ArrayRef<Finding> findings) {
    llvm::for_each(findings, emit);
    if (anyError(findings))
      this->signalPassFailure();
  }
  bool isConnected() const { return following != nullptr; }

private:
  bool hasBefore() const {
    return !this->before.empty() || this->before.hasValue();
  }

  /// Shared with the copies that the pass manager makes for its threads.
  std::shared_ptr<const RuleSelection> selection;
  /// Null unless it has been connected.
  std::shared_ptr<OpPassManager> following;
};

struct TosaPreverify
    : PreverifyPass<impl::TosaPreverifyBase<TosaPreverify>, true> {
  using PreverifyPass::PreverifyPass;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (isInTrial())
      return;
    std::vector<Finding> findings = check(maxPerRule);
    if (usualLowering)
      warnOfUsualLowering(findings);
    report(findings);
  }

private:
  /// Warnings, since the user may well lower the model in another way.
  void warnOfUsualLowering(std::vector<Finding> &findings) {
    SelectionOptions options = getOptions().selection;
    options.before.assign(std::begin(lowering::kUsual),
                          std::end(lowering::kUsual));
    // Only these hazards are worth a second trial.
    for (const Rule &rule : builtinRules().getRules())
      if (rule.ruleClass == RuleClass::Hazard &&
          llvm::none_of(rule.passes, [](StringRef pass) {
            return pass.starts_with("tosa-to-");
          }))
        options.disable.push_back(rule.id.str());
    RuleSelection rules =
        llvm::cantFail(RuleSelection::create(builtinRules(), options));
    llvm::DenseSet<Operation *> known;
    for (const Finding &finding : findings)
      known.insert(finding.op);
    for (Finding &finding :
         preverify(getOperation(), rules,
                   {nullptr, maxPerRule, monitor != nullptr})) {
      if ((finding.ruleClass != nameOf(RuleClass::Hazard) &&
           finding.ruleClass != FindingClass::kNotChecked) ||
          known.contains(finding.op))
        continue;
      if (!warningsAsErrors)
        finding.severity = DiagnosticSeverity::Warning;
      findings.push_back(std::move(finding));
    }
  }
};

/// Keeps what stands between the IR and a right result, as errors.
std::vector<Finding> keepObstacles(std::vector<Finding> findings) {
  for (Finding &finding : findings)
    if (finding.severity == DiagnosticSeverity::Warning &&
        (finding.ruleId.empty() ||
         builtinRules().lookup(finding.ruleId)->ruleClass == RuleClass::Hazard))
      finding.severity = DiagnosticSeverity::Error;
  llvm::erase_if(findings, std::not_fn(std::mem_fn(&Finding::isError)));
  return findings;
}

struct TensorPreverify
    : PreverifyPass<impl::TensorPreverifyBase<TensorPreverify>, false> {
  using PreverifyPass::PreverifyPass;
};

struct TosaRepair : PreverifyPass<impl::TosaRepairBase<TosaRepair>, true> {
  using PreverifyPass::PreverifyPass;

  void runOnOperation() override {
    // What follows counts on a required repair, in a trial too.
    if (isInTrial() && !required)
      return;
    if (monitor)
      requireOneThread(getOperation());
    auto find = [&](unsigned limit) {
      return required ? keepObstacles(check(limit)) : check(limit);
    };
    Repairs repairs = repair(getOperation(), [&] { return find(0); }, unsafe);
    report(repairs.made);
    if (repairs.left.size() > maxPerRule && maxPerRule != 0)
      repairs.left = find(maxPerRule);
    // Recovery meets these again, and may leave the rewrite out.
    if (isConnected() && monitor && monitor->options.recover)
      llvm::erase_if(repairs.left, [](const Finding &finding) {
        return finding.atFault == AtFault::Pass;
      });
    for (Finding &finding : repairs.left)
      if (const Rule *rule = builtinRules().lookup(finding.ruleId))
        for (const Repair &guess : rule->repairs)
          if (!guess.keepsMeaning && !unsafe)
            finding.note("--tosa-repair=unsafe would try this: " +
                         guess.description);
    report(repairs.left);
  }
};

/// `pass` itself, or those nested in it.
SmallVector<Preverify *> findPreverify(Pass &pass) {
  SmallVector<Preverify *> found;
  DialectRegistry unused;
  collected = &found;
  pass.getDependentDialects(unused);
  collected = nullptr;
  return found;
}

OpPassManager copyOf(ArrayRef<Pass *> passes) {
  OpPassManager manager;
  for (Pass *pass : passes)
    manager.addPass(PassAccess::copy(*pass));
  return manager;
}

std::vector<PassCall> callsOf(ArrayRef<Pass *> passes) {
  OpPassManager manager = copyOf(passes);
  return flatten(
      manager, [](StringRef pass) { return builtinRules().hasHazardOf(pass); });
}

/// `nested` are the passes after it in the nested pipeline that it is part of.
void connect(Preverify &preverify, ArrayRef<PassCall> nested,
             ArrayRef<Pass *> later) {
  OpPassManager following;
  for (const PassCall &call : nested)
    llvm::consumeError(parseInto(following, call.nested()));
  for (Pass *pass : later)
    following.addPass(PassAccess::copy(*pass));

  std::vector<PassCall> calls = callsOf(later);
  calls.insert(calls.begin(), nested.begin(), nested.end());
  llvm::erase_if(calls, [](const PassCall &call) {
    return CheckingPass::hasName(call.name);
  });
  std::vector<std::string> names;
  for (const PassCall &call : calls)
    if (PassInfo::lookup(call.name))
      names.push_back(call.str());
  if (!calls.empty())
    preverify.connect(following, names);
}

} // namespace

std::optional<PreverifyOptions> connectPreverify(OpPassManager &manager,
                                                 RobustOptions *robust) {
  shareDisabledRules(manager, robust);
  SmallVector<Pass *> passes(llvm::make_pointer_range(manager.getPasses()));
  std::optional<PreverifyOptions> first;
  for (ArrayRef<Pass *> rest = passes; !rest.empty();
       rest = rest.drop_front()) {
    SmallVector<Preverify *> found = findPreverify(*rest.front());
    if (found.empty())
      continue;
    // A pass that holds a pipeline of its own, as guard-robust does, has
    // answered for passes that are gone again.
    std::vector<PassCall> calls = callsOf(rest.take_front());
    if (static_cast<size_t>(llvm::count_if(calls, [](const PassCall &call) {
          return CheckingPass::hasName(call.name);
        })) != found.size()) {
      first = first.value_or(PreverifyOptions());
      continue;
    }
    auto *next = found.begin();
    for (auto [index, call] : llvm::enumerate(calls))
      if (CheckingPass::hasName(call.name))
        connect(**next++, ArrayRef(calls).drop_front(index + 1),
                rest.drop_front());
    if (!first)
      first = found.front()->getOptions();
  }
  return first;
}

void hoistPreverify(OpPassManager &manager, size_t index) {
  SmallVector<Pass *> passes(llvm::make_pointer_range(manager.getPasses()));
  if (index == 0 || index >= passes.size() ||
      !CheckingPass::hasName(passes[index]->getArgument()))
    return;
  std::rotate(passes.begin(), &passes[index], &passes[index] + 1);
  OpPassManager reordered = copyOf(passes);
  manager.clear();
  for (Pass &pass : reordered.getPasses())
    manager.addPass(PassAccess::copy(pass));
}

llvm::Error addChecked(OpPassManager &manager,
                       function_ref<void(OpPassManager &)> addPasses,
                       StringRef options) {
  std::unique_ptr<Pass> pass = createTosaPreverify();
  if (llvm::Error error = readOptions(*pass, options))
    return error;
  manager.addPass(std::move(pass));
  addPasses(manager);
  connectPreverify(manager);
  return llvm::Error::success();
}

} // namespace mlir::guard
