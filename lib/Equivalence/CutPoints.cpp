// Cuts a change to a large function into small pieces.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CutPoints.h"

#include "Compat/Create.h"
#include "Dataflow.h"
#include "Semantics/Types.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard::eval {

OwningOpRef<Operation *> Piece::Side::build() const {
  OpBuilder builder(result.getContext());
  auto function = func::FuncOp::create(
      result.getLoc(), "piece",
      builder.getFunctionType(ValueRange(inputs).getTypes(), result.getType()));
  builder.setInsertionPointToStart(function.addEntryBlock());
  IRMapping mapping;
  mapping.map(inputs, function.getArguments());
  for (Operation *op : ops)
    builder.clone(*op, mapping);
  create<func::ReturnOp>(builder, result.getLoc(), mapping.lookup(result));
  return function.getOperation();
}

namespace {

double sizeOf(ValueRange values) {
  double size = 0;
  for (Value value : values) {
    double count = 1;
    for (int64_t extent : declaredShapeOf(value.getType()).value_or(Extents()))
      count *= static_cast<double>(std::max<int64_t>(extent, 1));
    size += count;
  }
  return size;
}

/// Whether a piece can take any value in its place. A pass may rely on what a
/// small constant or a list of indices holds.
bool isCuttable(Value value) {
  constexpr int64_t kMinWeights = 64;
  auto type = dyn_cast<RankedTensorType>(value.getType());
  Operation *op = value.getDefiningOp();
  if (!op)
    return true;
  if (!type || !type.hasStaticShape() || !type.getElementType().isIntOrFloat())
    return false;
  return op->getNumOperands() != 0 ||
         (op->hasTrait<OpTrait::ConstantLike>() &&
          sizeOf(value) > kMinWeights && isa<FloatType>(type.getElementType()));
}

class Cutter {
public:
  Cutter(const Dataflow &old, const Dataflow &now) : old(old), now(now) {}

  std::optional<Cut> run() {
    findTwins();
    for (auto [a, b] : llvm::zip(old.results(), now.results()))
      pending.insert({a, b});
    for (size_t done = 0; done < pending.size();)
      if (auto [a, b] = pending[done++]; !followAlike(a, b) && !addPiece(a, b))
        return std::nullopt;
    // An op that gives no result may still be undefined for its operands.
    for (Operation *op : now.ops)
      if (!covered.contains(op) && !isSpeculatable(op))
        return std::nullopt;
    for (Operation *op : old.ops)
      cut.size += sizeOf(op->getResults()) + sizeOf(op->getOperands());
    return std::move(cut);
  }

private:
  /// Guesses which old value each new one is: that of a like op on the same
  /// values, or that of the op whose location it has.
  void findTwins() {
    for (auto [a, b] : llvm::zip(old.arguments(), now.arguments()))
      addTwins(a, b);
    llvm::DenseMap<uint64_t, Operation *> byOperands;
    llvm::DenseMap<std::pair<Location, Type>, Value> oldByPlace, newByPlace;
    for (Operation *op : old.ops)
      byOperands.try_emplace(
          hashWith(old, op, [](Value value) { return value; }), op);
    for (auto [flow, byPlace] :
         {std::pair(&old, &oldByPlace), std::pair(&now, &newByPlace)})
      for (Operation *op : flow->ops)
        if (op->getNumResults() == 1 && op->getNumOperands() != 0)
          (*byPlace)[{op->getLoc(), op->getResultTypes()[0]}] =
              op->getResult(0);

    for (Operation *op : now.ops) {
      if (Operation *like = byOperands.lookup(hashWith(
              now, op, [&](Value value) { return twins.lookup(value); }))) {
        for (auto [a, b] : llvm::zip(like->getResults(), op->getResults()))
          addTwins(a, b);
      } else if (op->getNumResults() == 1 && isCuttable(op->getResult(0))) {
        std::pair place(op->getLoc(), op->getResultTypes()[0]);
        if (newByPlace.lookup(place) == op->getResult(0) &&
            oldByPlace.contains(place))
          addTwins(oldByPlace[place], op->getResult(0));
      }
    }
  }

  void addTwins(Value a, Value b) {
    twins[b] = a;
    hasTwin.insert(a);
  }

  /// Equal constants are one operand, however many ops make them.
  uint64_t hashWith(const Dataflow &flow, Operation *op,
                    function_ref<Value(Value)> asOld) const {
    OpHash hash;
    hash.add(flow[op].hash);
    for (Value input : flow[op].inputs) {
      Operation *maker = input.getDefiningOp();
      if (maker && flow[maker].inputs.empty())
        hash.add(flow[maker].hash + cast<OpResult>(input).getResultNumber());
      else
        hash.add(asOld(input).getAsOpaquePointer());
    }
    return hash.get();
  }

