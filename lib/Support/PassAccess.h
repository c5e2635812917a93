// What a pass tells only the pass manager.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_PASSACCESS_H
#define GUARD_LIB_SUPPORT_PASSACCESS_H

#include "mlir/Pass/Pass.h"

namespace mlir::guard {

/// A derived class may name the protected members, and so point at them.
struct PassAccess : Pass {
  /// With its options, whether or not it is registered or can print them.
  static std::unique_ptr<Pass> copy(const Pass &pass) {
    return (pass.*&PassAccess::clone)();
  }

  static bool runsOn(const Pass &pass, RegisteredOperationName op) {
    bool (Pass::*canSchedule)(RegisteredOperationName) const =
        &PassAccess::canScheduleOn;
    return (pass.*canSchedule)(op);
  }
};

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_PASSACCESS_H
