// Which MLIR release this build is for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_COMPAT_RELEASE_H
#define GUARD_COMPAT_RELEASE_H

#include "llvm/Config/llvm-config.h"

namespace mlir::guard {

constexpr unsigned kMlirRelease = LLVM_VERSION_MAJOR;
constexpr const char *kMlirVersion = LLVM_VERSION_STRING;

/// Whether TOSA ops follow specification 1.0 rather than 0.80.
constexpr bool kFollowsTosa1 = kMlirRelease >= 21;

/// Whether -1 in the padding of a tosa.pad stands for an unknown amount.
constexpr bool kPaddingMayBeUnknown = kMlirRelease >= 21;

} // namespace mlir::guard

#endif // GUARD_COMPAT_RELEASE_H
