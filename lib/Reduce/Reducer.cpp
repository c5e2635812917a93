// Shrinks IR while a predicate holds. It first tries one op alone and then ever
// more around it, so the size of the model hardly matters. Then it makes edits
// of each kind, the largest first, until none is left that keeps the fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reducer.h"

#include "Process/Workers.h"
#include "Redaction.h"
#include "Structure.h"
#include "Support/Hashing.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace mlir::guard {

/// Takes away the loops and the branches between `op` and `scope`.
static void flattenAround(Operation *op, Operation *scope, Slice &slice) {
  for (; op != scope; op = op->getParentOp()) {
    if (op->getParentOp() != scope)
      slice.inlined.insert(op->getParentOp());
    else if (!op->getParentRegion()->hasOneBlock())
      slice.straightened.insert(op->getParentRegion());
  }
}

Slice cutOut(Operation *op, Operation *anchor) {
  Slice slice;
  slice.keepOnly(withParameters(op), anchor);
  flattenAround(op, scopeAround(op, anchor), slice);
  return slice;
}

namespace {

class Reducer {
public:
  Reducer(Operation *anchor, Operation *seed, SlicePredicate keepsFault,
          unsigned jobs)
      : anchor(anchor), seed(seed), keepsFault(keepsFault), jobs(jobs),
        best(measure(Slice())) {}

  Slice reduce() && {
    if (seed)
      cutAroundSeed();
    for (Size before{}; before != best.size && runs < kMaxRuns;) {
      before = best.size;
      dropOps();
      removeBranches();
      inlineRegions();
      Slice other = best.slice;
      other.keepsSignatures ^= true;
      // Where no edit got through, the signatures may have been in the way.
      if (!tryEach(other) && best.slice.dropped.empty() &&
          !std::exchange(best.slice.keepsSignatures, true))
        before = {};
    }
    shrinkExtents();
    dropData();
    dropAttributes();
    return std::move(best.slice);
  }

private:
  /// Beyond this many runs, what has been found is good enough.
  static constexpr unsigned kMaxRuns = 1000;

  /// Counts ops, then operands and arguments, then extents.
  using Size = std::array<uint64_t, 3>;
  struct Candidate {
    Slice slice;
    Size size;
    uint64_t hash;
    std::vector<Operation *> kept;
  };
  using Edit = function_ref<void(Slice &, size_t item)>;

