// The values that programs compute on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Array.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::eval {

Array Array::make(const Format &format, ArrayRef<int64_t> shape) {
  return {format, Extents(shape),
          std::make_shared<std::vector<Cell>>(
              boundedCount(shape, INT64_MAX).value_or(0))};
}

Array Array::scalar(const Format &format, Cell cell) {
  return {format, {}, std::make_shared<std::vector<Cell>>(1, cell)};
}

Array Array::readAs(const Format &other) const {
  if (format.isUnsigned == other.isUnsigned)
    return *this;
  if (layout)
    return {other, shape, storage, layout};
  Array result{other, shape, std::make_shared<std::vector<Cell>>(*storage)};
  for (Cell &cell : result.cells())
    if (!cell.isSymbolic())
      cell.integer = other.wrap(cell.integer).integer;
  return result;
}

std::optional<int64_t> boundedCount(ArrayRef<int64_t> shape, int64_t limit) {
  int64_t count = 1;
  for (int64_t extent : shape)
    if (extent < 0 ||
        __builtin_mul_overflow(count, std::max<int64_t>(extent, 1), &count))
      return std::nullopt;
  if (count > limit)
    return std::nullopt;
  return llvm::is_contained(shape, 0) ? 0 : count;
}

Extents stridesOf(ArrayRef<int64_t> shape) {
  Extents strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 1;)
    strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

Extents indexAt(ArrayRef<int64_t> shape, int64_t offset) {
  Extents index(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; offset /= shape[axis])
    index[axis] = offset % shape[axis];
  return index;
}

bool nextIndex(MutableArrayRef<int64_t> index, ArrayRef<int64_t> shape) {
  for (size_t axis = shape.size(); axis-- > 0; index[axis] = 0)
    if (++index[axis] < shape[axis])
      return true;
  return false;
}

std::string printList(ArrayRef<int64_t> list) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(list, os);
  return "[" + text + "]";
}

std::string printCells(const Array &array) {
  SmallVector<std::string> items;
  for (const Cell &cell : array.cells())
    items.push_back(array.format.print(cell));
  return "[" + llvm::join(items, ", ") + "]";
}

} // namespace mlir::guard::eval
