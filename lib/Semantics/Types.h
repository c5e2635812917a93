// How the values of each type are held.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_TYPES_H
#define GUARD_LIB_SEMANTICS_TYPES_H

#include "Array.h"

namespace mlir::guard::eval {

/// The length of a scalable vector, as a multiple of that in its type.
constexpr int64_t kVectorScale = 2;

/// The format of the elements of a scalar, vector, tensor, memref or
/// !tosa.shape. Nothing unless they are numbers, which compiled code can take.
std::optional<Format> elementFormatOf(Type type);

/// The format of the cells that hold a value of any type.
Format cellFormatOf(Type type);

/// With dynamic extents as in the type. Nothing if it has no rank.
std::optional<Extents> declaredShapeOf(Type type);

bool hasFixedShape(Type type);

/// The shape of each element of a memref of vectors; else empty.
Extents elementShapeOf(Type type);

/// As the data layout around `op` says. That may be null.
unsigned indexWidthIn(Operation *op);

bool fitsShape(ArrayRef<int64_t> shape, ArrayRef<int64_t> declared);

/// How a value enters and leaves a run: as a tensor of plain cells, in which
/// vector elements and complex numbers have become its last dimensions.
struct FlatType {
  explicit FlatType(Type type);

  bool fits(ArrayRef<int64_t> flatShape) const;

  Format format;
  /// As declared, without those last dimensions.
  std::optional<Extents> shape;
  Extents element;
};

inline bool fitsType(ArrayRef<int64_t> shape, Type type) {
  return FlatType(type).fits(shape);
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_TYPES_H
