// Shows that a pass changes what a suspect computes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SuspectAlone.h"

#include "Reduce/Slice.h"
#include "Robust/Run/Run.h"
#include "Semantics/Array.h"
#include "Support/Hashing.h"
#include "Support/PassAccess.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

namespace {

/// The ops of a suspect, each after those that it uses.
class Excerpt {
public:
  explicit Excerpt(const ValueSuspect &candidate)
      : wanted(candidate.described.involved) {
    add(candidate.suspect->op);
    for (Operation *op : wanted)
      add(op);
  }

  /// Equal for excerpts that differ only in their locations.
  size_t hash() const {
    OpHash hash;
    for (Operation *op : ops) {
      hash.add(op->hasOneUse());
      op->walk<WalkOrder::PreOrder>(
          [&](Operation *nested) { hash.addWiredOp(nested); });
    }
    return hash.get();
  }

  llvm::SetVector<Operation *> ops;

private:
  /// Ops on constants and on sizes are what makes the others valid or foldable.
  bool isParameter(Operation *op) {
    constexpr unsigned kMaxVisited = 64;
    if (!op || op->getNumRegions() != 0 || op->getNumResults() == 0)
      return false;
    if (op->hasTrait<OpTrait::ConstantLike>())
      return true;
    if (++visited > kMaxVisited)
      return false;
    return op->getResult(0).getType().isIndex() ||
           (op->getNumOperands() != 0 &&
            llvm::all_of(op->getOperands(), [&](Value operand) {
              return isParameter(operand.getDefiningOp());
            }));
  }

  void add(Operation *op, bool isOnConstants = false) {
    if (ops.contains(op) || op->hasTrait<OpTrait::IsTerminator>())
      return;
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          llvm::is_contained(wanted, producer))
        add(producer);
      else if (isOnConstants || isParameter(producer))
        add(producer, !operand.getType().isIndex());
    ops.insert(op);
  }

  ArrayRef<Operation *> wanted;
  unsigned visited = 0;
};

