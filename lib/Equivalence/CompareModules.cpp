// Translation validation: compares the functions of two modules.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CompareModules.h"

#include "Process/Reply.h"
#include "Support/Hashing.h"
#include "ValueHistory.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace mlir::guard {
namespace {

class Comparer {
public:
  Comparer(ValueChecker &checker, ValueTally &tally, MLIRContext *context,
           bool allowsNarrowing)
      : checker(checker), tally(tally), context(context),
        allowsNarrowing(allowsNarrowing) {}

  /// `before` is a symbol table. `after` is null if the new file lacks it.
  void compare(Operation *before, Operation *after) {
    llvm::StringSet<> called;
    for (auto caller : before->getRegion(0).getOps<FunctionOpInterface>())
      if (auto uses = SymbolTable::getSymbolUses(caller))
        for (const SymbolTable::SymbolUse &use : *uses)
          if (StringAttr callee = use.getSymbolRef().getRootReference();
              callee != caller.getNameAttr())
            called.insert(callee);

    std::map<std::string, std::deque<Operation *>> twins;
    if (after)
      for (Operation &op : after->getRegion(0).getOps())
        if (op.hasTrait<OpTrait::SymbolTable>())
          twins[nameOfTable(op)].push_back(&op);
    for (Operation &op : before->getRegion(0).getOps()) {
      auto function = dyn_cast<FunctionOpInterface>(op);
      if (op.hasTrait<OpTrait::SymbolTable>()) {
        std::deque<Operation *> &left = twins[nameOfTable(op)];
        compare(&op, left.empty() ? nullptr : left.front());
        if (!left.empty())
          left.pop_front();
      } else if (function && !function.isExternal() &&
                 // Its callers show what matters of a private function.
                 (function.isPublic() ||
                  !called.contains(function.getName()))) {
        compareFunction(function, after);
      }
    }
  }

  /// Code outside functions cannot be run, so it must be as it was.
  void compareRest(Operation *before, Operation *after) {
    if (printOutsideFunctions(before) == printOutsideFunctions(after))
      return;
    ++tally.notChecked[kOutsideFunctions.str()];
    findings.push_back(describeUnchecked(
        after, {ValueVerdict::Kind::NotChecked, kOutsideFunctions.str(), {}}));
  }

  std::vector<Finding> findings;

private:
  static std::string nameOfTable(Operation &op) {
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    return name ? name.str() : "";
  }

  static std::string printOutsideFunctions(Operation *root) {
    // Together, so that each value keeps a name of its own.
    OwningOpRef<ModuleOp> rest = ModuleOp::create(root->getLoc());
    IRMapping mapping;
    forEachOpOutsideFunctions(
        root, [&](Operation *op) { rest->push_back(op->clone(mapping)); });
    return printPlainly(*rest);
  }

  void compareFunction(FunctionOpInterface function, Operation *module) {
    Operation *twin =
        module ? newTables.lookupSymbolIn(
                     module, StringAttr::get(context, function.getName()))
               : nullptr;
    if (!twin && !function.isPublic())
      return;
    ValueVerdict verdict{ValueVerdict::Kind::NotChecked,
                         "the other file has no function of its name",
                         {}};
    if (twin)
      verdict = checker.compare({function, function->getParentOp(), &oldTables},
                                {twin, module, &newTables},
                                {allowsNarrowing, /*findsFirstOp=*/true});
    tally.noteOverlap(twin, /*passes=*/{}, verdict);
    if (verdict.kind == ValueVerdict::Kind::Same) {
      tally.addSame(verdict);
      if (verdict.proof && !verdict.proof->cases.empty())
        tally.findings.push_back(describeCases(twin, *verdict.proof));
      if (!verdict.proof && checker.getOptions().requiresProved)
        findings.push_back(describeUnproved(twin, verdict));
    } else if (verdict.kind == ValueVerdict::Kind::Different) {
      ++tally.different;
      findings.push_back(describeDifference(twin, verdict));
    } else {
      tally.addUnchecked(verdict.message, function.getName());
      Finding &finding =
          findings.emplace_back(describeUnchecked(function, verdict));
      finding.location = carry(finding.location);
    }
  }

  static Finding describeCases(Operation *function, const Proof &proof) {
    Finding remark(function->getLoc());
    remark.severity = DiagnosticSeverity::Remark;
    remark.ruleClass = FindingClass::kProved;
    remark.function = SymbolTable::getSymbolName(function).str();
    remark.message = describeAnchor(function) + " is proved " +
                     Proof::describe(proof.limits);
    remark.note(proof.cases);
    return remark;
  }

  Finding describeDifference(Operation *function,
                             const ValueVerdict &verdict) const {
    Finding finding(verdict.op ? verdict.op : function);
    finding.ruleClass = FindingClass::kWrongValue;
    finding.message =
        verdict.op ? "'" + finding.opName + "' op is the first that differs"
                   : describeAnchor(function) + " differs";
    noteDifference(finding, function, verdict);
    if (Operation *lost = verdict.lostOp)
      finding.notes.push_back({carry(reportedLocationOf(lost)),
                               "this '" + lost->getName().getStringRef().str() +
                                   "' is the first op whose value is lost"});
    return finding;
  }

  Location carry(Location location) const {
    return decodeLocation(encodeLocation(location), context);
  }

  ValueChecker &checker;
  ValueTally &tally;
  MLIRContext *context;
  bool allowsNarrowing;
  SymbolTableCollection oldTables, newTables;
};

} // namespace

bool holdsCode(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return isa<SymbolOpInterface>(op) || isa<ModuleOp>(op)
                   ? WalkResult::advance()
                   : WalkResult::interrupt();
      })
      .wasInterrupted();
}

std::string printPlainly(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, OpPrintingFlags()
                        .printGenericOpForm()
                        .assumeVerified()
                        .enableDebugInfo(false)
                        .elideLargeElementsAttrs(INT64_MAX)
                        .elideLargeResourceString(INT64_MAX));
  return text;
}

std::vector<Finding> compareModules(ModuleOp before, ModuleOp after,
                                    ValueChecker &checker, ValueTally &tally,
                                    bool allowsNarrowing) {
  Comparer comparer(checker, tally, after.getContext(), allowsNarrowing);
  comparer.compare(before, after);
  comparer.compareRest(before, after);
  return std::move(comparer.findings);
}

} // namespace mlir::guard
