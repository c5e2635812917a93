// Checks and accessors for the code of an op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interpreter.h"
#include "Semantics/Terms/Path.h"

namespace mlir::guard::eval {

bool Step::require(bool holds, const char *what) {
  interpreter.outcome.steps += holds;
  return holds || interpreter.stop(Outcome::Kind::Undefined, op, what);
}

bool Step::refuse() {
  return interpreter.stop(Outcome::Kind::Unsupported, op,
                          "cannot be evaluated in this form");
}

bool Step::requireRank(const Array &array, int64_t rank) {
  return require(array.rank() == rank, "has an operand of the wrong rank");
}

bool Step::requireAxis(const Array &array, int64_t axis) {
  return require(axis >= 0 && axis < array.rank(), "has a bad axis");
}

bool Step::requireTypes(bool holds) {
  return holds || interpreter.stop(Outcome::Kind::Unsupported, op,
                                   "has no meaning for its types");
}

bool Step::requireKnown(const Cell &cell) {
  if (cell.isSymbolic()) {
    path()->steering = path()->read(cell).value;
    return interpreter.stop(Outcome::Kind::Unsupported, op,
                            "is steered by the data");
  }
  if (cell.status == Status::Unstable)
    return interpreter.stop(Outcome::Kind::Unstable,
                            "a branch or size hangs on a rounding error");
  return require(cell.isKnown(), "is steered by an undefined value");
}

std::optional<size_t> Step::findCase(Cell flag, const Format &format,
                                     ArrayRef<int64_t> cases) {
  if (flag.isSymbolic())
    flag = path()->decide(flag, format, cases);
  if (!requireKnown(flag))
    return std::nullopt;
  return llvm::find_if(cases,
                       [&](int64_t value) {
                         return format.asUnsigned(value) == format.toBits(flag);
                       }) -
         cases.begin();
}

bool Step::holdsTerms(const Array &array) const {
  return path() &&
         (array.format.isComplex() ||
          llvm::any_of(array.cells(), std::mem_fn(&Cell::isSymbolic)));
}

bool Step::holdsTerms() const {
  return llvm::any_of(operands,
                      [&](const Array &array) { return holdsTerms(array); });
}

Array *Step::addResult(ArrayRef<int64_t> shape) {
  std::optional<Array> array =
      interpreter.allocate(format(results.size()), shape);
  return array ? &results.emplace_back(std::move(*array)) : nullptr;
}

bool Step::addResult(const Array &array) {
  results.push_back(array);
  return true;
}

bool Step::addScalar(Cell cell) {
  return addResult(Array::scalar(format(results.size()), cell));
}

Array *Step::addDeclaredResult() {
  return addResult(*instruction->results[results.size()]->declaredShape);
}

Array Step::take(size_t operand) {
  Slot *slot = instruction->operands[operand];
  if (llvm::is_contained(instruction->dying, slot) &&
      llvm::none_of(slot->value.getUsers(), [&](Operation *user) {
        return op->isProperAncestor(user);
      }))
    slot->array.storage = nullptr;
  return std::move(operands[operand]);
}

Array *Step::addUpdateOf(size_t operand) {
  Array array = take(operand);
  if (array.storage.use_count() == 1)
    return &results.emplace_back(std::move(array));
  std::optional<Array> copy = interpreter.allocate(array.format, array.shape);
  if (!copy)
    return nullptr;
  llvm::copy(array.cells(), copy->cells().begin());
  return &results.emplace_back(std::move(*copy));
}

bool Step::readIntegers(const Array &array, Extents &list) {
  if (!requireTypes(!array.format.isFloat()))
    return false;
  for (const Cell &cell : array.cells()) {
    if (!requireKnown(cell))
      return false;
    list.push_back(cell.integer);
  }
  return true;
}

bool Step::read(const Param &param, Extents &list) {
  return std::visit(
      [&](auto source) {
        if constexpr (std::is_same_v<decltype(source), Value>)
          return readIntegers(interpreter.valueOf(source), list);
        else if constexpr (std::is_same_v<decltype(source), int64_t>)
          list.push_back(source);
        else
          list.append(source.begin(), source.end());
        return true;
      },
      param.source);
}

bool Step::read(ArrayRef<OpFoldResult> entries, Extents &list) {
  for (OpFoldResult entry : entries)
    if (auto attribute = dyn_cast<Attribute>(entry))
      list.push_back(cast<IntegerAttr>(attribute).getInt());
    else if (!readIntegers(interpreter.valueOf(cast<Value>(entry)), list))
      return false;
  return true;
}

bool Step::readIndex(ArrayRef<Array> scalars, Extents &index) {
  return llvm::all_of(scalars, [&](const Array &scalar) {
    return readIntegers(scalar, index);
  });
}

bool Step::read(const Param &param, size_t length, Extents &list) {
  return read(param, list) &&
         require(list.size() == length, "has a list of the wrong length");
}

bool Step::readZeroPoints(int64_t &first, int64_t &second) {
  Extents points;
  for (const ZeroPointView &view : viewZeroPoints(op, kind)) {
    Value operand = view.zeroPoint.getOperand();
    if (operand && interpreter.valueOf(operand).format.isFloat()) {
      const Array &point = interpreter.valueOf(operand);
      if ((point.size() == 1 && !requireKnown(point[0])) ||
          !require(point.size() == 1 && point[0].real == 0,
                   "has a float zero point other than 0"))
        return false;
      points.push_back(0);
    } else if (!read(view.zeroPoint, points.size() + 1, points) ||
               !require(llvm::isInt<33>(points.back()),
                        "has a zero point out of range")) {
      return false;
    }
  }
  points.resize(2, 0);
  first = points[0];
  second = points[1];
  return true;
}

std::optional<bool> Step::readCondition(const Array &array) {
  if (!require(array.size() == 1, "needs a condition of one element") ||
      !requireTypes(array.format.width == 1))
    return std::nullopt;
  std::optional<size_t> found = findCase(array[0], array.format, 1);
  return found ? std::optional(*found == 0) : std::nullopt;
}

} // namespace mlir::guard::eval
