// Shrinks IR while a predicate holds. It starts from one op alone and grows
// only if it must, so the size of the model hardly matters.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reducer.h"

#include "Redaction.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::guard {
namespace {

class Reducer {
public:
  Reducer(Operation *anchor, function_ref<bool(const Slice &)> keepsFault)
      : anchor(anchor), keepsFault(keepsFault) {}

  Slice reduce(Operation *seed) {
    if (seed && !isa<SymbolOpInterface>(seed) && !isFunction(seed) &&
        grow(seed))
      shrink();
    dropData();
    dropAttributes();
    return best;
  }

private:
  /// Beyond this many runs, what has been found is good enough.
  static constexpr unsigned kMaxRuns = 400;

  bool accept(Slice slice) {
    if (++runs > kMaxRuns || !keepsFault(slice))
      return false;
    best = std::move(slice);
    return true;
  }

  /// Tries ever wider circles of producers and users around `seed`.
  bool grow(Operation *seed) {
    std::vector<Operation *> all = sliceableOpsAround(seed);
    if (all.empty())
      return false;
    Block *body = all.front()->getBlock();
    if (seed->getBlock() != body && accept({withParameters({seed}, all), {}}))
      return true;
    seed = body->findAncestorOpInBlock(*seed);
    if (!seed)
      return false;

    llvm::SetVector<Operation *> circle;
    auto add = [&](Operation *op) {
      op = op ? body->findAncestorOpInBlock(*op) : nullptr;
      if (op && op != &body->back())
        circle.insert(op);
    };
    if (seed == &body->back())
      llvm::for_each(seed->getOperands(),
                     [&](Value v) { add(v.getDefiningOp()); });
    add(seed);
    size_t visited = 0;
    for (unsigned radius = 0; visited < circle.size(); ++radius) {
      if ((radius == 0 || llvm::isPowerOf2_32(radius)) &&
          accept({withParameters(circle.getArrayRef(), all), {}}))
        return true;
      for (size_t end = circle.size(); visited < end; ++visited) {
        Operation *op = circle[visited];
        op->walk([&](Operation *nested) {
          for (Value operand : nested->getOperands())
            add(operand.getDefiningOp());
        });
        // A constant ties together ops that have nothing else in common.
        if (op->getNumOperands() != 0 || op == seed)
          llvm::for_each(op->getUsers(), add);
      }
    }
    return accept({withParameters(circle.getArrayRef(), all), {}}) ||
           accept({all, {}});
  }

  /// Removes runs of ops, of halving length, while the fault stays.
  void shrink() {
    for (size_t length = std::max<size_t>(best.ops.size() / 2, 1);
         length > 0;) {
      size_t before = best.ops.size();
      // From the end, so that an op goes before those that it uses.
      for (size_t end = before; end > 0 && best.ops.size() > length;) {
        size_t start = end - std::min(end, length);
        Slice smaller = best;
        smaller.ops.erase(smaller.ops.begin() + static_cast<ptrdiff_t>(start),
                          smaller.ops.begin() + static_cast<ptrdiff_t>(end));
        accept(std::move(smaller));
        end = start;
      }
      if (length > 1 || best.ops.size() == before)
        length /= 2;
    }
  }

  /// Adds as many of `items` to a set of the slice as the fault allows. However
  /// many runs that takes: what stays is given away.
  template <typename T>
  void addMost(llvm::DenseSet<T> Slice::*set, ArrayRef<T> items) {
    if (items.empty())
      return;
    Slice lighter = best;
    (lighter.*set).insert(items.begin(), items.end());
    if (keepsFault(lighter)) {
      best = std::move(lighter);
    } else if (items.size() > 1) {
      addMost(set, items.take_front(items.size() / 2));
      addMost(set, items.drop_front(items.size() / 2));
    }
  }

  /// Swaps the data of the constants that are left for stand-ins.
  void dropData() {
    SmallVector<Operation *> holders;
    for (Operation *op :
         best.ops.empty() ? ArrayRef(anchor) : ArrayRef(best.ops))
      op->walk([&](Operation *nested) {
        if (holdsBulkData(nested))
          holders.push_back(nested);
      });
    addMost<Operation *>(&Slice::emptied, holders);
  }

  void dropAttributes() {
    llvm::SetVector<StringAttr> attached, revealing;
    // Never freed: it may be what the verifier dies on.
    ModuleOp module = buildSlice(anchor, best).release();
    module->walk([&](Operation *op) {
      for (StringAttr name : findAttachedAttributes(op))
        attached.insert(name);
      for (NamedAttribute named : op->getAttrDictionary())
        if (blankPaths(named.getValue()) != named.getValue())
          revealing.insert(named.getName());
    });
    addMost(&Slice::dropped, attached.getArrayRef());
    addMost(&Slice::blanked, revealing.getArrayRef());
    Slice plainer = best;
    plainer.blanksTypes = blankTypes(module);
    if (plainer.blanksTypes && keepsFault(plainer))
      best = std::move(plainer);
  }

  Operation *anchor;
  function_ref<bool(const Slice &)> keepsFault;
  /// At first the whole op.
  Slice best;
  unsigned runs = 0;
};

} // namespace

Slice reduce(Operation *anchor, Operation *seed,
             function_ref<bool(const Slice &)> keepsFault) {
  return Reducer(anchor, keepsFault).reduce(seed);
}

} // namespace mlir::guard