/// Gives each tensor under `root` the extent `to` where it has `from`.
LogicalResult replaceExtent(Operation *root, int64_t from, int64_t to) {
  auto shrunk = [&](ShapedType type) {
    SmallVector<int64_t> shape(type.getShape());
    std::replace(shape.begin(), shape.end(), from, to);
    return type.clone(shape);
  };
  bool keepsData = true;
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](RankedTensorType type) -> Type { return shrunk(type); });
  replacer.addReplacement([&](ElementsAttr data) {
    ShapedType type = shrunk(data.getShapedType());
    auto splat = dyn_cast<SplatElementsAttr>(data);
    keepsData &= splat || type == data.getShapedType();
    return std::pair<Attribute, WalkResult>(
        splat ? Attribute(splat.resizeSplat(type)) : data, WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return success(keepsData);
}

/// Makes the tensors of a real model small enough to evaluate, as far as the
/// ops stay valid and suspect. The largest extent goes last, and may stay long.
ModuleOp shrink(ModuleOp module, const RuleSelection &rules,
                const Rule *hazard) {
  constexpr int64_t kMaxCells = 2048;
  constexpr int64_t kLong = 512;
  constexpr int64_t kShort = 2;
  std::set<int64_t> extents;
  auto isLarge = [&] {
    bool found = false;
    module.walk([&](Operation *op) {
      for (Type type : op->getOperandTypes())
        if (auto tensor = dyn_cast<RankedTensorType>(type)) {
          eval::Extents known(
              llvm::make_filter_range(tensor.getShape(), [](int64_t extent) {
                return extent > kShort;
              }));
          extents.insert(known.begin(), known.end());
          found |= !eval::boundedCount(known, kMaxCells);
        }
    });
    return found;
  };
  auto tryExtent = [&](int64_t from, int64_t to) {
    ModuleOp smaller = module.clone();
    if (from <= to || failed(replaceExtent(smaller, from, to)) ||
        failed(verify(smaller)))
      return false;
    Inspection inspection(smaller, rules, Inspection::Scope::Both);
    if (anyError(inspection.findings) ||
        llvm::none_of(inspection.suspects, [&](const Suspect &suspect) {
          return suspect.hazard == hazard;
        }))
      return false;
    module = smaller;
    return true;
  };
  if (!isLarge())
    return module;
  const std::vector<int64_t> ascending(extents.begin(), extents.end());
  for (int64_t extent : ascending) {
    if (extent == ascending.back() && isLarge() && tryExtent(extent, kLong))
      extent = kLong;
    if (isLarge())
      tryExtent(extent, kShort);
  }
  return module;
}

ValueVerdict untried(const Twine &reason) {
  return {ValueVerdict::Kind::NotChecked, reason.str(), {}};
}

/// In a child, which frees nothing.
ValueVerdict compareAlone(const PassChecks &checks, const Pass &pass,
                          Operation *anchor, const ValueSuspect &candidate) {
  ScopedDiagnosticHandler quiet(anchor->getContext(), [](Diagnostic &) {});
  ModuleOp module =
      buildFunctionOf(Excerpt(candidate).ops.getArrayRef()).release();
  if (!module || failed(verify(module)))
    return untried("the op is not valid alone");
  module = shrink(module, checks.rules, candidate.suspect->hazard);

  Operation *function = &module.getBody()->back();
  Operation *before = function->clone();
  Operation *target = isa<ModuleOp>(anchor) ? module : function;
  PassManager manager(module.getContext(), target->getName().getStringRef());
  if (!PassAccess::runsOn(pass, *target->getRegisteredInfo()))
    return untried("the pass does not run on a func.func");
  manager.addPass(PassAccess::copy(pass));
  PassChecks structure{{}, checks.rules, PassChecks::Depth::Structure};
  PassChecker checker(structure);
  PassVerdict verdict = runPass(checker, manager, nameOf(pass), target);
  if (verdict.refusal)
    return untried("the pass refuses the op alone");
  if (verdict.fault)
    return untried("on the op alone, the pass " +
                   verdict.fault->finding.message);
  if (!verdict.changed)
    return {ValueVerdict::Kind::Same, {}, {}};

  ValueOptions options;
  options.maxWork = 1'000'000'000;
  options.proves = false;
  options.witness = candidate.described.witness;
  ValueVerdict values = ValueChecker(options).compare(
      {before, module},
      {module.lookupSymbol(SymbolTable::getSymbolName(before)), module});
  values.op = candidate.suspect->op;
  return values;
}

/// One child compares them all, unless the pass dies on one.
std::vector<ValueVerdict>
compareInChildren(const PassChecks &checks, const Pass &pass, Operation *anchor,
                  ArrayRef<const ValueSuspect *> suspects) {
  struct Record {
    ValueVerdict::Kind kind;
    SharedText<400> message;
    Operation *op;
  };
  auto next = makeShared<size_t>();
  std::shared_ptr<void> memory =
      allocateShared((suspects.size() + 1) * sizeof(Record));
  auto *records = static_cast<Record *>(memory.get());
  auto compareRest = [&] {
    for (; *next < suspects.size(); ++*next) {
      ValueVerdict verdict =
          compareAlone(checks, pass, anchor, *suspects[*next]);
      records[*next].message = verdict.message;
      records[*next].op = verdict.op;
      records[*next].kind = verdict.kind;
    }
    return std::vector<Finding>();
  };
  constexpr double kSeconds = 5;
  for (; *next < suspects.size(); ++*next) {
    Ending ending =
        runInChild(anchor->getContext(),
                   {kSeconds, checks.options.limits.megabytes}, compareRest)
            .ending;
    records[*next].message = "the trial of the op alone " + ending.description;
  }

  std::vector<ValueVerdict> verdicts;
  for (const Record &record : ArrayRef(records, suspects.size()))
    verdicts.push_back({record.kind, record.message.str(), {}, record.op});
  return verdicts;
}

} // namespace

std::vector<ValueVerdict> compareSuspectsAlone(const PassChecks &checks,
                                               const Pass &pass,
                                               Operation *anchor,
                                               ArrayRef<ValueSuspect> suspects,
                                               SuspectVerdicts &verdictsSoFar) {
  SmallVector<size_t> keys;
  SmallVector<size_t> newKeys;
  SmallVector<const ValueSuspect *> fresh;
  for (const ValueSuspect &candidate : suspects) {
    keys.push_back(llvm::hash_combine(&pass, candidate.suspect->hazard,
                                      Excerpt(candidate).hash()));
    if (verdictsSoFar.try_emplace(keys.back()).second) {
      newKeys.push_back(keys.back());
      fresh.push_back(&candidate);
    }
  }

  for (auto [key, verdict] :
       llvm::zip(newKeys, compareInChildren(checks, pass, anchor, fresh)))
    verdictsSoFar[key] = verdict;

  std::vector<ValueVerdict> verdicts;
  for (size_t key : keys)
    verdicts.push_back(verdictsSoFar[key]);
  return verdicts;
}

} // namespace mlir::guard
