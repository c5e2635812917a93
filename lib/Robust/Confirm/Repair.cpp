// Applies the repairs that are seen to work.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Repair.h"

#include "Guard/Rules/Rules.h"
#include "Robust/Run/Run.h"
#include "Robust/Triage/Investigation.h"
#include "Rules/Repairs/Repairs.h"
#include "TrialSubject.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {
namespace {

bool needsRepair(const Finding &finding) {
  return finding.isError() || (!finding.ruleId.empty() &&
                               finding.severity == DiagnosticSeverity::Warning);
}

/// Findings of one cause are repaired together.
StringRef causeOf(const Finding &finding) {
  return finding.ruleId.empty() ? finding.ruleClass : finding.ruleId;
}

SmallVector<Repair> repairsFor(const Finding &finding) {
  SmallVector<Repair> repairs;
  const Rule *rule = builtinRules().lookup(finding.ruleId);
  if (rule)
    repairs.assign(rule->repairs);
  // Such a fault shows only to the hazard's own witness, so a repair that is
  // not known to cure it might merely hide it.
  bool isSilent = rule && (rule->symptom == Symptom::WrongValue ||
                           rule->symptom == Symptom::UndefinedInPass);
  if (finding.atFault == AtFault::Pass && !isSilent)
    for (const Repair &general : generalRepairs())
      if (llvm::none_of(repairs, [&](const Repair &own) {
            return own.apply == general.apply;
          }))
        repairs.push_back(general);
  return repairs;
}

/// What a child has learned.
struct DryRun {
  /// It leaves invalid IR, or other values.
  bool doesHarm;
  SharedText<256> whyNotChecked, proof;
};

class Repairer {
public:
  Repairer(Operation *root, function_ref<std::vector<Finding>()> check)
      : root(root), check(check) {}

  Repairs run(bool allowsUnsafe) && {
    // A repair may lay bare another fault, but not for ever.
    constexpr unsigned kMaxRounds = 1000;
    refresh();
    for (unsigned round = 0; round < kMaxRounds; ++round) {
      std::vector<Finding> group = takeGroup();
      if (group.empty())
        break;
      size_t before = result.made.size();
      for (const Repair &repair : repairsFor(group.front()))
        if (repair.keepsMeaning || allowsUnsafe)
          attempt(repair, group);
      if (result.made.size() > before)
        refresh();
    }
    return std::move(result);
  }

private:
  void refresh() {
    result.left = check();
    for (Finding &finding : result.left)
      if (!finding.op && needsRepair(finding))
        finding.op = findOnlyOpAt(root, finding.location);
  }

  std::vector<Finding> takeGroup() {
    std::vector<Finding> group;
    for (const Finding &finding : result.left)
      if (finding.op && finding.op != root && needsRepair(finding) &&
          (group.empty() || causeOf(finding) == causeOf(group.front())) &&
          tried.emplace(finding.op, causeOf(finding)).second)
        group.push_back(finding);
    return group;
  }

  /// Takes from `group` what it repairs.
  void attempt(const Repair &repair, std::vector<Finding> &group) {
    if (group.empty())
      return;
    std::shared_ptr<void> memory = allocateShared(group.size());
    MutableArrayRef isCured(static_cast<bool *>(memory.get()), group.size());
    auto dryRun = makeShared<DryRun>();
    ChildRun child =
        runInChild(root->getContext(), {0, defaultMemoryLimit()}, [&] {
          tryInChild(repair, group, isCured, *dryRun);
          return std::vector<Finding>();
        });

    std::vector<Finding> rest;
    if (child.ending.returned() && !dryRun->doesHarm) {
      for (auto [finding, works] : llvm::zip(group, isCured))
        if (works)
          apply(repair, finding, *dryRun);
        else
          rest.push_back(std::move(finding));
    } else if (group.size() > 1) {
      // One of them may have spoiled it for all.
      auto middle = group.begin() + static_cast<ptrdiff_t>(group.size() / 2);
      std::vector<Finding> later(middle, group.end());
      rest.assign(group.begin(), middle);
      attempt(repair, rest);
      attempt(repair, later);
      llvm::append_range(rest, later);
    } else {
      return;
    }
    group = std::move(rest);
  }

