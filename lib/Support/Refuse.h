// The error of a pass that cannot take its input.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_REFUSE_H
#define GUARD_LIB_SUPPORT_REFUSE_H

#include "Finding.h"

namespace mlir::guard {

/// Reports an error at `op` with its fix as a note, and fails.
inline LogicalResult refuse(Operation *op, const Twine &message,
                            const Twine &fix) {
  Finding finding(op);
  finding.message = message.str();
  finding.atFault = AtFault::Input;
  finding.note(fix);
  emit(finding);
  return failure();
}

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_REFUSE_H
