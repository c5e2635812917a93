// Memrefs: their layouts, and access to their elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_BUFFERS_H
#define GUARD_LIB_SEMANTICS_BUFFERS_H

#include "Interpreter.h"

namespace mlir::guard::eval {

/// Who may free a buffer, and write to it.
enum class Home : uint8_t { Heap, Stack, Caller, Global, Constant };

/// What all the views of a buffer share, besides its cells.
struct Allocation {
  Home home = Home::Heap;
  bool isFreed = false;
  /// In bytes; 0 if it is not known.
  int64_t alignment = 0;
  std::optional<size_t> argument;
  /// One for each cell, once a parallel loop has touched it.
  std::vector<Races::Accesses> accesses;
};

/// Where a memref's elements lie in the buffer that it shares with others.
struct Layout {
  /// In elements, as in its type.
  int64_t offset = 0;
  Extents strides;
  /// The shape of an element that is a vector, and its number of lanes.
  Extents element = {};
  int64_t lanes = 1;
  /// The cell at which offset 0 lies.
  int64_t base = 0;
  /// Of a view of bytes as another type, how many make a number; else 0.
  int64_t bytes = 0;
  /// It reaches outside the memref that it was cut from, and must not be used.
  bool isOutside = false;
  std::shared_ptr<Allocation> allocation = nullptr;
};

/// How a fresh memref of this type lies in a buffer of `span` elements. What
/// the type leaves open is dense, or else padded. Nothing for negative or
/// enormous strides.
std::optional<Layout> layoutFor(Type type, ArrayRef<int64_t> shape,
                                int64_t &span, bool isPadded = false);

/// The offset and strides that a memref type gives, if it has a layout of them.
std::optional<Layout> declaredLayoutOf(Type type);

/// Whether the static offset and strides of `type` are those of `memref`.
bool fitsLayout(const Array &memref, Type type);

/// A memref of uninitialised elements.
std::optional<Array> allocateBuffer(Interpreter &interpreter,
                                    const Format &format, Type type,
                                    ArrayRef<int64_t> shape, Home home);
void freeBuffer(const Array &memref);
/// Frees all but the first few on the interpreter's stack.
void freeAllocas(Interpreter &interpreter, size_t kept);

/// Replaces a tensor with a fresh memref of its elements. In these three, the
/// tensor's last dimensions are those of an element that is a vector.
bool copyToBuffer(Interpreter &interpreter, Array &array, Type type, Home home);
/// Replaces a memref with a tensor of its elements, and leaves a tensor alone.
bool copyToValue(Interpreter &interpreter, Array &array);
/// Writes a tensor of the same shape into a memref.
bool writeBuffer(Interpreter &interpreter, const Array &memref,
                 const Array &value);

/// Whether all the elements of a memref lie in its buffer, which is alive.
bool isAccessible(const Array &memref);

/// The cells of a tensor or a memref, by position: an element is at `start()`
/// plus its index weighted by `strides()`, and its lanes follow.
class Memory {
public:
  Memory(Interpreter &interpreter, const Array &array)
      : interpreter(interpreter), array(array), layout(array.layout.get()) {}

  int64_t lanes() const { return layout ? layout->lanes : 1; }
  int64_t start() const { return layout ? layout->offset * lanes() : 0; }
  Extents strides() const;

  /// Nothing outside its shape.
  std::optional<int64_t> locate(ArrayRef<int64_t> index) const;
  /// Whether that position lies in its buffer.
  bool holds(WideInt position) const;

  /// These stop the run on a bad access.
  bool read(int64_t position, Cell &cell) const {
    if (!isPlain(position))
      return readWithCare(position, cell);
    cell = array[position];
    return true;
  }
  bool write(int64_t position, const Cell &cell) const {
    ++interpreter.writes;
    if (!isPlain(position) ||
        (layout && layout->allocation->home == Home::Constant))
      return writeWithCare(position, cell);
    array[position] = cell;
    return true;
  }

private:
  bool isPlain(int64_t position) const {
    return position >= 0 && position < array.size() &&
           (!layout || (layout->base == 0 && layout->bytes == 0 &&
                        !layout->isOutside && !interpreter.races.isWatching()));
  }
  /// Null for a bad access.
  Cell *find(int64_t position) const;
  Races::Accesses &accessesOf(const Cell *cell) const;
  bool readWithCare(int64_t position, Cell &cell) const;
  bool writeWithCare(int64_t position, const Cell &cell) const;

  Interpreter &interpreter;
  const Array &array;
  const Layout *layout;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_BUFFERS_H
