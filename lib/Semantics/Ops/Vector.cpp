// The vector ops that vectorizers and test programs use most. The others are
// left to compiled code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"
#include "Semantics/Effects.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::guard::eval {
namespace {

ArrayRef<int64_t> shapeOf(Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  return type ? type.getShape() : ArrayRef<int64_t>();
}

Array *addDeclaredResult(Step &s) {
  return s.addResult(shapeOf(s.op->getResult(0)));
}

bool unsupported(Step &s) {
  return s.interpreter.stop(Outcome::Kind::Unsupported,
                            "'" + s.op->getName().getStringRef() +
                                "' cannot be evaluated in this form");
}

/// Moves a vector from or to a tensor or a memref.
struct Transfer {
  const Array &memory;
  Extents origin;
  /// For each dimension of the vector, that of the memory, or a constant.
  AffineMap map;
  /// Where it is not promised, a lane outside the memory is left out.
  SmallVector<bool> isInBounds;
  const Array *mask = nullptr;

  /// Calls `visit(lane, index)` for each lane that takes part.
  bool forEachLane(const Array &vector,
                   function_ref<bool(int64_t, ArrayRef<int64_t>)> visit) const {
    Extents lane(vector.rank(), 0);
    for (int64_t i = 0; i < vector.size(); ++i, nextIndex(lane, vector.shape)) {
      Extents index = origin;
      bool takesPart = !mask || (*mask)[i].integer != 0;
      for (auto [expr, step, isPromised] :
           llvm::zip(map.getResults(), lane, isInBounds))
        if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
          int64_t &at = index[dim.getPosition()];
          at = toExtent(WideInt(at) + step);
          takesPart &= isPromised || at < memory.shape[dim.getPosition()];
        }
      if (takesPart && !visit(i, index))
        return false;
    }
    return true;
  }

  bool read(Step &s, Cell padding) const {
    Array *vector = addDeclaredResult(s);
    if (!vector)
      return false;
    std::fill(vector->cells().begin(), vector->cells().end(), padding);
    return forEachLane(*vector, [&](int64_t lane, ArrayRef<int64_t> index) {
      const Cell *cell = elementAt(memory, index);
      if (!cell)
        s.mayFault();
      (*vector)[lane] = cell ? *cell : Cell::lacking(Status::BadIndex);
      return true;
    });
  }

  bool write(Step &s) const {
    return forEachLane(s[0], [&](int64_t lane, ArrayRef<int64_t> index) {
      return store(s, memory, index, s[0][lane]);
    });
  }
};

bool transfer(Step &s) {
  auto op = cast<VectorTransferOpInterface>(s.op);
  bool writes = isa<vector::TransferWriteOp>(s.op);
  ArrayRef<Array> operands = ArrayRef(s.operands).drop_front(writes);
  if (writes && !operands[0].layout && !addCopy(s, operands[0]))
    return false;
  Transfer job{s.results.empty() ? operands[0] : s.results[0],
               {},
               op.getPermutationMap(),
               op.getInBoundsValues()};
  if (op.getMask()) {
    job.mask = &s.operands.back();
    if (!job.map.isMinorIdentity())
      return unsupported(s);
    for (const Cell &cell : job.mask->cells())
      if (!s.requireKnown(cell))
        return false;
  }
  int64_t rank = job.memory.rank();
  return s.readIndex(operands.slice(1, rank), job.origin) &&
         (writes ? job.write(s) : job.read(s, operands[1 + rank][0]));
}

bool loadOrStore(Step &s) {
  bool writes = s.formats.empty();
  ArrayRef<Array> operands = ArrayRef(s.operands).drop_front(writes);
  size_t rank = writes ? s[0].rank() : shapeOf(s.op->getResult(0)).size();
  if (rank > operands[0].shape.size())
    return unsupported(s);
  Transfer job{operands[0],
               {},
               AffineMap::getMinorIdentityMap(operands[0].rank(), rank,
                                              s.op->getContext()),
               SmallVector<bool>(rank, true)};
  if (!s.readIndex(operands.drop_front(), job.origin))
    return false;
  return writes ? job.write(s) : job.read(s, Cell());
}

