// The shape dialect. A shape is a list of extents, and a witness is 1 if it
// passes. An error counts as undefined, so it need not be passed on as one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Algebra.h"
#include "Semantics/OpFlags.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::guard::eval {

namespace {

using List = SmallVector<Cell, 4>;

Cell error() { return Cell::lacking(Status::BadOperand); }

/// A size has 64 bits, and an index may have fewer.
Cell inFormat(const Format &format, Cell x) {
  return x.isKnown() ? format.wrap(x.integer) : Cell::lacking(x.status);
}

bool addSize(Step &s, Cell size) {
  return s.addScalar(inFormat(s.format(), size));
}

bool addList(Step &s, ArrayRef<Cell> extents) {
  Array *result = s.addResult(Extents{static_cast<int64_t>(extents.size())});
  if (!result)
    return false;
  for (auto [out, extent] : llvm::zip(result->cells(), extents))
    out = inFormat(result->format, extent);
  return true;
}

/// An error has no rank, so only a lenient run can go on with one.
bool addErrors(Step &s) {
  if (!s.expect(false, "gives an error"))
    return false;
  for (const Slot *result : s.instruction->results) {
    Extents shape = result->declaredShape.value_or(Extents{1});
    for (int64_t &extent : shape)
      extent = extent < 0 ? 1 : extent;
    Array *array = s.addResult(shape);
    if (!array)
      return false;
    std::fill(array->cells().begin(), array->cells().end(), error());
  }
  return true;
}

/// A size or a shape, as the first operand is.
bool addLikeOperand(Step &s, ArrayRef<Cell> cells) {
  if (s[0].rank() == 0)
    return addSize(s, cells.front());
  return addList(s, cells);
}

List listOf(ArrayRef<int64_t> extents) {
  return llvm::map_to_vector<4>(extents, Cell::ofInteger);
}

/// The algebra on sizes.
Integers sizes(Step &s) {
  Format format;
  return Integers({s.op, {}, &format, 0, s.interpreter.options});
}

bool constantShape(Step &s) {
  auto extents = s.op->getAttrOfType<DenseIntElementsAttr>("shape");
  List list;
  for (const APInt &extent : extents)
    list.push_back(Cell::ofInteger(extent.getSExtValue()));
  return addList(s, list);
}

bool constantSize(Step &s) {
  return addSize(
      s,
      Cell::ofInteger(
          s.op->getAttrOfType<IntegerAttr>("value").getValue().getSExtValue()));
}

/// A !shape.value_shape is not held as what it stands for.
bool takesShaped(Step &s) {
  return s.requireTypes(isa<ShapedType>(s.op->getOperand(0).getType()));
}

bool shapeOf(Step &s) {
  return takesShaped(s) && addList(s, listOf(s[0].shape));
}

bool addEntry(Step &s, ArrayRef<Cell> list) {
  Cell index = s[1][0];
  // It is lowered to tensor.dim, for which that is undefined behaviour.
  if (!index.isKnown() || static_cast<uint64_t>(index.integer) >= list.size())
    s.mayFault();
  if (!index.isKnown())
    return addSize(s, index);
  return addSize(s, static_cast<uint64_t>(index.integer) < list.size()
                        ? list[index.integer]
                        : Cell::lacking(Status::BadIndex));
}

bool dim(Step &s) { return takesShaped(s) && addEntry(s, listOf(s[0].shape)); }
bool getExtent(Step &s) { return addEntry(s, s[0].cells()); }
bool rank(Step &s) { return addSize(s, Cell::ofInteger(s[0].size())); }
bool copy(Step &s) { return addLikeOperand(s, s[0].cells()); }

bool copyList(Step &s) {
  return s.requireTypes(s[0].rank() == 1) && addList(s, s[0].cells());
}

bool concatenate(Step &s) {
  List list;
  for (const Array &operand : s.operands)
    llvm::append_range(list, operand.cells());
  return addList(s, list);
}

bool split(Step &s) {
  if (!s.requireKnown(s[1][0]))
    return false;
  int64_t count = s[0].size(), at = s[1][0].integer;
  if (at < -count || at > count)
    return addErrors(s);
  at += at < 0 ? count : 0;
  return addList(s, s[0].cells().take_front(at)) &&
         addList(s, s[0].cells().drop_front(at));
}

bool toSize(Step &s) {
  Integers d = sizes(s);
  return addSize(
      s, d.poisonIf(isNegative(d, s[0][0]), s[0][0], Status::BadOperand));
}

bool add(Step &s) { return addSize(s, sizes(s).add(s[0][0], s[1][0])); }
bool multiply(Step &s) { return addSize(s, sizes(s).mul(s[0][0], s[1][0])); }

bool divide(Step &s) {
  Integers d = sizes(s);
  Cell a = s[0][0], b = s[1][0];
  Cell isBad = d.either(d.eq(b, d.constant(0)),
                        quotientOverflows(d, Sign::Signed, a, b));
  if (!s.op->getResult(0).getType().isIndex())
    isBad = d.either(isBad, d.either(isNegative(d, a), isNegative(d, b)));
  return addSize(s, d.poisonIf(isBad,
                               quotient(d, Sign::Signed, Toward::Floor, a, b),
                               Status::BadOperand));
}

bool countElements(Step &s) {
  Integers d = sizes(s);
  Cell count = d.constant(1);
  for (Cell extent : s[0].cells())
    count = d.mul(count, extent);
  return addSize(s, count);
}

template <Extreme Which>
bool pick(Step &s) {
  if (s[0].shape != s[1].shape ||
      (s[0].rank() == 0) != s.instruction->results[0]->isScalar)
    return addErrors(s);
  List list;
  for (auto [a, b] : llvm::zip(s[0].cells(), s[1].cells()))
    list.push_back(extreme(sizes(s), Which, Sign::Signed, a, b));
  return addLikeOperand(s, list);
}

Cell areEqual(Step &s) {
  Integers d = sizes(s);
  Cell holds = d.truth(true);
  for (const Array &operand : s.operands) {
    if (operand.shape != s[0].shape)
      return d.truth(false);
    for (auto [a, b] : llvm::zip(operand.cells(), s[0].cells()))
      holds = d.both(holds, d.eq(a, b));
  }
  return holds;
}

/// Whether the operands broadcast, and to what.
std::pair<Cell, List> broadcastAll(Step &s) {
  Integers d = sizes(s);
  Cell one = d.constant(1), holds = d.truth(true);
  List common;
  for (const Array &operand : s.operands) {
    if (size_t count = operand.size(); count > common.size())
      common.insert(common.begin(), count - common.size(), one);
    for (auto [a, b] :
         llvm::zip(llvm::reverse(common), llvm::reverse(operand.cells()))) {
      holds = d.both(
          holds, d.either(d.eq(a, b), d.either(d.eq(a, one), d.eq(b, one))));
      a = d.select(d.eq(a, one), b, a);
    }
  }
  return {holds, common};
}

Cell areBroadcastable(Step &s) { return broadcastAll(s).first; }
Cell firstOperand(Step &s) { return s[0][0]; }

bool isTrue(Cell condition) {
  return condition.isKnown() && condition.integer == 1;
}

bool broadcast(Step &s) {
  auto [holds, common] = broadcastAll(s);
  return isTrue(holds) ? addList(s, common) : addErrors(s);
}

/// No extent is unknown at run time, so the operands must all be the same.
bool agreeOn(Step &s) {
  return !s.operands.empty() && isTrue(areEqual(s)) ? copy(s) : addErrors(s);
}

template <Cell (*Holds)(Step &)>
bool test(Step &s) {
  return s.addScalar(Holds(s));
}

template <Cell (*Holds)(Step &)>
bool constrain(Step &s) {
  Cell holds = Holds(s);
  return s.requireKnown(holds) && s.require(isTrue(holds), "fails") &&
         s.addScalar(holds);
}

bool constantWitness(Step &s) {
  return s.addScalar(hasFlag(s.op, "passing") ? Logic::truth(true) : error());
}

bool joinWitnesses(Step &s) {
  bool passes = llvm::all_of(
      s.operands, [](const Array &witness) { return isTrue(witness[0]); });
  return s.addScalar(passes ? Logic::truth(true) : error());
}

bool assume(Step &s) {
  return s.require(isTrue(s[0][0]), "has a witness that fails") &&
         s.interpreter.run(s.op->getRegion(0), {}, s.results);
}

bool reduce(Step &s) {
  Region &body = s.op->getRegion(0);
  s.results.assign(s.operands.begin() + 1, s.operands.end());
  for (int64_t i = 0; i < s[0].size(); ++i) {
    Arrays arguments;
    for (Cell cell : {Cell::ofInteger(i), s[0][i]}) {
      const Format &format =
          *s.interpreter.formatOf(body.getArgument(arguments.size()).getType());
      arguments.push_back(Array::scalar(format, inFormat(format, cell)));
    }
    llvm::append_range(arguments, s.results);
    if (!s.interpreter.run(body, arguments, s.results))
      return false;
  }
  return true;
}

} // namespace

