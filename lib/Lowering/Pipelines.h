// Every pipeline that Guard composes. As text, they suit every release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_LOWERING_PIPELINES_H
#define GUARD_LIB_LOWERING_PIPELINES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::guard::lowering {

/// MLIR's passes on each function, in the order in which they are usually run.
constexpr StringLiteral kUsual[] = {
    "tosa-optional-decompositions",
    "tosa-make-broadcastable",
    "tosa-to-scf",
    "tosa-to-linalg-named",
    "tosa-to-linalg",
    "tosa-to-tensor",
    "tosa-to-arith{include-apply-rescale=true}"};

/// The conversions among those.
std::string fromTosa();

/// `options` are further ones for the pass.
std::string bufferize(StringRef options = "");
inline std::string toBuffers(StringRef options = "") {
  return "convert-elementwise-to-linalg," + bufferize(options);
}

/// For the ops that `kToLoops` has no pattern for.
constexpr StringLiteral kExpansions[] = {
    "bufferization-lower-deallocations",
    "scf-forall-to-for",
    "affine-expand-index-ops",
    "func.func(lower-vector-mask)",
    "func.func(lower-vector-multi-reduction)",
    "expand-realloc",
    "memref-expand"};

constexpr StringLiteral kToLoops =
    "convert-bufferization-to-memref,convert-linalg-to-loops,"
    "expand-strided-metadata,lower-affine,convert-vector-to-scf,lower-affine";

/// LLVM has intrinsics for most of the math dialect, and libm has the rest.
constexpr StringLiteral kToLLVM =
    "convert-scf-to-cf,arith-expand,"
    "convert-math-to-llvm,convert-math-to-libm,"
    // By default the bound of a mask is cut to 32 bits.
    "convert-vector-to-llvm{force-32bit-vector-indices=false},"
    "convert-to-llvm,reconcile-unrealized-casts";

/// guard-tosa-to-linalg. `options` are further ones for its repairs, and
/// `checks` are passes to run once the shapes have been inferred.
std::string tosaToLinalg(StringRef options = "", StringRef checks = "");

/// --compile, as far as the LLVM dialect.
std::string compile(bool hasRunTimeChecks);

} // namespace mlir::guard::lowering

#endif // GUARD_LIB_LOWERING_PIPELINES_H
