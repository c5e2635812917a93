// The bookkeeping of the fold model: what each value becomes, and what stays in
// use.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/TosaPasses.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::guard {

bool TransposeChain::isIdentity() const {
  return !perms.empty() && llvm::is_sorted(perms);
}

FoldModel::FoldModel(OpCheck &c)
    : c(c), patternPass(c.selection.firstOf(kPatternPasses)),
      chainsFolds(llvm::is_contained(kGreedyPasses,
                                     c.selection.getFirstHazardPass().pass)) {}

static Literal classify(Attribute payload) {
  if (auto dense = dyn_cast<DenseElementsAttr>(payload))
    return dense.isSplat() ? Literal::Splat : Literal::Dense;
  if (isa<SparseElementsAttr>(payload))
    return Literal::Sparse;
  return isa<DenseResourceElementsAttr>(payload) ? Literal::Resource
                                                 : Literal::Splat;
}

Folded FoldModel::of(Value value) {
  if (auto found = folded.find(value); chainsFolds && found != folded.end())
    return found->second;
  Attribute payload = c.facts.payloadOf(value);
  return {value, payload ? classify(payload) : Literal::None};
}

Value FoldModel::finalValue(Value value) const {
  for (auto found = folded.find(value);
       found != folded.end() && found->second.value != value;
       found = folded.find(value))
    value = found->second.value;
  return value;
}

Elements FoldModel::splat(unsigned index) {
  Folded source = operand(index);
  if (source.literal != Literal::Splat)
    return {};
  Elements elements = c.facts.elementsOf(source.value);
  return elements.isSplat() ? elements : Elements();
}

Int FoldModel::constant(Value value) {
  return of(value).literal == Literal::Splat
             ? c.facts.elementsOf(value).splatInt()
             : Int();
}

std::optional<SmallVector<int64_t, 6>>
FoldModel::constants(const Param &param) {
  if (Value source = param.getOperand()) {
    Literal literal = of(source).literal;
    if (literal != Literal::Splat && literal != Literal::Dense)
      return std::nullopt;
  }
  IntList list = c.list(param);
  SmallVector<int64_t, 6> entries;
  for (int64_t i = 0; i < list.size(); ++i) {
    Int entry = list[i];
    if (!entry.isKnown())
      return std::nullopt;
    entries.push_back(*entry);
  }
  return list.isEnumerable() ? std::optional(entries) : std::nullopt;
}

Operation *FoldModel::producer(Value value, OpKind kind) {
  Folded source = of(value);
  Operation *op = source.value.getDefiningOp();
  return source.literal == Literal::None && c.facts.kindOf(op) == kind
             ? op
             : nullptr;
}

static bool isPermutation(ArrayRef<int64_t> perms) {
  SmallVector<int64_t, 6> sorted(perms);
  llvm::sort(sorted);
  return llvm::equal(sorted,
                     llvm::seq<int64_t>(0, static_cast<int64_t>(perms.size())));
}

TransposeChain FoldModel::transposeChain(Operation *op) {
  if (auto found = mergedTransposes.find(op); found != mergedTransposes.end())
    return found->second;
  TransposeChain chain{op->getOperand(0), {}};
  if (auto perms = constants(viewTransposePerms(op));
      perms && isPermutation(*perms))
    chain.perms = *perms;
  return chain;
}

int64_t FoldModel::flattenedOperands(Operation *concat) const {
  auto found = flattenedConcats.find(concat);
  return found == flattenedConcats.end() ? concat->getNumOperands()
                                         : found->second;
}

