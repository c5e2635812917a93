// Between one index and several, by a basis.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

namespace {

/// One element for each of `count` indices. The first is 0 if no bound is
/// given. False, without a stop, unless all that are given are positive and
/// their product is an index.
bool readBasis(Step &s, size_t count, ArrayRef<Array> dynamics,
               Extents &basis) {
  basis = s.op->hasAttr("static_basis")
              ? listAttribute(s.op, "static_basis")
              : Extents(dynamics.size(), ShapedType::kDynamic);
  WideInt product = 1;
  for (int64_t &element : basis) {
    if (ShapedType::isDynamic(element))
      element =
          std::exchange(dynamics, dynamics.drop_front()).front()[0].integer;
    product *= element;
    if (element <= 0 || product > s.format().highest())
      return false;
  }
  if (basis.size() < count)
    basis.insert(basis.begin(), 0);
  return true;
}

Status statusOf(const Step &s) {
  Status status = Status::Known;
  for (const Array &operand : s.operands)
    status = std::max(status, operand[0].status);
  return status;
}

bool addLacking(Step &s, Status status) {
  for (const Array &operand : s.operands)
    if (operand[0].isSymbolic())
      return s.requireKnown(operand[0]);
  while (s.results.size() < s.formats.size())
    s.addScalar(Cell::lacking(status));
  return true;
}

bool breakPromise(Step &s) {
  return s.expect(false, "has an index or a basis out of range") &&
         addLacking(s, Status::BadOperand);
}

bool delinearize(Step &s) {
  if (Status status = statusOf(s); status != Status::Known)
    return addLacking(s, status);
  Extents basis;
  if (s.formats.empty() ||
      !readBasis(s, s.formats.size(), ArrayRef(s.operands).drop_front(), basis))
    return breakPromise(s);
  Extents index(basis.size());
  WideInt rest = s[0][0].integer;
  for (size_t axis = basis.size(); axis-- > 1;) {
    WideInt quotient = floorDivide(rest, basis[axis]);
    index[axis] = static_cast<int64_t>(rest - (quotient * basis[axis]));
    rest = quotient;
  }
  index[0] = static_cast<int64_t>(rest);
  if (!s.expect(basis[0] == 0 || (rest >= 0 && rest < basis[0]),
                "has an index beyond its outer bound"))
    return false;
  for (int64_t position : index)
    s.addScalar(Cell::ofInteger(position));
  return true;
}

bool linearize(Step &s) {
  if (Status status = statusOf(s); status != Status::Known)
    return addLacking(s, status);
  size_t count =
      s.operands.size() -
      llvm::count(listAttribute(s.op, "static_basis"), ShapedType::kDynamic);
  Extents basis;
  if (!readBasis(s, count, ArrayRef(s.operands).drop_front(count), basis))
    return breakPromise(s);
  bool isDisjoint = s.remember([&] {
    auto properties =
        dyn_cast_or_null<DictionaryAttr>(s.op->getPropertiesAsAttribute());
    return properties && isa_and_present<UnitAttr>(properties.get("disjoint"));
  }),
       keepsPromise = true;
  WideInt total = 0, stride = 1, reach = 0;
  for (size_t axis = count; axis-- > 0; stride *= basis[axis]) {
    int64_t index = s[axis][0].integer;
    if ((isDisjoint || axis == 0) && basis[axis] != 0)
      keepsPromise &= index < basis[axis] && index >= 0;
    total += index * stride;
    reach += index < 0 ? -(index * stride) : index * stride;
    if (reach > s.format().highest()) {
      s.interpreter.outcome.overflowsIndex = true;
      return breakPromise(s);
    }
  }
  // Only `disjoint` makes a rewrite answer for the promise.
  if (!keepsPromise && (isDisjoint || !s.isLenient()))
    return breakPromise(s);
  return s.addScalar(s.format().wrap(total));
}

} // namespace

void addAffineIndexOps(Handlers &handlers) {
  handlers.add({"affine.delinearize_index"}, delinearize);
  handlers.add({"affine.linearize_index"}, linearize);
}

} // namespace mlir::guard::eval