  /// Like ops on the same operands need not be run.
  bool followAlike(Value a, Value b) {
    Operation *first = a.getDefiningOp(), *second = b.getDefiningOp();
    if (!first || !second)
      return !first && !second && twins.lookup(b) == a;
    if (old[first].hash != now[second].hash ||
        cast<OpResult>(a).getResultNumber() !=
            cast<OpResult>(b).getResultNumber())
      return false;
    auto pairs = llvm::zip(old[first].inputs, now[second].inputs);
    if (!llvm::all_of(pairs, [&](auto pair) {
          auto [x, y] = pair;
          Operation *p = x.getDefiningOp(), *q = y.getDefiningOp();
          return twins.lookup(y) == x ||
                 (p && q && old[p].hash == now[q].hash) ||
                 (!twins.contains(y) && isCuttable(x) && isCuttable(y));
        }))
      return false;
    covered.insert(second);
    for (auto [x, y] : pairs)
      pending.insert({x, y});
    return true;
  }

  /// The ops behind `value`, back to where `stops`.
  static void grow(const Dataflow &flow, Value value,
                   llvm::SetVector<Operation *> &ops,
                   llvm::SetVector<Value> &frontier,
                   function_ref<bool(Value)> stops) {
    frontier.remove(value);
    for (SmallVector<Value> stack{value}; !stack.empty();) {
      Value next = stack.pop_back_val();
      Operation *op = next.getDefiningOp();
      if (!op || (next != value && !ops.contains(op) && isCuttable(next) &&
                  stops(next)))
        frontier.insert(next);
      else if (ops.insert(op))
        llvm::append_range(stack, flow[op].inputs);
    }
    frontier.remove_if(
        [&](Value other) { return ops.contains(other.getDefiningOp()); });
  }

  bool addPiece(Value a, Value b) {
    constexpr unsigned kMaxWidenings = 16;
    llvm::SetVector<Operation *> oldOps, newOps;
    llvm::SetVector<Value> oldInputs, newInputs;
    auto growOld = [&](Value value) {
      grow(old, value, oldOps, oldInputs,
           [&](Value x) { return hasTwin.contains(x); });
    };
    auto growNew = [&](Value value) {
      grow(now, value, newOps, newInputs,
           [&](Value y) { return twins.contains(y); });
    };
    growOld(a);
    growNew(b);
    // A fold may look through a value. The latest that only one side takes is
    // opened up.
    for (unsigned i = 0; i < kMaxWidenings; ++i) {
      llvm::DenseMap<Value, Value> taken;
      for (Value y : newInputs)
        taken[twins.lookup(y)] = y;
      Value latest;
      auto consider = [&](Value x) {
        Operation *op = x.getDefiningOp();
        if (op && oldInputs.contains(x) != taken.contains(x) &&
            (!latest || latest.getDefiningOp()->isBeforeInBlock(op)))
          latest = x;
      };
      llvm::for_each(oldInputs, consider);
      for (Value y : newInputs)
        consider(twins.lookup(y));
      if (!latest)
        break;
      if (oldInputs.contains(latest))
        growOld(latest);
      else
        growNew(taken[latest]);
    }

    Piece piece;
    piece.before.result = a;
    piece.after.result = b;
    for (Value y : newInputs) {
      Value x = twins.lookup(y);
      if (!oldInputs.contains(x) || llvm::is_contained(piece.before.inputs, x))
        return false;
      piece.before.inputs.push_back(x);
      piece.after.inputs.push_back(y);
      pending.insert({x, y});
    }
    visited += oldOps.size() + newOps.size();
    if (piece.before.inputs.size() != oldInputs.size() ||
        visited > kMaxWidenings * (old.ops.size() + now.ops.size()))
      return false;
    covered.insert(newOps.begin(), newOps.end());
    OpHash hash;
    finish(old, oldOps.getArrayRef(), piece.before, hash);
    finish(now, newOps.getArrayRef(), piece.after, hash);
    piece.hash = hash.get();
    for (Operation *op : oldOps)
      piece.size += sizeOf(op->getResults()) + sizeOf(op->getOperands());
    if (seen.insert(piece.hash).second)
      cut.pieces.push_back(std::move(piece));
    return true;
  }

  static void finish(const Dataflow &flow, ArrayRef<Operation *> ops,
                     Piece::Side &side, OpHash &hash) {
    side.ops.assign(ops.begin(), ops.end());
    llvm::sort(side.ops, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
    llvm::DenseMap<Value, uint64_t> numbers;
    auto addNumber = [&](Value value) {
      hash.add(numbers.try_emplace(value, numbers.size()).first->second);
    };
    for (Value input : side.inputs) {
      addNumber(input);
      hash.add(input.getType().getAsOpaquePointer());
    }
    for (Operation *op : side.ops) {
      hash.add(flow[op].hash);
      llvm::for_each(flow[op].inputs, addNumber);
      llvm::for_each(op->getResults(), addNumber);
    }
    addNumber(side.result);
  }

  const Dataflow &old, &now;
  /// By the new value.
  llvm::DenseMap<Value, Value> twins;
  llvm::DenseSet<Value> hasTwin;
  /// The pairs of values that have to be the same.
  llvm::SetVector<std::pair<Value, Value>> pending;
  llvm::DenseSet<Operation *> covered;
  llvm::DenseSet<uint64_t> seen;
  size_t visited = 0;
  Cut cut;
};

} // namespace

std::optional<Cut> cutIntoPieces(Operation *before, Operation *after) {
  Dataflow old, now;
  if (!old.read(before) || !now.read(after) || old.signature != now.signature)
    return std::nullopt;
  return Cutter(old, now).run();
}

} // namespace mlir::guard::eval
