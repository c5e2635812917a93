// Vector ops that make or move lanes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

namespace {

bool broadcast(Step &s) {
  Array *result = s.addDeclaredResult();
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
  return addReshaped(s, s[0], *s.instruction->results[0]->declaredShape);
}

bool transpose(Step &s) {
  Array *result = s.addDeclaredResult();
  if (!result)
    return false;
  Box box{result->shape, {}};
  Extents strides = stridesOf(s[0].shape);
  for (int64_t axis : listAttribute(s.op, "permutation"))
    box.strides.push_back(strides[axis]);
  box.read(s[0], *result);
  return true;
}

/// The offset of the part that the operands from `first` and the static
/// position name. Empty if the result is poison.
bool locatePart(Step &s, const Array &vector, size_t first,
                std::optional<int64_t> &offset) {
  ArrayRef<Array> dynamics = ArrayRef(s.operands).drop_front(first);
  Extents position = s.remember([&] {
    return s.op->hasAttr("static_position")
               ? listAttribute(s.op, "static_position")
               : Extents(dynamics.size(), ShapedType::kDynamic);
  });
  bool isPoison = false;
  for (int64_t &at : position) {
    if (ShapedType::isDynamic(at)) {
      const Cell &cell =
          std::exchange(dynamics, dynamics.drop_front()).front()[0];
      if (!cell.isKnown() && !cell.isUndefined())
        return s.requireKnown(cell);
      at = cell.isKnown() ? cell.integer : -1;
    }
    isPoison |= at == -1;
  }
  position.resize(vector.rank(), 0);
  offset = Memory(s.interpreter, vector).locate(position);
  return s.expect(offset || isPoison, "reaches outside its vector");
}

bool extract(Step &s) {
  std::optional<int64_t> offset;
  Array *result =
      locatePart(s, s[0], 1, offset) ? s.addDeclaredResult() : nullptr;
  if (result && offset)
    llvm::copy(s[0].cells().slice(*offset, result->size()),
               result->cells().begin());
  else if (result)
    fill(*result, Cell::lacking(Status::Poison));
  return result != nullptr;
}

bool insert(Step &s) {
  std::optional<int64_t> offset;
  Array *result = locatePart(s, s[1], 2, offset) ? s.addUpdateOf(1) : nullptr;
  if (result && offset)
    llvm::copy(s[0].cells(), result->cells().begin() + *offset);
  else if (result)
    fill(*result, Cell::lacking(Status::Poison));
  return result != nullptr;
}

/// The box of `whole` that a part fills. A missing offset is 0.
std::optional<Box> findBox(Step &s, const Array &whole, Extents offsets,
                           Extents shape) {
  offsets.resize(whole.rank(), 0);
  shape.insert(shape.begin(), whole.rank() - shape.size(), 1);
  for (auto [offset, size, extent] : llvm::zip(offsets, shape, whole.shape))
    if (!s.require(fitsExtent(offset, size, 1, extent),
                   "reaches outside its vector"))
      return std::nullopt;
  return Box::within(whole, offsets, shape);
}

/// A position in a scalable vector grows with the part, if that is scalable
/// too.
Extents offsetsOf(Step &s, Value part) {
  auto position = s.op->getAttrOfType<IntegerAttr>("pos");
  if (!position)
    return listAttribute(s.op, "offsets");
  return {toExtent(
      WideInt(position.getInt()) *
      (cast<VectorType>(part.getType()).isScalable() ? kVectorScale : 1))};
}

bool extractSlice(Step &s) {
  Array *result = s.addDeclaredResult();
  std::optional<Box> box =
      result ? findBox(s, s[0], offsetsOf(s, s.op->getResult(0)), result->shape)
             : std::nullopt;
  if (box)
    box->read(s[0], *result);
  return box.has_value();
}

bool insertSlice(Step &s) {
  std::optional<Box> box =
      findBox(s, s[1], offsetsOf(s, s.op->getOperand(0)), s[0].shape);
  if (!box || !s.addUpdateOf(1))
    return false;
  box->write(s.results[0], s[0]);
  return true;
}

bool shuffle(Step &s) {
  Array *result = s.addDeclaredResult();
  if (!result)
    return false;
  int64_t row = result->size() / result->shape[0];
  Cell *out = result->cells().begin();
  for (int64_t pick : listAttribute(s.op, "mask"))
    for (int64_t at = pick * row, end = at + row; at < end; ++at)
      if (pick < 0)
        *out++ = Cell::lacking(Status::Poison);
      else if (at < s[0].size() + s[1].size())
        *out++ = at < s[0].size() ? s[0][at] : s[1][at - s[0].size()];
  return true;
}

bool interleave(Step &s) {
  Array *result = s.addDeclaredResult();
  for (int64_t i = 0; result && i < result->size(); ++i)
    (*result)[i] = s[i % 2][i / 2];
  return result != nullptr;
}

bool deinterleave(Step &s) {
  if (!s.addDeclaredResult() || !s.addDeclaredResult())
    return false;
  for (int64_t i = 0; i < s[0].size(); ++i)
    s.results[i % 2][i / 2] = s[0][i];
  return true;
}

bool toElements(Step &s) {
  return s.requireTypes(s[0].cells().size() == s.formats.size()) &&
         llvm::all_of(s[0].cells(),
                      [&](Cell cell) { return s.addScalar(cell); });
}

/// Lanes lie from the lowest bit up.
bool bitcast(Step &s) {
  if (s.holdsTerms())
    return runUninterpreted(s);
  const Format &from = s[0].format, &to = s.format();
  Array *result = s.addDeclaredResult();
  if (!result ||
      !s.requireTypes(s[0].size() * from.width == result->size() * to.width))
    return false;
  for (int64_t lane = 0; lane < result->size(); ++lane) {
    uint64_t bits = 0;
    Status status = Status::Known;
    for (int64_t done = 0, at = lane * to.width; done < to.width;) {
      const Cell &cell = s[0][(at + done) / from.width];
      int64_t skipped = (at + done) % from.width;
      bits |= from.toBits(cell) >> skipped << done;
      done += from.width - skipped;
      // The bits of a NaN are not kept track of.
      bool isInexact =
          from.isFloat() && (cell.error > 0 || std::isnan(cell.real));
      status = std::max(
          {status, cell.status, isInexact ? Status::Unstable : Status::Known});
    }
    (*result)[lane] =
        status == Status::Known ? to.fromBits(bits) : Cell::lacking(status);
  }
  return true;
}

bool addMask(Step &s, ArrayRef<int64_t> bounds) {
  Array *mask = s.addDeclaredResult();
  if (!mask)
    return false;
  Extents lane(std::max<int64_t>(mask->rank(), 1), 0);
  for (Cell &cell : mask->cells()) {
    cell.integer = llvm::all_of_zip(lane, bounds, std::less<>());
    nextIndex(lane, mask->shape);
  }
  return true;
}

bool createMask(Step &s) {
  Extents bounds;
  return s.readIndex(s.operands, bounds) && addMask(s, bounds);
}

bool constantMask(Step &s) {
  Extents bounds = listAttribute(s.op, "mask_dim_sizes");
  for (auto [bound, isScalable] : llvm::zip(
           bounds,
           cast<VectorType>(s.op->getResult(0).getType()).getScalableDims()))
    bound = toExtent(WideInt(bound) * (isScalable ? kVectorScale : 1));
  return addMask(s, bounds);
}

bool step(Step &s) {
  Array *result = s.addDeclaredResult();
  for (int64_t i = 0; result && i < result->size(); ++i)
    (*result)[i] = s.format().wrap(i);
  return result != nullptr;
}

} // namespace

void addVectorLayoutOps(Handlers &handlers) {
  handlers.add({"vector.broadcast", "vector.splat"}, broadcast);
  handlers.add({"vector.shape_cast"}, shapeCast);
  handlers.add({"vector.transpose"}, transpose);
  handlers.add({"vector.extract", "vector.extractelement"}, extract);
  handlers.add({"vector.insert", "vector.insertelement"}, insert);
  handlers.add({"vector.extract_strided_slice", "vector.scalable.extract"},
               extractSlice);
  handlers.add({"vector.insert_strided_slice", "vector.scalable.insert"},
               insertSlice);
  handlers.add({"vector.shuffle"}, shuffle);
  handlers.add({"vector.interleave"}, interleave);
  handlers.add({"vector.deinterleave"}, deinterleave);
  handlers.add({"vector.to_elements"}, toElements);
  handlers.add({"vector.bitcast"}, bitcast);
  handlers.add({"vector.create_mask"}, createMask);
  handlers.add({"vector.constant_mask"}, constantMask);
  handlers.add({"vector.step"}, step);
  handlers.add({"vector.vscale"}, [](Step &s) {
    return s.addScalar(Cell::ofInteger(kVectorScale));
  });
}

} // namespace mlir::guard::eval