  void tryInChild(const Repair &repair, ArrayRef<Finding> group,
                  MutableArrayRef<bool> isCured, DryRun &dryRun) const {
    ScopedDiagnosticHandler quiet(root->getContext(), [](Diagnostic &) {});
    OpNumbers numbers(root);
    numbers.apply();
    FunctionSnapshots before(root);
    for (auto [finding, works] : llvm::zip(group, isCured))
      works = repair.apply(finding.op);
    if (!llvm::is_contained(isCured, true))
      return;

    // Blame needs a location for each op. The line still gives the number.
    unsigned column = 0;
    root->walk([&](Operation *op) {
      if (auto place = dyn_cast<FileLineColLoc>(op->getLoc()))
        op->setLoc(FileLineColLoc::get(place.getFilename(), place.getLine(),
                                       ++column));
    });
    dryRun.doesHarm = true;
    if (failed(verify(root)))
      return;
    llvm::DenseSet<Operation *> known, faulty;
    for (const Finding &finding : result.left)
      known.insert(finding.op);
    for (const Finding &finding : check()) {
      Operation *op = numbers.lookup(finding.location);
      if (finding.isError() && finding.atFault == AtFault::Input &&
          repair.keepsMeaning && !known.contains(op))
        return;
      // An error may have stood in front of a warning, whose turn comes next.
      if (needsRepair(finding) &&
          (finding.isError() || !group.front().isError() ||
           causeOf(finding) == causeOf(group.front())))
        faulty.insert(op);
    }
    for (auto [finding, works] : llvm::zip(group, isCured))
      works &= !faulty.contains(finding.op);

    if (repair.keepsMeaning && llvm::is_contained(isCured, true)) {
      ValueOptions brief;
      brief.maxWork /= 10;
      ValueChecker checker(brief);
      ValueTally tally;
      if (before.compare(root, StringRef("tosa-repair"), checker, tally))
        return;
      dryRun.proof = tally.describeProofs();
      if (!tally.notChecked.empty())
        dryRun.whyNotChecked = tally.notChecked.begin()->first;
    }
    dryRun.doesHarm = false;
  }

  void apply(const Repair &repair, const Finding &finding,
             const DryRun &dryRun) {
    Finding &remark = result.made.emplace_back(finding.op);
    remark.op = nullptr;
    remark.severity = DiagnosticSeverity::Remark;
    remark.ruleId = finding.ruleId;
    remark.ruleClass = "repair";
    remark.message =
        "repaired '" + remark.opName + "' op: " + repair.description.str();
    remark.note("before: " + finding.message);
    if (!repair.keepsMeaning)
      remark.note("this is a guess at what was meant; check the results");
    else if (!dryRun.whyNotChecked.str().empty())
      remark.note("the values are not checked: " + dryRun.whyNotChecked.str());
    else if (!dryRun.proof.str().empty())
      remark.note("it is proved the same, " + dryRun.proof.str());

    llvm::SetVector<Operation *> constants;
    for (Value operand : finding.op->getOperands())
      if (Operation *op = operand.getDefiningOp();
          op && op->hasTrait<OpTrait::ConstantLike>())
        constants.insert(op);
    repair.apply(finding.op);
    for (Operation *constant : constants)
      if (constant->use_empty())
        constant->erase();
  }

  Operation *root;
  function_ref<std::vector<Finding>()> check;
  Repairs result;
  std::set<std::pair<Operation *, std::string>> tried;
};

} // namespace

Repairs repair(Operation *root, function_ref<std::vector<Finding>()> check,
               bool allowsUnsafe) {
  if (!mayFork(root))
    return {{}, check()};
  return Repairer(root, check).run(allowsUnsafe);
}

} // namespace mlir::guard
