// The pipelines that take TOSA to the LLVM dialect as plain loops, in order.
// As text, they suit every release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_LOWERING_PIPELINES_H
#define GUARD_LIB_LOWERING_PIPELINES_H

#include "mlir/Support/LLVM.h"
#include "mlir/Support/LogicalResult.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::guard::eval {

constexpr StringLiteral kFromTosa =
    "func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,"
    "tosa-to-arith{include-apply-rescale=true})";

/// Ahead of `toBuffers`, which takes a select between whole tensors for an
/// elementwise one, and so gives it the extents of the first.
void branchOnScalarSelects(Operation *root);

/// `options` are further ones for one-shot-bufferize.
inline std::string toBuffers(StringRef options = "") {
  return "convert-elementwise-to-linalg,"
         "one-shot-bufferize{bufferize-function-boundaries "
         "allow-return-allocs-from-loops " +
         options.str() + "}";
}

constexpr StringLiteral kToLoops =
    "convert-bufferization-to-memref,convert-linalg-to-loops,"
    "expand-strided-metadata,lower-affine,convert-vector-to-scf,lower-affine";

/// Ahead of `kToLLVM`, which takes log1p(x) as log(1 + x) and expm1 likewise,
/// and on some releases overflows in a division that rounds up or down.
LogicalResult lowerDelicateArithmetic(Operation *module);

/// LLVM has intrinsics for most of the math dialect, and libm has the rest.
constexpr StringLiteral kToLLVM =
    "convert-scf-to-cf,arith-expand,"
    "convert-math-to-llvm,convert-math-to-libm,convert-vector-to-llvm,"
    "convert-to-llvm,reconcile-unrealized-casts";

} // namespace mlir::guard::eval

#endif // GUARD_LIB_LOWERING_PIPELINES_H
