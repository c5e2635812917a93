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

constexpr StringLiteral kToLinalgNamedPass = "tosa-to-linalg-named";
constexpr StringLiteral kToTensorPass = "tosa-to-tensor";
constexpr StringLiteral kToScfPass = "tosa-to-scf";
constexpr StringLiteral kMakeBroadcastablePass = "tosa-make-broadcastable";
constexpr StringLiteral kNarrowIntegersPass = "tosa-narrow-i64-to-i32";
constexpr StringLiteral kNarrowFloatsPass = "tosa-narrow-f64-to-f32";
constexpr StringLiteral kLayerwisePass = "tosa-layerwise-constant-fold";

/// These run the greedy driver, and with it the fold of every op.
constexpr StringRef kGreedyPasses[] = {kCanonicalizePass, kDecompositionsPass,
                                       kLayerwisePass, kMakeBroadcastablePass};
/// These fold the ops that tosa-to-linalg lowers; it does so before it lowers
/// them.
constexpr StringRef kFoldingPasses[] = {kCanonicalizePass, kDecompositionsPass,
                                        kLayerwisePass, kMakeBroadcastablePass,
                                        kToLinalgPass};
/// These apply the canonicalization patterns of TOSA.
constexpr StringRef kPatternPasses[] = {kCanonicalizePass, kLayerwisePass};

/// These change element types throughout.
constexpr StringRef kRetypingPasses[] = {
    kNarrowIntegersPass, kNarrowFloatsPass,
    "tosa-convert-integer-type-to-signless", "strip-func-quant-types"};

/// Whether the pass, if it runs at all, gets to see ops of this kind.
bool visits(StringRef pass, OpKind kind);
bool removesDeadOps(StringRef pass);

/// Whether no op of this kind is left after the pass.
bool lowersAway(StringRef pass, OpKind kind);

/// The names of the tool's command-line flags, which include its passes.
SmallVector<StringRef> commandLineFlags();

} // namespace mlir::guard

#endif // GUARD_COMPAT_TOSAPASSES_H
