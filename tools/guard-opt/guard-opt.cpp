// mlir-opt with Guard's passes. Registration only.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Registration.h"
#include "Guard/Driver/Driver.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::guard::registerUpstreamDialects(registry);
  mlir::guard::registerUpstreamPasses();
  return mlir::failed(mlir::guard::optMain(
      argc, argv, "mlir-opt with Guard's checks\n", registry));
}
