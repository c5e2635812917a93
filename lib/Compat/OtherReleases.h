// What other releases have written, and what their attributes mean.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_OTHERRELEASES_H
#define GUARD_LIB_COMPAT_OTHERRELEASES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace mlir::guard {

/// The MLIR that wrote some bytecode.
struct Producer {
  unsigned release = 0;
  /// Between releases, MLIR has the number of the next, and ops of both.
  bool isBetween = false;

  /// Nothing for text, and if the writer has put a name of its own there.
  static std::optional<Producer> of(StringRef file);
  bool isNewerThanGuard() const;
  /// The release whose Guard is likeliest to read it; nothing if it is this one
  /// that wrote it.
  std::optional<unsigned> otherReader() const;
};

/// Whether a release after this one is known to have added the op.
bool isNewerOp(StringRef name);

/// Whether the text of an op, from its name on, has custom syntax that is newer
/// than any release that Guard has a build for.
bool hasNewerSyntax(StringRef op);

/// An attribute that its op does not have in this release.
struct ForeignAttribute {
  StringRef op, name;
  /// As MLIR prints them. The first is empty for a unit, and the second, which
  /// is of the op's result, if it is not known.
  StringRef value = {}, elementType = {};

  /// Whether some release computes another result because of it. Only that
  /// tells it from a frontend's own, if it is not among the properties.
  bool changesResultElsewhere() const;
  /// Whether the op does the same without it.
  bool isHarmless() const;
  /// How to keep its meaning.
  std::string advise() const;
};

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_OTHERRELEASES_H
