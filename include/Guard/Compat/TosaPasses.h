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
constexpr StringLiteral kToArithPass = "tosa-to-arith";
constexpr StringLiteral kToMLProgramPass = "tosa-to-mlprogram";
constexpr StringLiteral kReduceTransposesPass = "tosa-reduce-transposes";
constexpr StringLiteral kToScfPass = "tosa-to-scf";
constexpr StringLiteral kMakeBroadcastablePass = "tosa-make-broadcastable";
constexpr StringLiteral kNarrowIntegersPass = "tosa-narrow-i64-to-i32";
constexpr StringLiteral kNarrowFloatsPass = "tosa-narrow-f64-to-f32";
constexpr StringLiteral kLayerwisePass = "tosa-layerwise-constant-fold";

constexpr StringLiteral kSignlessPass = "tosa-convert-integer-type-to-signless";
constexpr StringLiteral kStripQuantPass = "strip-func-quant-types";
constexpr StringLiteral kArithConstPass = "tosa-arith-const-to-tosa-const";
/// No pass, but it runs before all of them.
constexpr StringLiteral kVerifier = "verifier";

/// These run the greedy driver, and with it the fold of every op.
constexpr StringRef kGreedyPasses[] = {kCanonicalizePass, kDecompositionsPass,
                                       kLayerwisePass, kMakeBroadcastablePass,
                                       kArithConstPass};
/// A conversion folds each op that it does not know to be legal. These keep the
/// constants that come of that.
constexpr StringRef kFoldingPasses[] = {
    kCanonicalizePass, kDecompositionsPass,
    kLayerwisePass,    kMakeBroadcastablePass,
    kArithConstPass,   kToLinalgPass,
    kToArithPass};
/// These call the folds at all.
constexpr StringRef kFoldCallingPasses[] = {
    kCanonicalizePass,      kDecompositionsPass, kLayerwisePass,
    kMakeBroadcastablePass, kArithConstPass,     kToLinalgPass,
    kToArithPass,           kToTensorPass,       kStripQuantPass};
/// These apply the canonicalization patterns of TOSA.
constexpr StringRef kPatternPasses[] = {kCanonicalizePass, kLayerwisePass};

/// These change element types throughout.
constexpr StringRef kRetypingPasses[] = {kNarrowIntegersPass, kNarrowFloatsPass,
                                         kSignlessPass, kStripQuantPass};

/// Whether the pass, if it runs at all, gets to see ops of this kind.
bool visits(StringRef pass, OpKind kind);
bool removesDeadOps(StringRef pass);

/// Whether no op of this kind is left after the pass.
bool lowersAway(StringRef pass, OpKind kind);

/// Whether the pass is there for ops of this kind in particular.
bool isMeantFor(StringRef pass, OpKind kind);

/// A pipeline for each registered TOSA pass, and the usual ones of several.
std::vector<std::string> tosaPipelines();

/// The names of the tool's command-line flags, which include its passes.
SmallVector<StringRef> commandLineFlags();

} // namespace mlir::guard

#endif // GUARD_COMPAT_TOSAPASSES_H
