// Memrefs in the evaluator: views of buffers that are checked on each access.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_BUFFERS_H
#define GUARD_LIB_SEMANTICS_BUFFERS_H

#include "Interpreter.h"

namespace mlir::guard::eval {

/// How a fresh memref of this type lies in a buffer of `span` elements. What
/// the type leaves open is dense. Nothing for negative or enormous strides.
std::optional<Layout> layoutFor(Type type, ArrayRef<int64_t> shape,
                                int64_t &span);

/// Whether the static offset and strides of `type` are those of `memref`.
bool fitsLayout(const Array &memref, Type type);

/// A memref of uninitialised elements.
std::optional<Array> allocateBuffer(Interpreter &interpreter,
                                    const Format &format, Type type,
                                    ArrayRef<int64_t> shape, Layout::Home home);

/// Replaces a tensor with a fresh memref of its elements.
bool copyToBuffer(Interpreter &interpreter, Array &array, Type type,
                  Layout::Home home);
/// Replaces a memref with a tensor of its elements, and leaves a tensor alone.
bool copyToValue(Interpreter &interpreter, Array &array);
/// Writes a tensor of the same shape into a memref.
bool writeBuffer(Interpreter &interpreter, const Array &memref,
                 const Array &value);

/// Of a tensor or a memref. Null outside of it, or once it is freed.
Cell *elementAt(const Array &array, ArrayRef<int64_t> index);

/// Stops the run unless the array may be written.
bool requireWritable(Interpreter &interpreter, const Array &array);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_BUFFERS_H
