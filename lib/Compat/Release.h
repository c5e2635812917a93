// Which MLIR release this build is for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_RELEASE_H
#define GUARD_LIB_COMPAT_RELEASE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"

namespace mlir::guard {

constexpr unsigned kMlirRelease = LLVM_VERSION_MAJOR;
constexpr const char *kMlirVersion = LLVM_VERSION_STRING;

/// Whether TOSA ops follow specification 1.0 rather than 0.80.
constexpr bool kFollowsTosa1 = kMlirRelease >= 21;

/// Whether -1 in the padding of a tosa.pad stands for an unknown amount.
constexpr bool kPaddingMayBeUnknown = kMlirRelease >= 21;

/// `kMlirRelease`, unless GUARD_ASSUME_RELEASE in the environment names
/// another. That shows what Guard says on a release that it has never met.
unsigned assumedRelease();

/// Whether this release is known to lack the undefined behaviour of a hazard.
bool isKnownFreeOf(llvm::StringRef hazard);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_RELEASE_H
