// Before MLIR 22, the C++ functions for this are inline and take minutes to
// compile. The C API has them ready in every release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration.h"

#include "mlir-c/RegisterEverything.h"

#include "mlir/Target/LLVMIR/Dialect/All.h"

namespace mlir::guard {

void registerUpstreamDialects(DialectRegistry &registry) {
  mlirRegisterAllDialects({&registry});
  registerAllGPUToLLVMIRTranslations(registry);
}

void registerUpstreamPasses() { mlirRegisterAllPasses(); }

} // namespace mlir::guard
