// Moves vectors from and to tensors and memrefs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Access.h"
#include "Families.h"
#include "Semantics/Terms/Path.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <set>

namespace mlir::guard::eval {

namespace {

constexpr const char *kOutside = "reaches outside its source";

bool requireKnownMask(Step &s, const Array *mask, bool mayHoldTerms = false) {
  return !mask || llvm::all_of(mask->cells(), [&](const Cell &cell) {
    return (mayHoldTerms && cell.isSymbolic()) || s.requireKnown(cell);
  });
}

/// Reads or writes lanes. In a memref, a lenient run may go on into the next
/// row.
class Lanes {
public:
  Lanes(Step &s, const Array &source, const Array &vector, bool writes)
      : s(s), source(source), memory(s.interpreter, source), vector(vector),
        writes(writes) {}

  /// Moves one element, which may be several lanes. `mayMiss` makes a read
  /// outside the source undefined in its value alone.
  bool move(int64_t lane, ArrayRef<int64_t> index, bool mayMiss = false) const {
    std::optional<int64_t> position = memory.locate(index);
    if (!position && s.isLenient() && source.layout)
      position = locateInBuffer(index);
    if (position)
      return moveAt(lane * memory.lanes(), *position);
    if (writes && source.layout)
      return s.require(false, kOutside);
    if (writes)
      fill(source, Cell::lacking(Status::BadIndex));
    else
      for (Cell &cell :
           vector.cells().slice(lane * memory.lanes(), memory.lanes()))
        cell = Cell::lacking(Status::BadIndex);
    if (mayMiss && !(source.layout && source.layout->allocation->isFreed)) {
      s.mayFault();
      return true;
    }
    return source.layout ? s.require(false, kOutside)
                         : s.expect(false, kOutside);
  }

  /// The same if `bit` of a mask is set, which may be a term.
  bool moveIf(Cell bit, int64_t lane, ArrayRef<int64_t> index) const {
    if (!bit.isSymbolic())
      return bit.integer == 0 || move(lane, index);
    Guarded isSet = s.path()->read(bit);
    s.path()->trapIf(isSet.poison);
    std::optional<int64_t> position = memory.locate(index);
    if (!position) {
      s.path()->trapIf(isSet.value);
      return true;
    }
    Cell stored;
    if (!s.requireTypes(memory.lanes() == 1) || !memory.read(*position, stored))
      return false;
    if (writes)
      return memory.write(*position,
                          choose(s, vector.format, bit, vector[lane], stored));
    vector[lane] = choose(s, vector.format, bit, stored, vector[lane]);
    return true;
  }

  bool requireAlignedAt(ArrayRef<int64_t> origin) const {
    std::optional<int64_t> position = memory.locate(origin);
    return !position || requireAligned(s.interpreter, s.op, source, *position);
  }

private:
  std::optional<int64_t> locateInBuffer(ArrayRef<int64_t> index) const {
    WideInt position = source.layout->offset;
    for (auto [at, stride] : llvm::zip(index, source.layout->strides))
      if (position += WideInt(at) * stride; position != int64_t(position))
        return std::nullopt;
    position *= memory.lanes();
    return memory.holds(position)
               ? std::optional(static_cast<int64_t>(position))
               : std::nullopt;
  }

  bool moveAt(int64_t lane, int64_t position) const {
    for (int64_t i = 0; i < memory.lanes(); ++i)
      if (!(writes ? memory.write(position + i, vector[lane + i])
                   : memory.read(position + i, vector[lane + i])))
        return false;
    return true;
  }

