// A downstream's pass, which dies of an op that it does not expect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef CONSUMER_NOTANH_H
#define CONSUMER_NOTANH_H

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Pass/Pass.h"

struct NoTanh : mlir::PassWrapper<NoTanh, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NoTanh)
  llvm::StringRef getArgument() const override { return "no-tanh"; }
  void runOnOperation() override {
    getOperation()->walk([](mlir::tosa::TanhOp) { std::abort(); });
  }
};

#endif // CONSUMER_NOTANH_H
