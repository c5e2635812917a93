// What must be done ahead of the upstream passes that would get it wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Preparation.h"

#include "Compat/Create.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::guard {

void branchOnScalarSelects(Operation *root) {
  root->walk([](arith::SelectOp select) {
    if (!isa<TensorType>(select.getType()) ||
        isa<ShapedType>(select.getCondition().getType()))
      return;
    OpBuilder builder(select);
    auto branch = create<scf::IfOp>(builder, select.getLoc(), select.getType(),
                                    select.getCondition(),
                                    /*withElseRegion=*/true);
    for (auto [region, value] :
         llvm::zip(branch->getRegions(), select->getOperands().drop_front())) {
      builder.setInsertionPointToEnd(&region.front());
      create<scf::YieldOp>(builder, select.getLoc(), value);
    }
    select->replaceAllUsesWith(branch);
    select.erase();
  });
}

/// From the quotient that is rounded toward zero, which overflows no sooner.
static void expandDivision(Operation *op) {
  using Predicate = arith::CmpIPredicate;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  auto constant = [&](int64_t value) {
    return builder.createOrFold<arith::ConstantOp>(
        builder.getIntegerAttr(lhs.getType(), value));
  };
  auto compare = [&](Predicate predicate, Value a, Value b) {
    return builder.createOrFold<arith::CmpIOp>(predicate, a, b);
  };
  bool isUp = isa<arith::CeilDivSIOp>(op);
  Value zero = constant(0);
  Value quotient = builder.createOrFold<arith::DivSIOp>(lhs, rhs);
  Value rest = builder.createOrFold<arith::RemSIOp>(lhs, rhs);
  Value signs = builder.createOrFold<arith::XOrIOp>(lhs, rhs);
  Value isInexact = compare(Predicate::ne, rest, zero);
  Value isOff = builder.createOrFold<arith::AndIOp>(
      isInexact, compare(isUp ? Predicate::sge : Predicate::slt, signs, zero));
  Value step = builder.createOrFold<arith::SelectOp>(
      isOff, constant(isUp ? 1 : -1), zero);
  op->getResult(0).replaceAllUsesWith(
      builder.createOrFold<arith::AddIOp>(quotient, step));
  op->erase();
}

LogicalResult lowerDelicateArithmetic(Operation *module) {
  module->walk([](Operation *op) {
    if (isa<arith::CeilDivSIOp, arith::FloorDivSIOp>(op) &&
        op->getResult(0).getType().isIntOrIndex())
      expandDivision(op);
  });
  ConversionTarget target(*module->getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  target.addIllegalOp<math::ExpM1Op, math::Log1pOp>();
  RewritePatternSet patterns(module->getContext());
  populateMathToLibmConversionPatterns(patterns);
  return applyPartialConversion(module, target, std::move(patterns));
}

} // namespace mlir::guard
