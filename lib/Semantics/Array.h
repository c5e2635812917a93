// The values that programs compute on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_ARRAY_H
#define GUARD_LIB_SEMANTICS_ARRAY_H

#include "Format.h"

#include <memory>
#include <vector>

namespace mlir::guard::eval {

using Extents = SmallVector<int64_t, 4>;

struct Layout;

/// A tensor in row-major order; a scalar has rank 0. Copies share their cells,
/// which only the array's maker writes.
struct Array {
  /// Of zeros. The caller has checked the size with `boundedCount`.
  static Array make(const Format &format, ArrayRef<int64_t> shape);
  static Array scalar(const Format &format, Cell cell);

  int64_t rank() const { return static_cast<int64_t>(shape.size()); }
  int64_t size() const { return static_cast<int64_t>(storage->size()); }
  MutableArrayRef<Cell> cells() const { return *storage; }
  Cell &operator[](int64_t offset) const { return (*storage)[offset]; }

  /// The same bits, read with the signedness of `other`.
  Array readAs(const Format &other) const;

  Format format;
  Extents shape;
  std::shared_ptr<std::vector<Cell>> storage;
  /// Set for a memref, which exists only inside the evaluator. Its storage is
  /// the whole buffer, and is empty once that is freed.
  std::shared_ptr<const Layout> layout = nullptr;
};

/// The number of elements, unless an extent is negative or the extents other
/// than 0 multiply to more than `limit`.
std::optional<int64_t> boundedCount(ArrayRef<int64_t> shape, int64_t limit);

Extents stridesOf(ArrayRef<int64_t> shape);
Extents indexAt(ArrayRef<int64_t> shape, int64_t offset);

/// Steps to the next index in row-major order; false after the last.
bool nextIndex(MutableArrayRef<int64_t> index, ArrayRef<int64_t> shape);

/// Calls `visit(position, offset)` for each index of `shape` in row-major
/// order, where `offset` is `base` plus the index weighted by `strides`.
template <typename Visit>
void forEachOffset(ArrayRef<int64_t> shape, ArrayRef<int64_t> strides,
                   int64_t base, Visit visit) {
  if (shape.empty())
    return visit(0, base);
  if (llvm::is_contained(shape, 0))
    return;
  Extents row(shape.size() - 1, 0);
  int64_t position = 0;
  do {
    int64_t start = base;
    for (size_t axis = 0; axis < row.size(); ++axis)
      start += row[axis] * strides[axis];
    for (int64_t i = 0, e = shape.back(), step = strides.back(); i < e; ++i)
      visit(position++, start + (i * step));
  } while (nextIndex(row, shape.drop_back()));
}

/// `[2, 3]`
std::string printList(ArrayRef<int64_t> list);
/// The elements as one flat list.
std::string printCells(const Array &array);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_ARRAY_H
