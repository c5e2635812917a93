// Runs rules over IR: one forward walk, dispatching on the op kind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Guard/Check/OpCheck.h"
#include "Guard/Compat/GuardViews.h"
#include "Inspection.h"
#include "Support/Hashing.h"
#include "ValueFlow.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard {

/// Whether a branch or a loop might skip `op` when its function is called.
static bool mayNeverExecute(Operation *op) {
  Operation *parent = op->getParentOp();
  return parent && (!op->getBlock()->isEntryBlock() ||
                    !isa<FunctionOpInterface, ModuleOp>(parent));
}

static bool isAllowed(Operation *op, const Rule &rule) {
  auto matches = [&](Attribute entry) {
    auto text = dyn_cast<StringAttr>(entry);
    std::optional<llvm::GlobPattern> glob =
        text ? llvm::expectedToStdOptional(llvm::GlobPattern::create(text))
             : std::nullopt;
    return glob && glob->match(rule.id);
  };
  for (; op; op = op->getParentOp())
    if (Attribute allowed = op->getDiscardableAttr(kAllowAttrName);
        allowed && (isa<ArrayAttr>(allowed)
                        ? llvm::any_of(cast<ArrayAttr>(allowed), matches)
                        : matches(allowed)))
      return true;
  return false;
}

/// Equal for ops that local rules cannot tell apart. Nothing for an op that has
/// to do with regions or variables, or of whose operands more is known.
static std::optional<uint64_t> findLikeness(Operation *op, OpKind kind,
                                            Facts &facts) {
  if (!isTosa(kind) || kind == OpKind::VariableRead ||
      op->getNumResults() != 1 || op->getNumRegions() != 0)
    return std::nullopt;
  OpHash hash;
  hash.addOp(op);
  for (Value operand : op->getOperands()) {
    if (facts.lookup(operand))
      return std::nullopt;
    Operation *producer = operand.getDefiningOp();
    hash.add(producer ? producer->getName().getAsOpaquePointer() : nullptr);
    hash.add(facts.payloadOf(operand).getAsOpaquePointer());
  }
  return hash.get();
}

class Checker {
public:
  Checker(Operation *root, const RuleSelection &selection, unsigned maxPerRule)
      : check(root), selection(selection), maxPerRule(maxPerRule) {}

  std::vector<Finding> run() {
    check.root->walk<WalkOrder::PreOrder>([&](Operation *op) { visit(op); });
    check.contracts.moveTo(nullptr);
    isBounded = false;
    noteOmissions();
    return std::move(findings);
  }

  std::vector<Finding> plan(function_ref<void(const Plan &)> take) && {
    check.root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      Plan plan(op, check.facts.kindOf(op));
      planned = &plan;
      visit(op);
      take(plan);
    });
    noteOmissions();
    return std::move(findings);
  }

  HazardFinding describeHazard(const Suspect &suspect, StringRef pass,
                               StringRef cause) {
    check.op = suspect.op;
    check.kind = check.facts.kindOf(suspect.op);
    holdsWhenTraced(*suspect.hazard);
    OpCheck::Wording &wording = check.wording;
    wording.message.insert(0, cause.str());
    HazardFinding described{word(*suspect.hazard, pass), wording.involved,
                            wording.witness};
    if (suspect.hazard->isWarning || wording.isWarning)
      soften(described.finding);
    return described;
  }

  /// Null unless they are wanted.
  std::vector<Suspect> *suspects = nullptr;

