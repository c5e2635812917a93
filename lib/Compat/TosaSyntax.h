// Tells from the text of TOSA which releases it was written for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_TOSASYNTAX_H
#define GUARD_LIB_COMPAT_TOSASYNTAX_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::guard {

constexpr unsigned kSupportedReleases[] = {19, 20, 21, 22};

bool isOlderThanGuard(unsigned release);
/// Those of the supported releases whose TOSA this build can write.
ArrayRef<unsigned> writableReleases();

/// A way of writing an op that only some releases have.
struct ForeignSyntax {
  /// `a tosa.const with 'value'`
  StringRef description;
  /// 0 as `first` for a spelling older than every supported release.
  unsigned first, last;
  /// Where it first occurs, from 1.
  unsigned line;
};

/// The spellings in `text` that this release does not have, by line.
SmallVector<ForeignSyntax> findForeignSyntax(StringRef text);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_TOSASYNTAX_H
