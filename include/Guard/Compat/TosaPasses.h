// Upstream's passes, by command-line name.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_TOSAPASSES_H
#define GUARD_COMPAT_TOSAPASSES_H

#include "Guard/Compat/OpKind.h"

namespace mlir::guard {

constexpr StringLiteral kCanonicalizePass = "canonicalize";
constexpr StringLiteral kDecompositionsPass = "tosa-optional-decompositions";
constexpr StringLiteral kInferShapesPass = "tosa-infer-shapes";
constexpr StringLiteral kToLinalgPass = "tosa-to-linalg";

constexpr StringLiteral kLayerwisePass = "tosa-layerwise-constant-fold";

/// These run the greedy driver, and with it the fold of every op.
constexpr StringRef kGreedyPasses[] = {kCanonicalizePass, kDecompositionsPass,
                                       kLayerwisePass,
                                       "tosa-make-broadcastable"};
/// These fold the ops that tosa-to-linalg lowers; it does so before it lowers
/// them.
constexpr StringRef kFoldingPasses[] = {
    kCanonicalizePass, kDecompositionsPass, kLayerwisePass,
    "tosa-make-broadcastable", kToLinalgPass};
/// These apply the canonicalization patterns of TOSA.
constexpr StringRef kPatternPasses[] = {kCanonicalizePass, kLayerwisePass};

/// Whether the pass, if it runs at all, gets to see ops of this kind.
bool visits(StringRef pass, OpKind kind);
bool removesDeadOps(StringRef pass);

/// Whether no op of this kind is left after the pass.
bool lowersAway(StringRef pass, OpKind kind);

/// The names of the tool's command-line flags, which include its passes.
SmallVector<StringRef> commandLineFlags();

} // namespace mlir::guard

#endif // GUARD_COMPAT_TOSAPASSES_H
