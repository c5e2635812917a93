// The one definition of how Guard lowers TOSA.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PASSES_TOSATOLINALG_H
#define GUARD_LIB_PASSES_TOSATOLINALG_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::guard {

/// MLIR's passes on each function, in the order in which they are usually run.
constexpr StringLiteral kUsualLowering[] = {
    "tosa-optional-decompositions",
    "tosa-make-broadcastable",
    "tosa-to-scf",
    "tosa-to-linalg-named",
    "tosa-to-linalg",
    "tosa-to-tensor",
    "tosa-to-arith{include-apply-rescale=true}"};

/// The pass that repairs or refuses what `passes` would get wrong. `options`
/// are further ones for tosa-repair.
std::string repairsBefore(StringRef passes, StringRef options);

/// The text of guard-tosa-to-linalg. `checks` are passes to run once the shapes
/// have been inferred.
std::string tosaToLinalgPipeline(StringRef options, StringRef checks = "");

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_TOSATOLINALG_H
