// What a file shows of the release that it was written for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_UPGRADE_AGE_H
#define GUARD_LIB_UPGRADE_AGE_H

#include "Compat/OtherReleases.h"

namespace mlir::guard::upgrade {

/// An argmax is spelled alike in all releases. Up to MLIR 20 it skipped NaN,
/// whatever it declared.
struct Age {
  bool isBytecode = false;
  std::optional<Producer> producer;
  /// Whether some op has a form that TOSA 1.0 lacks, one that MLIR 20 lacks,
  /// and one that came only after argmax had changed.
  bool hasOldForm = false, hasLaterForm = false, hasFinalForm = false;
  /// The user's answer, if there is one.
  std::optional<bool> argmaxSkipsNaN;
};

} // namespace mlir::guard::upgrade

#endif // GUARD_LIB_UPGRADE_AGE_H