bool broadcast(Step &s) {
  Array *result = addDeclaredResult(s);
  if (!result)
    return false;
  Box box{result->shape, Extents(result->rank(), 0)};
  for (auto [step, extent, stride] :
       llvm::zip(llvm::reverse(box.strides), llvm::reverse(s[0].shape),
                 llvm::reverse(stridesOf(s[0].shape))))
    step = extent == 1 ? 0 : stride;
  box.read(s[0], *result);
  return true;
}

bool shapeCast(Step &s) {
  return addReshaped(s, s[0], shapeOf(s.op->getResult(0)));
}

bool transpose(Step &s) {
  Array *result = addDeclaredResult(s);
  if (!result)
    return false;
  Box box{result->shape, {}};
  for (int64_t axis : cast<vector::TransposeOp>(s.op).getPermutation())
    box.strides.push_back(stridesOf(s[0].shape)[axis]);
  box.read(s[0], *result);
  return true;
}

/// The cells at a position; none if that lies outside.
MutableArrayRef<Cell> cellsAt(const Array &vector, Extents position,
                              int64_t count) {
  position.resize(vector.rank(), 0);
  Cell *first = elementAt(vector, position);
  return first ? MutableArrayRef(first, count) : MutableArrayRef<Cell>();
}

void poison(const Array &array) {
  for (Cell &cell : array.cells())
    cell = Cell::lacking(Status::Poison);
}

bool extract(Step &s) {
  Extents position;
  if (!s.read(cast<vector::ExtractOp>(s.op).getMixedPosition(), position) ||
      !addDeclaredResult(s))
    return false;
  const Array &result = s.results[0];
  poison(result);
  llvm::copy(cellsAt(s[0], position, result.size()), result.cells().begin());
  return true;
}

bool insert(Step &s) {
  Extents position;
  if (!s.read(cast<vector::InsertOp>(s.op).getMixedPosition(), position) ||
      !addCopy(s, s[1]))
    return false;
  MutableArrayRef<Cell> target = cellsAt(s.results[0], position, s[0].size());
  if (target.empty())
    poison(s.results[0]);
  else
    llvm::copy(s[0].cells(), target.begin());
  return true;
}

bool createMask(Step &s) {
  Extents bounds;
  if (!s.readIndex(s.operands, bounds) || !addDeclaredResult(s))
    return false;
  const Array &mask = s.results[0];
  Extents lane(std::max<int64_t>(mask.rank(), 1), 0);
  for (Cell &cell : mask.cells()) {
    cell.integer = llvm::all_of_zip(lane, bounds, std::less<>());
    nextIndex(lane, mask.shape);
  }
  return true;
}

/// The order of a sum is open, so it needs the evaluator's errors.
bool reduce(Step &s) {
  vector::CombiningKind kind = cast<vector::ReductionOp>(s.op).getKind();
  const Format &format = s.format();
  if (kind != vector::CombiningKind::ADD)
    return unsupported(s);
  Sum sum(format);
  for (const Array &terms : s.operands)
    for (const Cell &term : terms.cells())
      sum.add(term);
  Cell total = sum.total();
  if (total.status == Status::Wrapped &&
      llvm::all_of(s.operands, [](const Array &terms) {
        return llvm::all_of(terms.cells(), std::mem_fn(&Cell::isKnown));
      }))
    total.status = Status::Known;
  return s.addScalar(format.isFloat() && total.isKnown()
                         ? roundReal(format, total.real, total.error)
                         : total);
}

bool print(Step &s) {
  for (const Array &value : s.operands)
    recordPrint(value, s.op, s.interpreter.outcome.events);
  return s.interpreter.allowsSteps(s.interpreter.outcome.events.size());
}

} // namespace

void addVectorOps(Handlers &handlers) {
  handlers.add({"vector.transfer_read", "vector.transfer_write"}, transfer);
  handlers.add({"vector.load", "vector.store"}, loadOrStore);
  handlers.add({"vector.broadcast", "vector.splat"}, broadcast);
  handlers.add({"vector.shape_cast"}, shapeCast);
  handlers.add({"vector.transpose"}, transpose);
  handlers.add({"vector.extract"}, extract);
  handlers.add({"vector.insert"}, insert);
  handlers.add({"vector.create_mask"}, createMask);
  handlers.add({"vector.reduction"}, reduce);
  handlers.add({"vector.print"}, print);
}

} // namespace mlir::guard::eval
