// Before MLIR 22 these are inline and take a minute to compile, so nothing
// else belongs in this file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/Registration.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

namespace mlir::guard {

void registerUpstreamDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllGPUToLLVMIRTranslations(registry);
}

void registerUpstreamPasses() { registerAllPasses(); }

} // namespace mlir::guard
