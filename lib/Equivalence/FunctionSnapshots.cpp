// Compares the results of functions across a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FunctionSnapshots.h"

#include "Support/Hashing.h"
#include "ValueHistory.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::guard {

/// Visits the functions and the globals under `anchor`, or that itself.
static void forEachSymbol(Operation *anchor,
                          function_ref<void(Operation *, StringAttr)> visit) {
  anchor->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name || op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::advance();
    visit(op, name);
    return WalkResult::skip();
  });
}

static uint64_t fingerprintOutsideFunctions(Operation *anchor) {
  OpHash all;
  forEachOpOutsideFunctions(anchor,
                            [&](Operation *op) { all.add(fingerprint(op)); });
  return all.get();
}

FunctionSnapshots::FunctionSnapshots(Operation *anchor)
    : outsideFunctions(fingerprintOutsideFunctions(anchor)) {
  IRMapping mapping;
  copy = std::make_shared<OwningOpRef<Operation *>>(anchor->clone(mapping));
  forEachSymbol(anchor, [&](Operation *op, StringAttr name) {
    snapshots[{op->getParentOp(), name}] = {mapping.lookup(op),
                                            fingerprint(op)};
  });
}

/// For each symbol under a module, the symbols that refer to it.
using Users = llvm::DenseMap<std::pair<Operation *, StringAttr>,
                             SmallVector<Operation *, 2>>;

static Users findUsers(Operation *anchor) {
  Users users;
  if (!isa<FunctionOpInterface>(anchor))
    forEachSymbol(anchor, [&](Operation *user, StringAttr own) {
      if (auto uses = SymbolTable::getSymbolUses(user))
        for (const SymbolTable::SymbolUse &use : *uses)
          if (StringAttr name = use.getSymbolRef().getRootReference();
              name != own)
            users[{user->getParentOp(), name}].push_back(user);
    });
  return users;
}

llvm::DenseSet<Operation *>
FunctionSnapshots::findChanged(Operation *anchor) const {
  llvm::DenseSet<Operation *> changed;
  forEachSymbol(anchor, [&](Operation *op, StringAttr name) {
    const auto *before = snapshots.find({op->getParentOp(), name});
    if (before == snapshots.end() ||
        before->second.fingerprint != fingerprint(op))
      changed.insert(op);
  });
  return changed;
}

static void addUsers(llvm::DenseSet<Operation *> &changed, const Users &users) {
  for (SmallVector<Operation *> pending(changed.begin(), changed.end());
       !pending.empty();) {
    Operation *op = pending.pop_back_val();
    for (Operation *user :
         users.lookup({op->getParentOp(), SymbolTable::getSymbolName(op)}))
      if (changed.insert(user).second)
        pending.push_back(user);
  }
}

namespace {
/// The verdicts on one run of a pass.
struct PassComparison {
  /// `before` has no function if the pass made this one.
  std::optional<Finding> compare(const Comparand &before,
                                 const Comparand &after,
                                 bool isCoveredByCallers) {
    Operation *function = after.function;
    auto gap = history.gaps.find(keyOf(function));
    bool isInGap = gap != history.gaps.end();
    ValueVerdict verdict{
        ValueVerdict::Kind::NotChecked, "the pass made or renamed it", {}};
    if (isInGap || before.function)
      verdict = checker.compare(
          isInGap ? gap->second.last : before, after,
          {/*allowsNarrowing=*/true, isInGap || all, /*sharesDialects=*/!all});
    // A pass over a module may fit such a function to what its callers pass.
    if (isCoveredByCallers && verdict.kind != ValueVerdict::Kind::Same) {
      history.gaps.erase(keyOf(function));
      return std::nullopt;
    }

    if (verdict.cannotRunAfter && !isInGap)
      gap = history.gaps
                .emplace(keyOf(function), Gap{owner,
                                              {before.function, before.symbols},
                                              describe(function, verdict)})
                .first;
    tally.noteOverlap(function, passes, verdict);
    Bridge direct;
    bool hasGap = gap != history.gaps.end();
    if (hasGap)
      for (StringRef pass : passes)
        gap->second.add(pass, function);
    Bridge &bridge = hasGap ? gap->second.bridge : direct;
    bridge.function = SymbolTable::getSymbolName(function).str();
    if (!bridge.add(verdict, tally))
      return std::nullopt;

    std::optional<Finding> fault;
    bool differs = verdict.kind == ValueVerdict::Kind::Different;
    if (verdict.kind == ValueVerdict::Kind::NotChecked) {
      history.noteUnchecked(describe(function, verdict));
    } else if (!differs && !verdict.proof &&
               checker.getOptions().requiresProved) {
      Finding unproved = describeUnproved(function, verdict);
      unproved.pass = passes.front();
      unproved.note("after " + describePasses(passes));
      history.noteUnchecked(unproved);
    } else if (differs && isInGap) {
      fault.emplace(gap->second.describe(verdict, all && all->isLowered));
    } else if (differs && all) {
      fault.emplace(describeWrongResult(before.function, verdict, passes,
                                        all->isLowered));
    } else if (differs) {
      fault.emplace(function->getLoc());
      fault->ruleClass = FindingClass::kWrongValue;
      fault->message = "gave a wrong result";
      noteDifference(*fault, function, verdict);
    }
    history.gaps.erase(keyOf(function));
    return fault;
  }

