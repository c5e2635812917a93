// Reads and writes NumPy's .npy files.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_NPY_H
#define GUARD_LIB_EQUIVALENCE_NPY_H

#include "Semantics/Array.h"

#include "llvm/Support/Error.h"

namespace mlir::guard::eval {

/// Booleans, integers and floats, of either byte order and either axis order.
/// An error starts with the path.
llvm::Expected<Array> readNpyFile(StringRef path);

/// NumPy's code for the format, such as `<i4`; `|V2` for the bits of a bf16.
/// Empty if it has none.
std::string dtypeOf(const Format &format);

/// The content of a file. The format has a dtype.
std::string printNpy(const Array &array);

/// The array as a value of `type`. Floats are rounded; integers must fit.
llvm::Expected<Array> convertInput(const Array &array, Type type);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_NPY_H
