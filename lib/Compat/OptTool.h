// What differs between releases in mlir-opt's own driver.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_OPTTOOL_H
#define GUARD_LIB_COMPAT_OPTTOOL_H

#include "Release.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace mlir::guard {

/// Whether mlir-opt would print a list and read no input.
inline bool onlyPrintsList(const MlirOptMainConfig &config) {
#if LLVM_VERSION_MAJOR >= 20
  if (config.shouldListPasses())
    return true;
#endif
  return config.shouldShowDialects();
}

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_OPTTOOL_H
