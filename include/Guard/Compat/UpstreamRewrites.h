// Where upstream's folds and patterns differ between releases, for the hazards
// that must know when one applies.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_UPSTREAMREWRITES_H
#define GUARD_COMPAT_UPSTREAMREWRITES_H

#include "Guard/Compat/Release.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::guard::upstream {

constexpr bool kFoldsExpOfLog = kMlirRelease < 22;
constexpr bool kFoldsDivisionByZero = kMlirRelease < 22;
/// A mul by 0 folds only into a static result.
constexpr bool kMulByZeroNeedsStaticResult = kMlirRelease >= 22;
/// The mul folder reads the shift only for an i32 result.
constexpr bool kMulShiftsOnlyI32 = kMlirRelease >= 20;
/// A select folds only when nothing is broadcast.
constexpr bool kSelectFoldNeedsEqualShapes = kMlirRelease >= 22;
/// Two negates cancel only when all their zero points are 0.
constexpr bool kNegateFoldChecksZeroPoints = kMlirRelease >= 21;
/// A transpose by the identity folds only when it keeps the type.
constexpr bool kIdentityTransposeChecksType = kMlirRelease < 20;
/// A clamp that covers its whole type is removed only for a static input.
constexpr bool kClampRemovalNeedsStaticInput = kMlirRelease < 22;
/// The removal of a float clamp tests both bounds for minus infinity.
constexpr bool kRemovesClampToMinusInfinity = kMlirRelease >= 21;

/// Whether canonicalize merges two clamps in a row, on a release whose clamp
/// has both integer and float bounds.
bool mergesClamps(Operation *inner, Operation *outer);
/// The decompositions also take an unknown batch size.
constexpr bool kDecomposesDynamicBatch = kMlirRelease >= 22;
/// The depthwise decomposition leaves quantized inputs and weights alone.
constexpr bool kDepthwiseSkipsQuantized = kMlirRelease >= 21;
/// The depthwise decomposition takes a bias of unknown length.
constexpr bool kDepthwiseTakesDynamicBias = kMlirRelease >= 22;
/// It does so at least for a result of one channel.
constexpr bool kDepthwiseBroadcastsDynamicBias = kMlirRelease >= 21;

/// canonicalize replaces a slice size of -1 with the result's extent.
constexpr bool kResolvesSliceSize = kMlirRelease >= 21;

/// The verifier of reshape allows only one unknown extent.
constexpr bool kReshapeVerifiesUnknownExtents = kMlirRelease >= 21;
constexpr bool kNearestResizeNeedsSignless = kMlirRelease >= 22;
constexpr bool kResizesEveryFloat = kMlirRelease >= 22;
constexpr bool kRescalesEveryInteger = kMlirRelease >= 21;
/// A rescale is lowered from and to types such as ui8.
constexpr bool kRescalesUnsignedTypes = kMlirRelease != 20;
/// A negate without zero points is lowered to a plain subtraction.
constexpr bool kNegateWraps = kMlirRelease < 22;
/// So is one whose zero points are given, but are 0.
constexpr bool kNegateIgnoresZeros = kMlirRelease >= 20;
/// A shifted mul is lowered to an i32, whatever its result.
constexpr bool kLowersShiftToI32 = kMlirRelease >= 22;
/// A shift, multiplier or zero point need not be a constant to be lowered.
constexpr bool kLowersRuntimeParameters = kMlirRelease >= 22;
/// The lowering of a mul takes a shift that is no constant for 0.
constexpr bool kIgnoresRuntimeShift = kMlirRelease == 20;
constexpr bool kMakesDenseConstantsSignless = kMlirRelease >= 22;
constexpr bool kPoolsUnsigned = kMlirRelease >= 20;
/// Convolutions compute in acc_type, and convert to the result after.
constexpr bool kConvCastsFromAccumulator = kMlirRelease >= 21;

} // namespace mlir::guard::upstream

#endif // GUARD_COMPAT_UPSTREAMREWRITES_H