  Step &s;
  const Array &source;
  Memory memory;
  const Array &vector;
  bool writes;
};

int64_t advanced(int64_t start, int64_t distance) {
  return toExtent(WideInt(start) + distance);
}

/// The shape of a vector without the lanes of the source's own elements.
ArrayRef<int64_t> outerShape(const Array &vector, const Array &source) {
  size_t inner = source.layout ? source.layout->element.size() : 0;
  return ArrayRef(vector.shape).drop_back(std::min(inner, vector.shape.size()));
}

bool requireWholeElements(Step &s, const Array &vector, const Array &source) {
  return s.requireTypes(
      source.format.storesLike(vector.format) &&
      (!source.layout ||
       ArrayRef(vector.shape).take_back(source.layout->element.size()) ==
           ArrayRef(source.layout->element)));
}

struct TransferForm {
  /// For each dimension of the vector, that of the source; -1 if it is
  /// repeated.
  Extents axes;
  SmallVector<bool> isInBounds;
  /// A mask has the dimensions of the source that are used, in their own order.
  Extents maskStrides;
  int64_t maskSize = 1;
  bool hasMask = false;
};

TransferForm readForm(VectorTransferOpInterface op) {
  TransferForm form{{}, op.getInBoundsValues(), {}};
  form.hasMask = bool(op.getMask());
  AffineMap map = op.getPermutationMap();
  for (AffineExpr expr : map.getResults()) {
    auto dim = dyn_cast<AffineDimExpr>(expr);
    form.axes.push_back(dim ? int64_t(dim.getPosition()) : -1);
  }
  Extents shape = *declaredShapeOf(op.getVectorType());
  form.maskStrides.resize(form.axes.size(), 0);
  for (int64_t axis = map.getNumDims(); axis-- > 0;)
    for (auto [used, extent, stride] :
         llvm::zip(form.axes, shape, form.maskStrides))
      if (used == axis)
        stride = std::exchange(form.maskSize,
                               toExtent(WideInt(form.maskSize) * extent));
  return form;
}

bool transfer(Step &s) {
  const TransferForm &form = s.remember(
      [&] { return readForm(cast<VectorTransferOpInterface>(s.op)); });
  bool writes = isa<vector::TransferWriteOp>(s.op),
       isMemRef = bool(s[writes].layout);
  if ((writes && !isMemRef && !s.addUpdateOf(1)) ||
      (!writes && !s.addDeclaredResult()))
    return false;
  const Array &source = writes && !isMemRef ? s.results[0] : s[writes];
  const Array &vector = writes ? s[0] : s.results[0];
  const Array *mask = form.hasMask ? &s.operands.back() : s.interpreter.mask;
  ArrayRef<Array> rest = ArrayRef(s.operands).drop_front(1 + writes);
  ArrayRef<int64_t> shape = outerShape(vector, source);
  Extents origin;
  if (!requireWholeElements(s, vector, source) ||
      !s.requireTypes(shape.size() == form.axes.size() &&
                      (!mask || mask->size() == form.maskSize)) ||
      !requireKnownMask(s, mask, /*mayHoldTerms=*/true) ||
      !s.readIndex(rest.take_front(source.rank()), origin))
    return false;
  for (auto [axis, at, extent] : llvm::enumerate(origin, source.shape))
    if (!s.expect(at >= 0 &&
                      (at < extent || llvm::is_contained(form.axes, axis)),
                  kOutside))
      return false;
  if (!writes)
    for (auto [i, cell] : llvm::enumerate(vector.cells()))
      cell = rest[source.rank()]
                 [static_cast<int64_t>(i) % rest[source.rank()].size()];

  Lanes lanes(s, source, vector, writes);
  Extents lane(shape.size(), 0), index = origin;
  int64_t number = 0;
  do {
    bool takesPart = true;
    int64_t maskLane = 0;
    for (size_t i = 0; i < lane.size(); ++i) {
      if (int64_t axis = form.axes[i]; axis >= 0) {
        index[axis] = advanced(origin[axis], lane[i]);
        takesPart &= form.isInBounds[i] || index[axis] < source.shape[axis];
        maskLane += lane[i] * form.maskStrides[i];
      }
    }
    if (takesPart && !(mask ? lanes.moveIf((*mask)[maskLane], number, index)
                            : lanes.move(number, index)))
      return false;
    ++number;
  } while (nextIndex(lane, shape));
  return s.interpreter.spend(WideInt(vector.size()) * kWorkPerOp);
}

/// Moves the lanes that `mask` has set, which may be null, to or from the last
/// dimensions of `source`. If `isPacked`, those of a row lie side by side.
bool moveBlock(Step &s, const Array &source, ArrayRef<int64_t> origin,
               const Array &vector, const Array *mask, bool isPacked) {
  bool writes = s.formats.empty();
  ArrayRef<int64_t> shape = outerShape(vector, source);
  Lanes lanes(s, source, vector, writes);
  if (!requireWholeElements(s, vector, source) ||
      !requireKnownMask(s, mask, /*mayHoldTerms=*/!isPacked) ||
      !lanes.requireAlignedAt(origin))
    return false;
  if (shape.size() > origin.size() &&
      !llvm::all_of(shape.drop_back(origin.size()),
                    [](int64_t extent) { return extent == 1; }))
    return s.refuse();
  Extents lane(shape.size(), 0);
  int64_t number = 0, packed = 0;
  do {
    Extents index(origin);
    for (auto [at, distance] :
         llvm::zip(llvm::reverse(index), llvm::reverse(lane)))
      at = advanced(at, distance);
    if (isPacked && !index.empty() && !lane.empty()) {
      packed = lane.back() == 0 ? 0 : packed;
      index.back() = advanced(origin.back(), packed);
    }
    if (!(mask ? lanes.moveIf((*mask)[number], number, index)
               : lanes.move(number, index, /*mayMiss=*/!writes)))
      return false;
    packed += mask && (*mask)[number].integer != 0;
    ++number;
  } while (nextIndex(lane, shape));
  return s.interpreter.spend(WideInt(vector.size()) * kWorkPerOp);
}

bool loadOrStore(Step &s) {
  size_t source = s.formats.empty() ? 1 : 0;
  Extents origin;
  return s.readIndex(ArrayRef(s.operands).drop_front(source + 1), origin) &&
         moveVector(s, s[source], origin);
}

/// The operands are the memref, an index, the mask and a vector.
template <bool IsPacked>
bool moveMasked(Step &s) {
  size_t last = s.operands.size() - 1;
  Extents origin;
  if (!s.readIndex(ArrayRef(s.operands).slice(1, s[0].rank()), origin) ||
      (!s.formats.empty() && !s.addUpdateOf(last)))
    return false;
  return moveBlock(s, s[0], origin, s.formats.empty() ? s[last] : s.results[0],
                   &s[last - 1], IsPacked);
}

/// The operands are the source, an index, the distances, the mask and a vector.
template <bool Writes>
bool moveScattered(Step &s) {
  size_t last = s.operands.size() - 1;
  const Array &distances = s[last - 2], &mask = s[last - 1],
              *outer = s.interpreter.mask;
  Extents origin;
  if (!s.readIndex(ArrayRef(s.operands).slice(1, s[0].rank()), origin) ||
      !requireKnownMask(s, &mask) || !requireKnownMask(s, outer) ||
      !s.requireTypes(!origin.empty() &&
                      (!s[0].layout || s[0].layout->element.empty()) &&
                      (!outer || outer->size() == mask.size())) ||
      (!s.formats.empty() && !s.addUpdateOf(Writes ? 0 : last)))
    return false;
  const Array &source = Writes && !s.formats.empty() ? s.results[0] : s[0];
  const Array &vector = Writes ? s[last] : s.results[0];
  Lanes lanes(s, source, vector, Writes);
  std::set<int64_t> seen;
  for (int64_t lane = 0; lane < mask.size(); ++lane) {
    if (outer && (*outer)[lane].integer == 0 && !Writes)
      vector[lane] = Cell::lacking(Status::Uninitialised);
    if (mask[lane].integer == 0 || (outer && (*outer)[lane].integer == 0))
      continue;
    Extents index = origin;
    index.back() = advanced(origin.back(), distances[lane].integer);
    // The vectorizer gives a distance in the whole of a tensor.
    for (size_t axis = index.size() - 1;
         axis > 0 && s.isLenient() && source.size() > 0 && !source.layout;
         --axis) {
      index[axis - 1] =
          advanced(index[axis - 1], index[axis] / source.shape[axis]);
      index[axis] %= source.shape[axis];
    }
    if (!s.requireKnown(distances[lane]) ||
        !s.expect(!Writes || seen.insert(distances[lane].integer).second,
                  "has an index twice") ||
        !lanes.move(lane, index))
      return false;
  }
  return s.interpreter.spend(WideInt(vector.size()) * kWorkPerOp);
}

} // namespace

bool moveVector(Step &s, const Array &memref, ArrayRef<int64_t> origin) {
  return (s.formats.empty() || s.addDeclaredResult()) &&
         moveBlock(s, memref, origin, s.formats.empty() ? s[0] : s.results[0],
                   nullptr, /*isPacked=*/false);
}

void addVectorMemoryOps(Handlers &handlers) {
  handlers.add({"vector.transfer_read", "vector.transfer_write"}, transfer);
  handlers.add({"vector.load", "vector.store"}, loadOrStore);
  handlers.add({"vector.maskedload", "vector.maskedstore"}, moveMasked<false>);
  handlers.add({"vector.expandload", "vector.compressstore"}, moveMasked<true>);
  handlers.add({"vector.gather"}, moveScattered<false>);
  handlers.add({"vector.scatter"}, moveScattered<true>);
}

} // namespace mlir::guard::eval