  Candidate measure(Slice slice) const {
    BuiltSlice built = buildSlice(anchor, slice);
    Size size{};
    OpHash hash;
    built.module.get()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      hash.addWiredOp(op);
      ++size[0];
      size[1] += op->getNumOperands();
      for (Region &region : op->getRegions())
        size[1] += region.empty() ? 0 : region.getNumArguments();
    });
    for (int64_t extent : findExtents(*built.module))
      size[2] += extent;
    return {std::move(slice), size, hash.get(), std::move(built.kept)};
  }

  /// Takes the first of `count` slices that is smaller and keeps the fault, and
  /// returns its number.
  std::optional<size_t> tryEach(size_t count,
                                function_ref<Slice(size_t)> make) {
    for (size_t next = 0; next < count && runs < kMaxRuns;) {
      SmallVector<std::pair<size_t, Candidate>, 0> batch;
      for (; next < count && batch.size() < jobs &&
             runs + batch.size() < kMaxRuns;
           ++next)
        if (Candidate candidate = measure(make(next));
            candidate.size < best.size && !failed.contains(candidate.hash) &&
            llvm::none_of(
                batch,
                [&](const auto &other) {
                  return other.second.hash == candidate.hash;
                }))
          batch.emplace_back(next, std::move(candidate));
      std::optional<size_t> found =
          findFirstAtOnce(batch.size(), [&](size_t number) {
            return keepsFault(batch[number].second.slice);
          });
      for (size_t i = 0; i < found.value_or(batch.size()); ++i, ++runs)
        failed.insert(batch[i].second.hash);
      if (found) {
        ++runs;
        best = std::move(batch[*found].second);
        return batch[*found].first;
      }
    }
    return std::nullopt;
  }

  bool tryEach(ArrayRef<Slice> slices) {
    return tryEach(slices.size(), [&](size_t i) { return slices[i]; })
        .has_value();
  }

  /// Makes `edit` on as many of `count` items as it can: on all at once, and
  /// then on runs of halving length.
  void editMost(size_t count, Edit edit) {
    // From the end, so that an op goes before those that it uses.
    auto left = llvm::to_vector(llvm::reverse(llvm::seq(count)));
    for (size_t length = count; length > 0 && !left.empty();
         length = length == 1 ? 0 : (length + 1) / 2)
      for (size_t start = 0; start < left.size();) {
        auto runAt = [&](size_t number) {
          return ArrayRef(left)
              .drop_front(start + (number * length))
              .take_front(length);
        };
        std::optional<size_t> found = tryEach(
            llvm::divideCeil(left.size() - start, length), [&](size_t number) {
              Slice slice = best.slice;
              for (size_t item : runAt(number))
                edit(slice, item);
              return slice;
            });
        if (!found)
          break;
        ArrayRef<size_t> done = runAt(*found);
        start += *found * length;
        left.erase(done.begin(), done.end());
      }
  }

  /// Ever wider circles of producers and users around the seed, in `scope`.
  std::vector<std::vector<Operation *>> findCircles(Operation *scope) const {
    llvm::SetVector<Operation *> circle;
    auto add = [&](Operation *op) {
      if (op && !endsBlock(op) && scope->isProperAncestor(op) &&
          !op->isProperAncestor(seed))
        circle.insert(op);
    };
    circle.insert(seed);
    std::vector<std::vector<Operation *>> circles;
    size_t visited = 0;
    for (unsigned radius = 0; visited < circle.size(); ++radius) {
      if (radius == 0 || llvm::isPowerOf2_32(radius))
        circles.push_back(withParameters(circle.getArrayRef()));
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
    circles.push_back(withParameters(circle.getArrayRef()));
    return circles;
  }

  void cutAroundSeed() {
    Operation *scope = scopeAround(seed, anchor);
    std::vector<std::vector<Operation *>> circles = findCircles(scope);
    enum Way : uint8_t { Flat, Nested, FlatUnderSameSignature, kWays };
    // The fault may need another symbol, such as a transform script.
    for (Operation *outer : {anchor, scope})
      if (tryEach(circles.size() * kWays, [&](size_t number) {
            Slice slice;
            slice.keepOnly(circles[number / kWays], outer);
            if (number % kWays != Nested)
              flattenAround(seed, scope, slice);
            slice.keepsSignatures = number % kWays == FlatUnderSameSignature;
            return slice;
          }))
        return;
  }

  std::vector<Operation *>
  findKept(function_ref<bool(Operation *)> isWanted) const {
    std::vector<Operation *> ops;
    llvm::copy_if(best.kept, std::back_inserter(ops), isWanted);
    return ops;
  }

  /// Level by level, so symbols go first.
  void dropOps() {
    auto depthOf = [&](Operation *op) {
      unsigned depth = 0;
      while ((op = op->getParentOp()) != anchor)
        depth += !best.slice.inlined.contains(op);
      return depth;
    };
    for (unsigned depth = 0;; ++depth) {
      std::vector<Operation *> ops =
          findKept([&](Operation *op) { return depthOf(op) == depth; });
      if (ops.empty())
        return;
      // What only looks like a terminator may go, but not with others.
      std::vector<Operation *> last;
      llvm::erase_if(ops, [&](Operation *op) {
        if (seed && op->isAncestor(seed))
          return true;
        if (endsBlock(op) && !op->isRegistered() &&
            op->getNumSuccessors() == 0 && !isFunction(op->getParentOp()))
          last.push_back(op);
        return endsBlock(op);
      });
      editMost(ops.size(),
               [&](Slice &slice, size_t i) { slice.dropped.insert(ops[i]); });
      editMost(last.size(),
               [&](Slice &slice, size_t i) { slice.dropped.insert(last[i]); });
    }
  }

  void removeBranches() {
    auto isBranch = [](Operation *op) { return op->getNumSuccessors() != 0; };
    std::vector<Operation *> branches = findKept(isBranch);
    llvm::SetVector<Region *> regions;
    for (Operation *branch : branches)
      regions.insert(branch->getParentRegion());
    editMost(regions.size(), [&](Slice &slice, size_t i) {
      slice.straightened.insert(regions[i]);
    });
    for (bool takesLast : {false, true}) {
      branches = findKept(isBranch);
      editMost(branches.size(), [&](Slice &slice, size_t i) {
        slice.decided[branches[i]] =
            takesLast ? branches[i]->getNumSuccessors() - 1 : 0;
      });
    }
  }

  void inlineRegions() {
    std::vector<Operation *> ops = findKept([&](Operation *op) {
      return op->getNumRegions() != 0 && op != seed && !isFunction(op) &&
             !endsBlock(op) && !hasImpliedBody(op);
    });
    editMost(ops.size(),
             [&](Slice &slice, size_t i) { slice.inlined.insert(ops[i]); });
  }

  static std::set<int64_t> findExtents(Operation *root) {
    std::set<int64_t> extents;
    for (Type type : findTypes(root))
      if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
        for (int64_t extent : shaped.getShape())
          if (!ShapedType::isDynamic(extent))
            extents.insert(extent);
    return extents;
  }

  /// Extents that differ stay different, so that the types still tell which is
  /// which.
  void shrinkExtents() {
    constexpr int64_t kSmall = 32;
    std::set<int64_t> extents =
        findExtents(*buildSlice(anchor, best.slice).module);
    SmallVector<NewExtent> changes;
    int64_t unused = 1;
    for (int64_t extent :
         llvm::make_range(extents.upper_bound(kSmall), extents.end())) {
      while (extents.count(++unused))
        ;
      if (unused < extent)
        changes.push_back({extent, unused});
    }
    editMost(changes.size(), [&](Slice &slice, size_t i) {
      slice.retypings.emplace_back(changes[i]);
    });
  }

  /// Adds as many of `items` to a set of the slice as the fault allows. However
  /// many runs that takes: what stays is given away.
  template <typename T>
  void addMost(llvm::DenseSet<T> Slice::*set, ArrayRef<T> items) {
    if (items.empty())
      return;
    Slice lighter = best.slice;
    (lighter.*set).insert(items.begin(), items.end());
    if (keepsFault(lighter)) {
      best.slice = std::move(lighter);
    } else if (items.size() > 1) {
      addMost(set, items.take_front(items.size() / 2));
      addMost(set, items.drop_front(items.size() / 2));
    }
  }

  /// Swaps the data of the constants that are left for stand-ins.
  void dropData() {
    std::vector<Operation *> holders = findKept(holdsBulkData);
    for (Operation *op = anchor; op; op = op->getParentOp())
      if (holdsBulkData(op))
        holders.push_back(op);
    addMost<Operation *>(&Slice::emptied, holders);
  }

  void dropAttributes() {
    llvm::SetVector<StringAttr> attached, revealing;
    OwningOpRef<ModuleOp> module = buildSlice(anchor, best.slice).module;
    module->walk([&](Operation *op) {
      for (StringAttr name : findAttachedAttributes(op))
        attached.insert(name);
      for (NamedAttribute named : op->getAttrDictionary())
        if (blankPaths(named.getValue()) != named.getValue())
          revealing.insert(named.getName());
    });
    addMost(&Slice::stripped, attached.getArrayRef());
    addMost(&Slice::blanked, revealing.getArrayRef());
    Slice plainer = best.slice;
    plainer.blanksTypes = blankTypes(*module);
    if (plainer.blanksTypes && keepsFault(plainer))
      best.slice = std::move(plainer);
  }

  Operation *anchor, *seed;
  SlicePredicate keepsFault;
  unsigned jobs;
  /// At first the whole op.
  Candidate best;
  /// The hashes of the slices that do not keep the fault.
  llvm::DenseSet<uint64_t> failed;
  /// As many as one job would have made.
  unsigned runs = 0;
};

} // namespace

Slice reduce(Operation *anchor, Operation *seed, SlicePredicate keepsFault,
             unsigned jobs) {
  return Reducer(anchor,
                 seed && anchor->isProperAncestor(seed) ? seed : nullptr,
                 keepsFault, jobs)
      .reduce();
}

} // namespace mlir::guard