private:
  /// How often a rule fired, and where its last worded finding is.
  struct Tally {
    unsigned errors = 0, warnings = 0, omitted = 0;
    size_t lastFinding = 0;
  };

  void visit(Operation *op) {
    check.op = op;
    check.kind = check.facts.kindOf(op);
    check.contracts.moveTo(op);
    isBounded = check.contracts.boundAnOperandOf(op);
    const RuleSelection::ForKind &selected = selection[check.kind];
    bool followsFault =
        anyValueFollowsFault && llvm::any_of(op->getOperands(), [&](Value v) {
          const ValueFacts *facts = check.facts.lookup(v);
          return facts && facts->followsFault();
        });
    // The layers of a model repeat.
    std::optional<uint64_t> likeness =
        selected.areRulesLocal && !isBounded && !planned
            ? findLikeness(op, check.kind, check.facts)
            : std::nullopt;
    if (!likeness || !passed.contains(*likeness)) {
      size_t before = violations;
      if (!applyRules(selected.rules, followsFault) || followsFault)
        return;
      if (likeness && violations == before &&
          !check.facts.lookup(op->getResult(0)))
        passed.insert(*likeness);
    }

    propagateValues(op, check.kind, check.facts);
    if (isCheck(check.kind) && !planned)
      check.contracts.assume(op, check.kind);
    isBounded = false;
    if (suspects)
      for (auto [hazard, isOn] : selected.hazards)
        suspect(*hazard, isOn);
    // The verifier never reaches a second fault of the op.
    for (const Rule *hazard : selected.verifierHazards)
      if (!planned && !holds(*hazard) && report(*hazard))
        break;
  }

  void suspect(const Rule &hazard, bool isOn) {
    check.symptom = hazard.symptom;
    if (LLVM_LIKELY(holds(hazard)))
      return;
    // If it is there all the same, a trial may still show it.
    if (check.symptom >= Symptom::UndefinedInPass && isKnownFreeOf(hazard.id))
      check.symptom = Symptom::Failure;
    suspects->push_back({check.op, &hazard, check.symptom,
                         !isOn || isAllowed(check.op, hazard)});
  }

  /// Returns whether the op is sound.
  bool applyRules(ArrayRef<const Rule *> rules, bool followsFault) {
    bool formHolds = true;
    bool basicsHold = true;
    bool isSound = true;
    for (const Rule &rule : llvm::make_pointee_range(rules)) {
      Aspect aspect = rule.aspect;
      if ((aspect != Aspect::Element && !formHolds) ||
          (aspect == Aspect::Rest && !basicsHold))
        continue;
      if (apply(rule, followsFault) ||
          rule.ruleClass == RuleClass::Nonconforming)
        continue;
      isSound = false;
      formHolds &= aspect != Aspect::Form;
      basicsHold &= aspect == Aspect::Rest;
    }
    return isSound;
  }

  /// Runs a rule, reports it unless it follows from an earlier finding, and
  /// records what it says about the results.
  bool apply(const Rule &rule, bool followsFault) {
    SmallVector<OpCheck::ResultUpdate, 2> intended;
    bool holdsAsIntended = false;
    if (LLVM_UNLIKELY(followsFault)) {
      check.reading = OpCheck::Reading::Intended;
      holdsAsIntended = holds(rule);
      check.reading = OpCheck::Reading::Known;
      intended = check.updates;
    }
    bool holdsAsWritten = holds(rule);
    // Operands that clash only as written are a consequence too, though the
    // result may have been given the wrong operand's type.
    bool isConsequence =
        !holdsAsWritten &&
        (holdsAsIntended || (corrects(intended) && !corrects(check.updates)));
    violations += !holdsAsWritten;
    if (LLVM_UNLIKELY(!holdsAsWritten && !isConsequence))
      report(rule);
    if (LLVM_UNLIKELY(planned) && holdsAsWritten && !isAllowed(check.op, rule))
      collectObligations(rule);
    if (!isConsequence)
      for (const OpCheck::ResultUpdate &update : check.updates)
        record(update, update.isCorrection);
    for (const OpCheck::ResultUpdate &update : intended)
      record(update, /*asIntended=*/true);
    return holdsAsWritten;
  }

  void collectObligations(const Rule &rule) {
    llvm::SaveAndRestore updates(check.updates);
    llvm::SaveAndRestore trace(check.trace, &planned->trace);
    llvm::SaveAndRestore plan(check.plan, planned);
    holds(rule);
  }

  static bool corrects(ArrayRef<OpCheck::ResultUpdate> updates) {
    return llvm::any_of(updates,
                        [](const auto &update) { return update.isCorrection; });
  }

  bool holds(const Rule &rule) {
    check.rule = &rule;
    check.violated = false;
    check.updates.clear();
    if (LLVM_UNLIKELY(isBounded && !check.trace))
      return holdsWhenTraced(rule);
    rule.checkFn(check);
    return !check.violated;
  }

  /// Leaves the wording of a violation in `check.wording`.
  bool holdsWhenTraced(const Rule &rule) {
    Trace trace;
    llvm::SaveAndRestore traced(check.trace, &trace);
    check.wording = {};
    return holds(rule);
  }

  void record(const OpCheck::ResultUpdate &update, bool asIntended) {
    Value result = check.op->getResult(update.index);
    if (!asIntended) {
      check.facts.edit(result).shape = update.shape;
      return;
    }
    anyValueFollowsFault = true;
    if (update.element)
      check.facts.edit(result).intendedElement = update.element;
    if (update.shape && update.shape != check.facts.shapeOf(result))
      check.facts.edit(result).intendedShape = update.shape;
  }

  /// Whether the fault is one of the values that reach the op, rather than of
  /// the op as it is typed. A branch may be there to keep just those values
  /// out.
  bool needsExecution(const Rule &rule) {
    if (rule.ruleClass != RuleClass::Invalid)
      return rule.ruleClass == RuleClass::Undefined;
    auto updates = check.updates;
    check.reading = OpCheck::Reading::Declared;
    bool holdsAsTyped = holds(rule);
    check.reading = OpCheck::Reading::Known;
    check.updates = updates;
    return holdsAsTyped;
  }

  /// Returns whether the finding is an error.
  bool report(const Rule &rule) {
    if (isAllowed(check.op, rule))
      return false;
    bool isUnreached = mayNeverExecute(check.op) && needsExecution(rule);
    if (planned && isUnreached) {
      holdsWhenTraced(rule);
      planned->faults.push_back({&rule, check.wording.message});
      return false;
    }
    bool isWarning = rule.isWarning || isUnreached;
    // Counted apart, so that a run of warnings cannot hide an error.
    Tally &tally = tallies[&rule];
    unsigned &count = isWarning ? tally.warnings : tally.errors;
    if (maxPerRule != 0 && count >= maxPerRule) {
      ++tally.omitted;
      return !isWarning;
    }
    ++count;
    tally.lastFinding = findings.size();

    holdsWhenTraced(rule);
    Finding &finding = findings.emplace_back(word(
        rule, rule.ruleClass == RuleClass::Hazard ? StringRef(kVerifierName)
                                                  : StringRef()));
    if (isWarning)
      soften(finding);
    if (isUnreached)
      finding.note("this is a warning because the op may never execute");
    return !isWarning;
  }

  void soften(Finding &finding) const {
    if (selection.makesWarningsErrors())
      finding.note("warnings-as-errors makes this warning an error");
    else
      finding.severity = DiagnosticSeverity::Warning;
  }

  Finding word(const Rule &rule, StringRef pass) {
    OpCheck::Wording &wording = check.wording;
    Finding finding(check.op);
    finding.ruleId = rule.id;
    finding.ruleClass = nameOf(rule.ruleClass);
    finding.pass = pass;
    finding.atFault =
        rule.ruleClass == RuleClass::Hazard ? AtFault::Pass : AtFault::Input;
    finding.message = "'" + finding.opName + "' op ";
    if (rule.ruleClass == RuleClass::Hazard)
      finding.message += llvm::formatv(finding.pass == kVerifierName
                                           ? "breaks the {0} on MLIR {1}: "
                                           : "breaks pass '{0}' on MLIR {1}: ",
                                       finding.pass, assumedRelease());
    finding.message += wording.message;

    for (auto &[place, text] : wording.notes)
      finding.notes.push_back(
          {place ? std::optional(reportedLocationOf(place)) : std::nullopt,
           std::move(text)});
    noteOperands(finding);
    finding.note(wording.fix.empty() ? rule.fixText.str() : wording.fix);
    return finding;
  }

  /// Shows the operands that the message computes with.
  void noteOperands(Finding &finding) {
    constexpr unsigned kMaxShown = 4;
    llvm::SmallDenseSet<Value> mentioned(check.wording.mentioned.begin(),
                                         check.wording.mentioned.end());
    unsigned shown = 0;
    for (OpOperand &operand : check.op->getOpOperands()) {
      if (!mentioned.erase(operand.get()) || shown++ >= kMaxShown)
        continue;
      Type declared = operand.get().getType();
      std::string text = llvm::formatv("operand #{0} is {1}",
                                       operand.getOperandNumber(), declared);
      Tensor known = check.tensor(operand.get(), "");
      if (known.shape != declaredShapeOf(declared))
        text += llvm::formatv(", which is known to be {0}", known.type());
      finding.note(text);
    }
  }

  void noteOmissions() {
    for (const auto &[rule, tally] : tallies)
      if (tally.omitted != 0)
        findings[tally.lastFinding].note(
            llvm::formatv("{0} more of this rule not shown; max-per-rule=0 "
                          "shows all",
                          tally.omitted));
  }

  OpCheck check;
  const RuleSelection &selection;
  unsigned maxPerRule;
  bool anyValueFollowsFault = false;
  size_t violations = 0;
  /// The likeness of each op that broke no rule, and of which none learned.
  llvm::DenseSet<uint64_t> passed;
  /// Whether a contract bounds an operand, which only a traced run can tell.
  bool isBounded = false;
  /// For the current op, if run-time checks are planned.
  Plan *planned = nullptr;
  llvm::MapVector<const Rule *, Tally> tallies;
  std::vector<Finding> findings;
};

Inspection::Inspection(Operation *root, const RuleSelection &selection,
                       Scope scope, unsigned maxPerRule)
    : checker(std::make_unique<Checker>(root, selection, maxPerRule)) {
  if (scope == Scope::Both && selection.hasSuspicions())
    checker->suspects = &suspects;
  if (!selection.isEmpty() || checker->suspects)
    findings = checker->run();
}

Inspection::~Inspection() = default;

HazardFinding Inspection::describeHazard(const Suspect &suspect, StringRef pass,
                                         StringRef cause) const {
  return checker->describeHazard(suspect, pass, cause);
}

std::vector<Finding> planChecks(Operation *root, const RuleSelection &selection,
                                function_ref<void(const Plan &)> take) {
  return Checker(root, selection, kDefaultMaxPerRule).plan(take);
}

} // namespace mlir::guard
