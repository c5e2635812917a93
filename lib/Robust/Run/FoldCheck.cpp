// Compares the constants that a pass folds with the evaluator's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldCheck.h"

#include "Compat/RewriteHooks.h"
#include "Guard/Compat/OpKind.h"
#include "Support/Hashing.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

#include <mutex>

namespace mlir::guard {

namespace {
/// By anchor. A fold's hook has no room for a closure, and runs on any thread.
struct ActiveChecks {
  std::mutex mutex;
  llvm::DenseMap<Operation *, FoldCheck *> byAnchor;
} active;
} // namespace

bool isLive(Operation *op) {
  llvm::SmallPtrSet<Operation *, 16> reached;
  for (SmallVector<Operation *> pending{op}; !pending.empty();) {
    Operation *next = pending.pop_back_val();
    if (!reached.insert(next).second)
      continue;
    if (!wouldOpBeTriviallyDead(next))
      return true;
    // So much dead code is rare, and each op of a long chain may ask.
    constexpr size_t kEnough = 256;
    if (reached.size() > kEnough)
      return true;
    llvm::append_range(pending, next->getUsers());
  }
  return false;
}

bool FoldCheck::prepare(MLIRContext *context) {
  return observeFolds(context, observe);
}

FoldCheck::FoldCheck(Operation *anchor) : anchor(anchor) {
  copyConstantOps();
  std::scoped_lock lock(active.mutex);
  (void)prepare(anchor->getContext());
  outer = std::exchange(active.byAnchor[anchor], this);
}

FoldCheck::~FoldCheck() {
  copies.dropAllReferences();
  std::scoped_lock lock(active.mutex);
  if (outer)
    active.byAnchor[anchor] = outer;
  else
    active.byAnchor.erase(anchor);
}

void FoldCheck::observe(Operation *op, ArrayRef<Attribute> operands,
                        ArrayRef<OpFoldResult> results) {
  std::scoped_lock lock(active.mutex);
  for (Operation *parent = op; parent; parent = parent->getParentOp())
    if (FoldCheck *check = active.byAnchor.lookup(parent))
      return check->checkFold(op, operands, results);
}

static bool isLarge(Attribute constant) {
  constexpr size_t kBytes = 4096;
  auto dense = dyn_cast<DenseElementsAttr>(constant);
  return dense && dense.getRawData().size() > kBytes;
}

/// Most large folds are reshapes of weights, whose bytes must stay the same.
static bool keepsBytes(Operation *op, Attribute from, Attribute to) {
  return isLarge(from) && isLarge(to) &&
         llvm::is_contained({OpKind::Reshape, OpKind::TensorCollapseShape,
                             OpKind::TensorExpandShape, OpKind::TensorReshape},
                            kindOf(op->getName())) &&
         cast<DenseElementsAttr>(from).getRawData() ==
             cast<DenseElementsAttr>(to).getRawData();
}

void FoldCheck::checkFold(Operation *op, ArrayRef<Attribute> operands,
                          ArrayRef<OpFoldResult> results) {
  if (op->getNumRegions() != 0 || !eval::canEvaluate(op->getName()))
    return;
  if (auto folded = dyn_cast_if_present<Attribute>(results.front());
      folded && keepsBytes(op, operands.front(), folded))
    return (void)verified.insert(folded);

  SmallVector<eval::Constant, 3> inputs;
  for (auto [payload, type] : llvm::zip(operands, op->getOperandTypes()))
    if (std::optional<eval::Constant> input = evaluator.read(payload, type))
      inputs.push_back(std::move(*input));
  SmallVector<eval::Constant, 1> outputs;
  if (inputs.size() == op->getNumOperands())
    outputs = evaluator.apply(op, inputs);

  for (auto [right, result, type] :
       llvm::zip(outputs, results, op->getResultTypes())) {
    auto constant = dyn_cast_if_present<Attribute>(result);
    for (auto [operand, payload] : llvm::zip(op->getOperands(), operands))
      if (result == OpFoldResult(operand))
        constant = payload;
    std::optional<eval::Constant> folded =
        constant ? evaluator.read(constant, type) : std::nullopt;
    if (!folded)
      continue;
    std::string difference = evaluator.findDifference(right, *folded);
    if (difference.empty() && isLarge(constant))
      verified.insert(constant);
    else if (!difference.empty() && isLive(op))
      wrongFolds.push_back({op, Sighting(op), constant, difference});
  }
  if (std::exchange(evaluator.metTooLarge, false))
    unchecked = op->getLoc();
}

static bool isConstantLike(Operation *op) {
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

/// With its block, since an op in another may get its address and look alike.
static uint64_t hashOfUser(Operation *op) {
  OpHash hash;
  hash.add(op->getBlock());
  return hash.addAttributes(op).get();
}

void FoldCheck::copyConstantOps() {
  // An empty tensor stands for the destination of a linalg op.
  OpKindCache kinds;
  llvm::DenseSet<Operation *> computed;
  auto isKnown = [&](Value value) {
    Operation *op = value.getDefiningOp();
    return op && (op->getNumOperands() == 0
                      ? isConstantLike(op) || kinds(op) == OpKind::TensorEmpty
                      : computed.contains(op));
  };
  IRMapping mapping;
  auto copyOf = [&](Value value) {
    if (!mapping.contains(value))
      copies.push_back(value.getDefiningOp()->clone(mapping));
    return mapping.lookup(value);
  };

  llvm::SetVector<Operation *> usingOps;
  anchor->walk([&](Operation *op) {
    if (op->getNumOperands() == 0 || op->getNumResults() == 0 ||
        !llvm::all_of(op->getOperands(), isKnown) ||
        !eval::canEvaluate(op->getName()) || !isMemoryEffectFree(op))
      return;
    auto isFromAround = [](Operation *outer, Value value) {
      return !outer->isAncestor(value.getParentRegion()->getParentOp());
    };
    // The evaluator gets only the operands, so the copy must hold all else that
    // its regions use.
    bool isWhole = true;
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        isWhole &= nested == op || !isFromAround(op, operand) ||
                   isConstantLike(operand.getDefiningOp());
    });
    if (!isWhole)
      return;
    llvm::for_each(op->getOperands(), copyOf);
    copies.push_back(op->clone(mapping));
    op->walk([&](Operation *nested) {
      for (OpOperand &use : nested->getOpOperands())
        if (nested != op && isFromAround(op, use.get())) {
          Operation *user = mapping.lookup(nested);
          Operation *constant =
              OpBuilder(user).clone(*use.get().getDefiningOp());
          user->setOperand(use.getOperandNumber(), constant->getResult(0));
        }
    });
    computed.insert(op);
    usingOps.insert(op->user_begin(), op->user_end());
  });