  void noteUnchecked(Operation *op, StringRef reason) {
    tally.addUnchecked(reason.str(),
                       isa<FunctionOpInterface>(op)
                           ? SymbolTable::getSymbolName(op).getValue()
                           : "");
    history.noteUnchecked(
        describe(op, {ValueVerdict::Kind::NotChecked, reason.str(), {}}));
  }

  static std::pair<Operation *, std::string> keyOf(Operation *function) {
    return {function->getParentOp(),
            SymbolTable::getSymbolName(function).str()};
  }

  Finding describe(Operation *function, const ValueVerdict &verdict) const {
    Finding finding = describeUnchecked(function, verdict);
    finding.pass = passes.front();
    finding.note("so what " + describePasses(passes) +
                 " made of it may be wrong");
    return finding;
  }

  ArrayRef<StringRef> passes;
  ValueChecker &checker;
  ValueTally &tally;
  ValueHistory &history;
  std::shared_ptr<OwningOpRef<Operation *>> owner;
  const Differences *all;
};
} // namespace

std::optional<Finding>
FunctionSnapshots::compare(Operation *anchor, ArrayRef<StringRef> passes,
                           ValueChecker &checker, ValueTally &tally,
                           ValueHistory *history, Differences *all) const {
  // The time that this takes is not the pass's, and has limits of its own.
  ClockPause pause;
  ValueHistory brief;
  PassComparison comparison{passes, checker, tally, history ? *history : brief,
                            copy,   all};
  bool isWhole = !isa<FunctionOpInterface>(anchor);
  std::optional<SymbolTableCollection> &tables = comparison.history.tables;
  if (isWhole || !tables)
    tables.emplace();
  SymbolTableCollection oldTables;

  llvm::DenseSet<Operation *> changed = findChanged(anchor);
  Users users = findUsers(anchor);
  addUsers(changed, users);
  llvm::DenseSet<Operation *> callers;
  for (const auto &[symbol, others] : users)
    callers.insert(others.begin(), others.end());
  std::optional<Finding> fault;
  forEachSymbol(anchor, [&](Operation *op, StringAttr name) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (fault || !function || function.isExternal() || !changed.contains(op))
      return;
    Comparand after{op, op->getParentOp(), &*tables};
    Comparand before = after;
    before.function = snapshots.lookup({after.symbols, name}).clone;
    if (isWhole && before.function)
      before = {before.function, before.function->getParentOp(), &oldTables};
    bool isCovered = !function.isPublic() &&
                     llvm::any_of(users.lookup({after.symbols, name}),
                                  llvm::IsaPred<FunctionOpInterface>);
    // Else each function of a chain of calls would run all the rest.
    if (!isCovered || !callers.contains(op))
      fault = comparison.compare(before, after, isCovered);
    if (fault && all)
      all->findings.push_back(*std::exchange(fault, std::nullopt));
  });

  llvm::DenseSet<Key> remaining;
  forEachSymbol(anchor, [&](Operation *op, StringAttr name) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function && !function.isExternal())
      remaining.insert({op->getParentOp(), name});
  });
  for (const auto &[key, snapshot] : snapshots)
    if (auto old = dyn_cast<FunctionOpInterface>(snapshot.clone);
        old && old.isPublic() && !old.isExternal() && !remaining.contains(key))
      comparison.noteUnchecked(old, "the pass removed or renamed it");
  if (fingerprintOutsideFunctions(anchor) != outsideFunctions)
    comparison.noteUnchecked(anchor, kOutsideFunctions);
  brief.finish(tally);
  return fault;
}

} // namespace mlir::guard
