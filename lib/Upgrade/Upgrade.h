// Reads the TOSA of any release up to this one, and gives this one's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_UPGRADE_UPGRADE_H
#define GUARD_LIB_UPGRADE_UPGRADE_H

#include "Age.h"
#include "Support/Finding.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <vector>

namespace mlir::guard {

/// This release's parser and verifier refuse old TOSA. So the file is changed
/// in place, for as long as it is being read, to name a dialect that takes any
/// op. What other releases spell differently outside TOSA is changed likewise.
class OldTosaInput {
public:
  /// Adds that dialect to `registry`. `file` must be private to this process.
  static llvm::Expected<OldTosaInput>
  open(llvm::MemoryBufferRef file, DialectRegistry &registry,
       std::optional<bool> argmaxSkipsNaN = std::nullopt);
  /// Makes the file what it was, for diagnostics to quote.
  void restore() const;
  /// Changes it again, for another reading.
  void disguise() const;

  /// Gives the ops their own names in what the parser has said of the file.
  static void unmask(Finding &finding);

  /// Replaces the ops that were read with those of this release, and verifies.
  /// `prepare` may mend what the verifier would refuse.
  LogicalResult
  upgrade(Operation *root,
          function_ref<void(Operation *)> prepare = nullptr) const;

private:
  /// Its two texts are equally long, so that no column moves.
  struct Change {
    char *place;
    std::string given, read;
  };

  std::vector<Change> changed;
  upgrade::Age age;
};

} // namespace mlir::guard

#endif // GUARD_LIB_UPGRADE_UPGRADE_H
