// What must be done ahead of the upstream passes that would get it wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Pipelines.h"

#include "Compat/Create.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::guard::eval {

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

LogicalResult callLibmNearZero(Operation *module) {
  ConversionTarget target(*module->getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  target.addIllegalOp<math::ExpM1Op, math::Log1pOp>();
  RewritePatternSet patterns(module->getContext());
  populateMathToLibmConversionPatterns(patterns);
  return applyPartialConversion(module, target, std::move(patterns));
}

} // namespace mlir::guard::eval
