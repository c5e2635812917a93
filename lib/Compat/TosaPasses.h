// The registered passes that the fuzzer drives.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_TOSAPASSES_H
#define GUARD_LIB_COMPAT_TOSAPASSES_H

#include "Guard/Compat/OpKind.h"

namespace mlir::guard {

/// Whether the pass is there for ops of this kind in particular.
bool isMeantFor(StringRef pass, OpKind kind);

/// A pipeline for each registered TOSA pass, and the usual ones of several.
std::vector<std::string> tosaPipelines();

/// The names of the tool's command-line flags, which include its passes.
SmallVector<StringRef> commandLineFlags();

// Obsolete: a trial of the real passes tells what they do.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
[[deprecated]] constexpr StringLiteral kCanonicalizePass = "canonicalize";
[[deprecated]] constexpr StringLiteral kDecompositionsPass =
    "tosa-optional-decompositions";
[[deprecated]] constexpr StringLiteral kInferShapesPass = "tosa-infer-shapes";
[[deprecated]] constexpr StringLiteral kToLinalgPass = "tosa-to-linalg";
[[deprecated]] constexpr StringLiteral kToLinalgNamedPass =
    "tosa-to-linalg-named";
[[deprecated]] constexpr StringLiteral kToTensorPass = "tosa-to-tensor";
[[deprecated]] constexpr StringLiteral kToArithPass = "tosa-to-arith";
[[deprecated]] constexpr StringLiteral kToMLProgramPass = "tosa-to-mlprogram";
[[deprecated]] constexpr StringLiteral kReduceTransposesPass =
    "tosa-reduce-transposes";
[[deprecated]] constexpr StringLiteral kToScfPass = "tosa-to-scf";
[[deprecated]] constexpr StringLiteral kMakeBroadcastablePass =
    "tosa-make-broadcastable";
[[deprecated]] constexpr StringLiteral kNarrowIntegersPass =
    "tosa-narrow-i64-to-i32";
[[deprecated]] constexpr StringLiteral kNarrowFloatsPass =
    "tosa-narrow-f64-to-f32";
[[deprecated]] constexpr StringLiteral kLayerwisePass =
    "tosa-layerwise-constant-fold";
[[deprecated]] constexpr StringLiteral kSignlessPass =
    "tosa-convert-integer-type-to-signless";
[[deprecated]] constexpr StringLiteral kStripQuantPass =
    "strip-func-quant-types";
[[deprecated]] constexpr StringLiteral kArithConstPass =
    "tosa-arith-const-to-tosa-const";
[[deprecated]] constexpr StringLiteral kVerifier = "verifier";
[[deprecated]] constexpr StringRef kGreedyPasses[] = {
    kCanonicalizePass, kDecompositionsPass, kLayerwisePass,
    kMakeBroadcastablePass, kArithConstPass};
[[deprecated]] constexpr StringRef kFoldingPasses[] = {
    kCanonicalizePass, kDecompositionsPass,
    kLayerwisePass,    kMakeBroadcastablePass,
    kArithConstPass,   kToLinalgPass,
    kToArithPass};
[[deprecated]] constexpr StringRef kFoldCallingPasses[] = {
    kCanonicalizePass,      kDecompositionsPass, kLayerwisePass,
    kMakeBroadcastablePass, kArithConstPass,     kToLinalgPass,
    kToArithPass,           kToTensorPass,       kStripQuantPass};
[[deprecated]] constexpr StringRef kPatternPasses[] = {kCanonicalizePass,
                                                       kLayerwisePass};
[[deprecated]] constexpr StringRef kRetypingPasses[] = {
    kNarrowIntegersPass, kNarrowFloatsPass, kSignlessPass, kStripQuantPass};
[[deprecated]] bool visits(StringRef pass, OpKind kind);
[[deprecated]] bool removesDeadOps(StringRef pass);
[[deprecated]] bool lowersAway(StringRef pass, OpKind kind);
#pragma GCC diagnostic pop

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_TOSAPASSES_H