void addShapeDialectOps(Handlers &handlers) {
  handlers.add({"shape.const_shape"}, constantShape);
  handlers.add({"shape.const_size"}, constantSize);
  handlers.add({"shape.shape_of"}, shapeOf);
  handlers.add({"shape.dim"}, dim);
  handlers.add({"shape.get_extent"}, getExtent);
  handlers.add({"shape.rank"}, rank);
  handlers.add({"shape.size_to_index", "shape.debug_print"}, copy);
  handlers.add({"shape.from_extent_tensor", "shape.to_extent_tensor"},
               copyList);
  handlers.add({"shape.from_extents", "shape.concat"}, concatenate);
  handlers.add({"shape.split_at"}, split);
  handlers.add({"shape.index_to_size"}, toSize);
  handlers.add({"shape.add"}, add);
  handlers.add({"shape.mul"}, multiply);
  handlers.add({"shape.div"}, divide);
  handlers.add({"shape.num_elements"}, countElements);
  handlers.add({"shape.max"}, pick<Extreme::Greatest>);
  handlers.add({"shape.min"}, pick<Extreme::Least>);
  handlers.add({"shape.broadcast"}, broadcast);
  handlers.add({"shape.any", "shape.meet"}, agreeOn);
  handlers.add({"shape.shape_eq"}, test<areEqual>);
  handlers.add({"shape.is_broadcastable"}, test<areBroadcastable>);
  handlers.add({"shape.cstr_eq"}, constrain<areEqual>);
  handlers.add({"shape.cstr_broadcastable"}, constrain<areBroadcastable>);
  handlers.add({"shape.cstr_require"}, constrain<firstOperand>);
  handlers.add({"shape.const_witness"}, constantWitness);
  handlers.add({"shape.assuming_all"}, joinWitnesses);
  handlers.add({"shape.assuming"}, assume);
  handlers.add({"shape.reduce"}, reduce);
  handlers.allowTerms({"shape.shape_of"});
}

} // namespace mlir::guard::eval