  for (Operation *op : usingOps) {
    User user{Sighting(op), hashOfUser(op), {}};
    for (Value operand : op->getOperands())
      user.operands.emplace_back(isKnown(operand) ? copyOf(operand) : operand,
                                 isKnown(operand));
    users.try_emplace(op, std::move(user));
  }
}

std::optional<eval::Constant> FoldCheck::evaluateCopy(Value copy) {
  for (SmallVector<Operation *> pending{copy.getDefiningOp()};
       !values.contains(copy);) {
    Operation *op = pending.back();
    SmallVector<eval::Constant, 3> inputs;
    for (Value operand : op->getOperands())
      if (auto found = values.find(operand); found == values.end())
        pending.push_back(operand.getDefiningOp());
      else if (found->second)
        inputs.push_back(*found->second);
    if (pending.back() != op)
      continue;
    pending.pop_back();

    for (Value result : op->getResults())
      values[result] = std::nullopt;
    if (Attribute payload; matchPattern(op, m_Constant(&payload)))
      values[op->getResult(0)] =
          evaluator.read(payload, op->getResult(0).getType());
    else if (inputs.size() == op->getNumOperands())
      for (auto [result, value] :
           llvm::zip(op->getResults(), evaluator.apply(op, inputs)))
        values[result] = value;
  }
  return values[copy];
}

