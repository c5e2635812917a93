// Obsolete: a trial of the real passes tells what they do.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_UPSTREAMREWRITES_H
#define GUARD_LIB_COMPAT_UPSTREAMREWRITES_H

#include "Release.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::guard::upstream {

[[deprecated]] constexpr bool kFoldsExpOfLog = kMlirRelease < 22;
[[deprecated]] constexpr bool kFoldsDivisionByZero = kMlirRelease < 22;
[[deprecated]] constexpr bool kMulByZeroNeedsStaticResult = kMlirRelease >= 22;
[[deprecated]] constexpr bool kMulShiftsOnlyI32 = kMlirRelease >= 20;
[[deprecated]] constexpr bool kSelectFoldNeedsEqualShapes = kMlirRelease >= 22;
[[deprecated]] constexpr bool kNegateFoldChecksZeroPoints = kMlirRelease >= 21;
[[deprecated]] constexpr bool kIdentityTransposeChecksType = kMlirRelease < 20;
[[deprecated]] constexpr bool kClampRemovalNeedsStaticInput = kMlirRelease < 22;
[[deprecated]] constexpr bool kRemovesClampToMinusInfinity = kMlirRelease >= 21;
[[deprecated]] bool mergesClamps(Operation *inner, Operation *outer);
[[deprecated]] constexpr bool kDecomposesDynamicBatch = kMlirRelease >= 22;
[[deprecated]] constexpr bool kDepthwiseSkipsQuantized = kMlirRelease >= 21;
[[deprecated]] constexpr bool kDepthwiseTakesDynamicBias = kMlirRelease >= 22;
[[deprecated]] constexpr bool kDepthwiseBroadcastsDynamicBias =
    kMlirRelease >= 21;
[[deprecated]] constexpr bool kResolvesSliceSize = kMlirRelease >= 21;
[[deprecated]] constexpr bool kReshapeVerifiesUnknownExtents =
    kMlirRelease >= 21;
[[deprecated]] constexpr bool kNearestResizeNeedsSignless = kMlirRelease >= 22;
[[deprecated]] constexpr bool kResizesEveryFloat = kMlirRelease >= 22;
[[deprecated]] constexpr bool kRescalesEveryInteger = kMlirRelease >= 21;
[[deprecated]] constexpr bool kRescalesUnsignedTypes = kMlirRelease != 20;
[[deprecated]] constexpr bool kNegateWraps = kMlirRelease < 22;
[[deprecated]] constexpr bool kNegateIgnoresZeros = kMlirRelease >= 20;
[[deprecated]] constexpr bool kLowersShiftToI32 = kMlirRelease >= 22;
[[deprecated]] constexpr bool kLowersRuntimeParameters = kMlirRelease >= 22;
[[deprecated]] constexpr bool kIgnoresRuntimeShift = kMlirRelease == 20;
[[deprecated]] constexpr bool kMakesDenseConstantsSignless = kMlirRelease >= 22;
[[deprecated]] constexpr bool kPoolsUnsigned = kMlirRelease >= 20;
[[deprecated]] constexpr bool kConvCastsFromAccumulator = kMlirRelease >= 21;

} // namespace mlir::guard::upstream

#endif // GUARD_LIB_COMPAT_UPSTREAMREWRITES_H