void FoldModel::predict() {
  Operation *op = c.op;
  if (c.kind == OpKind::Transpose && !patternPass.empty()) {
    if (Operation *inner = producer(op->getOperand(0), OpKind::Transpose)) {
      TransposeChain first = transposeChain(inner);
      TransposeChain chain = transposeChain(op);
      if (!chain.perms.empty() && chain.perms.size() == first.perms.size()) {
        for (int64_t &entry : chain.perms)
          entry = first.perms[entry];
        mergedTransposes[op] = {first.source, chain.perms, /*isMerged=*/true};
      }
    }
  } else if (c.kind == OpKind::Concat) {
    int64_t count = 0;
    for (Value input : op->getOperands()) {
      Operation *inner = producer(input, OpKind::Concat);
      bool isAbsorbed =
          inner && viewAxis(inner, c.kind) == viewAxis(op, c.kind);
      count = std::min<int64_t>(
          count + (isAbsorbed ? flattenedOperands(inner) : 1), INT32_MAX);
    }
    if (count != op->getNumOperands())
      flattenedConcats[op] = count;
  }

  std::optional<Folded> outcome = predictFold(c, *this);
  if (outcome) {
    outcome->needsEarlierFolds = false;
    for (Value input : op->getOperands()) {
      outcome->needsPattern |= of(input).needsPattern;
      outcome->needsEarlierFolds |= folded.contains(input);
    }
    if (outcome->needsPattern && (patternPass.empty() || !chainsFolds))
      outcome.reset();
  }
  lastOp = op;
  lastFolds = outcome.has_value();
  if (outcome)
    folded[op->getResult(0)] = *outcome;
}

const Folded *FoldModel::fate() {
  if (c.op == lastOp && !lastFolds)
    return nullptr;
  auto found = folded.find(c.op->getResult(0));
  if (found == folded.end())
    return nullptr;
  if (found->second.needsPattern)
    c.blame(patternPass);
  return &found->second;
}

bool FoldModel::becomesConstant() {
  const Folded *outcome = fate();
  return outcome && outcome->value == c.op->getResult(0);
}

Value FoldModel::forwarded() {
  const Folded *outcome = fate();
  return outcome && outcome->value != c.op->getResult(0) ? outcome->value
                                                         : Value();
}

/// Errs towards yes: not every 1x1 depthwise_conv2d is decomposed.
bool FoldModel::becomesMulByZero(Operation *depthwise) {
  Value weight = depthwise->getOperand(1);
  return extentOf(weight.getType(), 0).is(1) &&
         extentOf(weight.getType(), 1).is(1) &&
         c.facts.elementsOf(weight).isZeroSplat() &&
         !c.selection.firstOf({kDecompositionsPass}).empty();
}

/// Whether the user folds to something that this operand has no part in.
bool FoldModel::isIgnored(OpOperand &use) {
  Operation *user = use.getOwner();
  OpKind kind = c.facts.kindOf(user);
  if (kind == OpKind::DepthwiseConv2D)
    return use.getOperandNumber() == 0 && becomesMulByZero(user);
  auto found = user->getNumResults() == 1 ? folded.find(user->getResult(0))
                                          : folded.end();
  if (found == folded.end())
    return false;
  if (kind == OpKind::TensorDim || kind == OpKind::TensorRank)
    return use.getOperandNumber() == 0;
  Folded source = of(use.get());
  if (kind == OpKind::Select)
    return use.getOperandNumber() != 0 && found->second.value != source.value;
  return found->second.value == user->getResult(0) &&
         source.literal == Literal::None;
}

/// One backward sweep. A use that comes earlier in the IR, as in a loop, counts
/// as live.
void FoldModel::findDeadOps() {
  if (std::exchange(knowsDeadOps, true))
    return;
  std::vector<Operation *> ops;
  c.root->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : llvm::reverse(llvm::drop_begin(ops))) {
    auto isDead = [&](Operation *user) { return deadOps.contains(user); };
    auto isUnread = [&](OpOperand &use) {
      return isDead(use.getOwner()) || isIgnored(use);
    };
    if (llvm::all_of(op->getUses(), isUnread) && wouldOpBeTriviallyDead(op))
      op->walk([&](Operation *nested) { deadOps.insert(nested); });

    auto letsGo = [&](OpOperand &use) {
      Operation *user = use.getOwner();
      if (isDead(user))
        return true;
      auto found = user->getNumResults() == 1 ? folded.find(user->getResult(0))
                                              : folded.end();
      return found != folded.end() &&
             (found->second.value != of(use.get()).value ||
              absorbedOps.contains(user));
    };
    if (op->getNumResults() == 1 && llvm::all_of(op->getUses(), letsGo))
      absorbedOps.insert(op);
  }
}

