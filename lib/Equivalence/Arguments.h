// The shapes and integers that a function may be called with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_ARGUMENTS_H
#define GUARD_LIB_EQUIVALENCE_ARGUMENTS_H

#include "Semantics/Seeded.h"
#include "Semantics/Types.h"

#include "mlir/IR/TypeRange.h"

namespace mlir::guard::eval {

/// What decides whether a call is valid, more than its floats do.
struct Choice {
  bool operator==(const Choice &other) const {
    return sizes == other.sizes && integers == other.integers;
  }

  /// One for each dynamic extent.
  Extents sizes;
  /// One for each integer that may be an index. If empty, they are seeded.
  Extents integers = {};
};

/// Dynamic extents, by their positions among the sizes.
using Group = SmallVector<size_t, 4>;

Choice resized(Choice choice, const Group &group, int64_t size);

/// Whether it is a scalar integer, or a short list of indices.
bool maySteer(Type type);

class Arguments {
public:
  Arguments(TypeRange types, int64_t rankIfUnranked);

  size_t numDynamic() const { return dynamicAxes.size(); }
  size_t numIntegers() const { return integerCount; }

  /// Sets of dynamic extents that a constraint is likely to tie together.
  std::vector<Group> groups() const;
  /// Makes each argument of that rank as like `shape` as it can be, each list
  /// as long as it has elements, and the integers its extents.
  Choice imitate(ArrayRef<int64_t> shape, int64_t otherwise) const;

  /// Nothing if they would have more elements than `room`.
  std::optional<std::vector<Extents>> shapesFor(ArrayRef<int64_t> sizes,
                                                int64_t room) const;
  /// `styleOf` is told the format and the number of each.
  std::vector<Array>
  fill(ArrayRef<Extents> shapes, ArrayRef<int64_t> integers, Random &random,
       function_ref<Style(const Format &, size_t)> styleOf) const;
  Extents readSizes(ArrayRef<Array> inputs) const;
  Extents readIntegers(ArrayRef<Array> inputs) const;

  /// Whether a memref's type leaves its offset or a stride open.
  bool hasOpenLayout = false;
  /// Whether two memrefs have one type.
  bool mayOverlap = false;

private:
  struct Argument {
    Format format;
    Extents shape;
    bool steers;
  };

  std::vector<Argument> arguments;
  Group dynamicAxes;
  size_t integerCount = 0;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_ARGUMENTS_H
