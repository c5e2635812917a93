// A downstream's own mlir-opt, with all of Guard's flags.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Driver/Driver.h"
#include "NoTanh.h"
#include "NpuDialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Passes.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  registry.insert<mlir::func::FuncDialect, mlir::tosa::TosaDialect,
                  mlir::arith::ArithDialect, NpuDialect>();
  mlir::registerCanonicalizerPass();
  mlir::PassRegistration<NoTanh>();
  return mlir::failed(mlir::guard::optMain(argc, argv, "npu-opt", registry));
}