std::string FoldCheck::compare(Value copy, Value now) {
  Attribute constant;
  Attribute original;
  if (!matchPattern(now, m_Constant(&constant)) ||
      (matchPattern(copy, m_Constant(&original)) && original == constant) ||
      (wrongFolds.empty() && verified.contains(constant)))
    return {};
  std::optional<eval::Constant> right = evaluateCopy(copy);
  std::optional<eval::Constant> folded =
      right ? evaluator.read(constant, now.getType()) : std::nullopt;
  std::string difference =
      folded ? evaluator.findDifference(*right, *folded) : "";
  if (std::exchange(evaluator.metTooLarge, false))
    unchecked = copy.getLoc();
  // Weights are not kept for longer than it takes to check them.
  if (isLarge(constant))
    values.clear();
  return difference;
}

static Fault wrongFold(Location location, OperationName name,
                       StringRef difference) {
  Fault fault(location, FindingClass::kWrongValue, "gave a wrong result");
  fault.finding.opName = name.getStringRef();
  fault.finding.note(difference);
  return fault;
}

static bool returnsFromFunction(Operation *op) {
  return op->hasTrait<OpTrait::ReturnLike>() &&
         isa<FunctionOpInterface>(op->getParentOp());
}

/// A rewrite may make up for one operand with another, so only an op that is
/// otherwise as it was shows that a constant is wrong. The results of a
/// function stand each for itself.
std::optional<Fault> FoldCheck::checkUser(Operation *op, const User &user) {
  if (!user.sighting.matches(op) || user.attributes != hashOfUser(op) ||
      user.operands.size() != op->getNumOperands())
    return std::nullopt;
  bool isReturn = returnsFromFunction(op);
  SmallVector<Value, 3> operands(op->getOperands());
  if (op->hasTrait<OpTrait::IsCommutative>() && operands.size() > 1) {
    if (user.operands[0].second && user.operands[1].second)
      return std::nullopt;
    if (operands[0] == user.operands[1].first)
      std::swap(operands[0], operands[1]);
  }
  for (auto [before, now] : llvm::zip(user.operands, operands))
    if (!isReturn && !before.second && before.first != now)
      return std::nullopt;

  std::optional<Fault> fault;
  for (auto [before, now] : llvm::zip(user.operands, operands)) {
    std::string difference = before.second ? compare(before.first, now) : "";
    if (difference.empty())
      continue;
    Operation *source = before.first.getDefiningOp();
    if (!isReturn && (fault || isConstantLike(source)))
      return std::nullopt;
    if (!fault && !isConstantLike(source))
      fault = wrongFold(source->getLoc(), source->getName(), difference);
  }
  return fault && isLive(op) ? fault : std::nullopt;
}

FoldCheck::Result FoldCheck::finish() {
  Result result;
  llvm::DenseSet<Attribute> constants;
  llvm::DenseSet<Operation *> ops;
  if (!users.empty() || !wrongFolds.empty())
    anchor->walk([&](Operation *op) {
      if (auto user = users.find(op); user != users.end() && !result.fault) {
        result.fault = checkUser(op, user->second);
        // Another op of the same name and location may have taken its address.
        result.isCertain =
            result.fault && (returnsFromFunction(op) || !wrongFolds.empty());
      }
      if (wrongFolds.empty() || op->use_empty())
        return;
      ops.insert(op);
      if (Attribute constant; matchPattern(op, m_Constant(&constant)))
        constants.insert(constant);
    });
  result.unchecked = unchecked;

  // The first fold that took effect says more than any op that it feeds.
  for (const WrongFold &fold : wrongFolds) {
    if (ops.contains(fold.op) && fold.sighting.matches(fold.op))
      continue;
    bool survives = constants.contains(fold.constant);
    if (!survives && result.fault && !result.fault->finding.pattern.empty())
      continue;
    result.fault =
        wrongFold(fold.sighting.location, fold.sighting.name, fold.difference);
    result.fault->finding.pattern = "fold";
    result.isCertain |= survives;
    if (result.isCertain)
      break;
  }
  return result;
}

} // namespace mlir::guard
