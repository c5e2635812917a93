// What is known of each release's undefined behaviour. No run can show that it
// is absent, so this is the one list that decides anything.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Release.h"

#include "llvm/ADT/STLExtras.h"

#include <cstdlib>

namespace mlir::guard {
namespace {

struct Lifetime {
  llvm::StringLiteral hazard;
  unsigned brokenIn, fixedIn;
};
constexpr unsigned kNotFixed = ~0U;

/// A hazard that is not here is taken to be in every release.
constexpr Lifetime kLifetimes[] = {
    {"hazard-argmax-wide-result", 0, 22},
    {"hazard-extract-resource", 0, 20},
    {"hazard-lower-pad-resource", 0, 20},
    {"hazard-mul-resource-shift", 20, kNotFixed},
    {"hazard-pad-resource", 0, 20},
    {"hazard-verifier-resource", 21, kNotFixed},
    {"hazard-verifier-unranked", 20, 21},
};

} // namespace

unsigned assumedRelease() {
  static const unsigned release = [] {
    unsigned number = 0;
    llvm::StringRef text = std::getenv("GUARD_ASSUME_RELEASE");
    return text.getAsInteger(10, number) ? kMlirRelease : number;
  }();
  return release;
}

bool isKnownFreeOf(llvm::StringRef hazard) {
  return llvm::any_of(kLifetimes, [&](const Lifetime &known) {
    return known.hazard == hazard && (assumedRelease() < known.brokenIn ||
                                      assumedRelease() >= known.fixedIn);
  });
}

} // namespace mlir::guard
