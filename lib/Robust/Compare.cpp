// Translation validation: compares the functions of two modules.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compare.h"

#include "ValueHistory.h"

#include "Guard/Robust/Wire.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::guard {
namespace {

class Comparer {
public:
  Comparer(ValueChecker &checker, ValueTally &tally, MLIRContext *context,
           bool allowsNarrowing)
      : checker(checker), tally(tally), context(context),
        allowsNarrowing(allowsNarrowing) {}

  /// `after` is null if the new file lacks this module.
  void compare(Operation *before, Operation *after) {
    llvm::StringSet<> called;
    if (auto uses = SymbolTable::getSymbolUses(&before->getRegion(0)))
      for (const SymbolTable::SymbolUse &use : *uses)
        called.insert(use.getSymbolRef().getRootReference());

    SmallVector<ModuleOp> nested;
    if (after)
      nested = llvm::to_vector(after->getRegion(0).getOps<ModuleOp>());
    for (Operation &op : before->getRegion(0).getOps()) {
      auto function = dyn_cast<FunctionOpInterface>(op);
      if (auto module = dyn_cast<ModuleOp>(op)) {
        auto *twin = llvm::find_if(nested, [&](ModuleOp other) {
          return other && other.getName() == module.getName();
        });
        compare(module,
                twin == nested.end() ? nullptr : std::exchange(*twin, nullptr));
      } else if (function && !function.isExternal() &&
                 // Its callers show what matters of a private function.
                 (function.isPublic() ||
                  !called.contains(function.getName()))) {
        compareFunction(function, after);
      }
    }
  }

  std::vector<Finding> findings;

private:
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
    if (verdict.kind == ValueVerdict::Kind::Same) {
      ++tally.same;
    } else if (verdict.kind == ValueVerdict::Kind::Different) {
      ++tally.different;
      findings.push_back(describeDifference(twin, verdict));
    } else {
      ++tally.notChecked[verdict.message];
      Finding &finding =
          findings.emplace_back(describeUnchecked(function, verdict));
      finding.location = carry(finding.location);
    }
  }

  Finding describeDifference(Operation *function,
                             const ValueVerdict &verdict) const {
    Finding finding(verdict.op ? verdict.op : function);
    finding.ruleClass = Fault::kWrongValue;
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

std::vector<Finding> compareModules(ModuleOp before, ModuleOp after,
                                    ValueChecker &checker, ValueTally &tally,
                                    bool allowsNarrowing) {
  Comparer comparer(checker, tally, after.getContext(), allowsNarrowing);
  comparer.compare(before, after);
  return std::move(comparer.findings);
}

} // namespace mlir::guard