bool FoldModel::isLive(Operation *op) {
  if (!c.isWalkComplete())
    return true;
  findDeadOps();
  return !deadOps.contains(op);
}

bool FoldModel::survives() {
  return chainsFolds ? isLive() && !absorbedOps.contains(c.op) : isReached();
}

bool FoldModel::isReached() {
  if (isBottomUp() || c.hazard().afterCleanup)
    return isLive();
  return !c.op->use_empty() || !removesDeadOps(c.hazard().pass);
}

bool FoldModel::isBottomUp() const {
  StringRef first = c.selection.getFirstHazardPass().pass;
  return first != kCanonicalizePass && llvm::is_contained(kGreedyPasses, first);
}

bool FoldModel::isUsedOnlyBy(OpKind kind) {
  return llvm::all_of(c.op->getUsers(), [&](Operation *user) {
    return c.facts.kindOf(user) == kind;
  });
}

/// TOSA ops, and most others, take any type that is compatible.
static bool insistsOnType(Operation *user, OpKind kind, Type replacement) {
  switch (kind) {
  case OpKind::TensorCollapseShape:
  case OpKind::TensorExpandShape:
  case OpKind::TensorInsert:
  case OpKind::TensorInsertSlice:
    return true;
  case OpKind::TensorConcat:
  case OpKind::TensorExtract:
  case OpKind::TensorExtractSlice:
  case OpKind::TensorGather:
  case OpKind::TensorPad:
    return !isRanked(replacement);
  default:
    break;
  }
  return !isTosa(kind) &&
         (user->hasTrait<OpTrait::IsTerminator>() ||
          user->hasTrait<OpTrait::SameOperandsAndResultType>() ||
          isa<CallOpInterface>(user));
}

Operation *FoldModel::findStrictUser(Type replacement) {
  SmallVector<Operation *> pending(c.op->getUsers());
  while (!pending.empty()) {
    Operation *user = pending.pop_back_val();
    OpKind kind = c.facts.kindOf(user);
    if (insistsOnType(user, kind, replacement) && isLive(user))
      return user;
    // Bottom-up, a cast that changes nothing is gone before the op is folded.
    if (isBottomUp() && (kind == OpKind::TensorCast || kind == OpKind::Cast) &&
        user->getOperand(0).getType() == user->getResult(0).getType())
      llvm::append_range(pending, user->getUsers());
  }
  return nullptr;
}

void addFoldModel(RuleRegistry &rules) {
  CheckFn predict = [](OpCheck &c) { FoldModel::get(c).predict(); };
  rules.addHazardObserver(kComparisons, predict);
  rules.addHazardObserver(kReductions, predict);
  rules.addHazardObserver({OpKind::Abs,
                           OpKind::Add,
                           OpKind::ArgMax,
                           OpKind::Cast,
                           OpKind::Clamp,
                           OpKind::Concat,
                           OpKind::Exp,
                           OpKind::IntDiv,
                           OpKind::Log,
                           OpKind::Mul,
                           OpKind::Negate,
                           OpKind::Pad,
                           OpKind::Reciprocal,
                           OpKind::Reshape,
                           OpKind::Resize,
                           OpKind::Reverse,
                           OpKind::Select,
                           OpKind::Slice,
                           OpKind::Sub,
                           OpKind::Tile,
                           OpKind::Transpose,
                           OpKind::TensorCast,
                           OpKind::TensorDim,
                           OpKind::TensorExtract,
                           OpKind::TensorRank,
                           OpKind::ArithAddI,
                           OpKind::ArithMulI,
                           OpKind::ArithSubI,
                           OpKind::ArithIndexCast,
                           OpKind::TensorCollapseShape,
                           OpKind::TensorExpandShape,
                           OpKind::TensorFromElements,
                           OpKind::TensorSplat},
                          predict);
}

} // namespace mlir::guard
