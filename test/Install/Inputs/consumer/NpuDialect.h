// A dialect of one op, and what that means.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef NPUDIALECT_H
#define NPUDIALECT_H

#include "Guard/Semantics/MeaningInterface.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

struct NpuMeaning : mlir::guard::MeaningInterface {
  using MeaningInterface::MeaningInterface;

  mlir::FailureOr<mlir::SmallVector<mlir::Value>>
  expand(mlir::Operation *op, mlir::ValueRange operands,
         mlir::OpBuilder &builder) const override {
    if (op->getName().getStringRef() != "npu.twice")
      return mlir::failure();
    mlir::Value x = operands[0];
    return mlir::SmallVector<mlir::Value>{
        builder.createOrFold<mlir::arith::AddIOp>(op->getLoc(), x, x)};
  }
};

struct NpuDialect : mlir::Dialect {
  explicit NpuDialect(mlir::MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                mlir::TypeID::get<NpuDialect>()) {
    context->loadDialect<mlir::arith::ArithDialect>();
    allowUnknownOperations();
    addInterfaces<NpuMeaning>();
  }
  static llvm::StringRef getDialectNamespace() { return "npu"; }
};

#endif // NPUDIALECT_H
