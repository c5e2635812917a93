// The one definition of how Guard lowers TOSA.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PASSES_TOSATOLINALG_H
#define GUARD_LIB_PASSES_TOSATOLINALG_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::guard {

/// The text of guard-tosa-to-linalg. `checks` are passes to run once the shapes
/// have been inferred.
std::string tosaToLinalgPipeline(StringRef checks = "");

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_TOSATOLINALG_H
