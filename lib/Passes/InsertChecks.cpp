// The pass guard-insert-checks.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dialect/InsertChecks.h"

#include "DisabledRules.h"
#include "Guard/Dialect/GuardDialect.h"
#include "Guard/Rules/Rules.h"
#include "PassDetail.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {

#define GEN_PASS_DEF_GUARDINSERTCHECKS
#include "Passes/Passes.h.inc"

namespace {

class GuardInsertChecks
    : public impl::GuardInsertChecksBase<GuardInsertChecks> {
public:
  using GuardInsertChecksBase::GuardInsertChecksBase;

  void getDependentDialects(DialectRegistry &registry) const override {
    offerRuleOptions({}, disable);
    GuardInsertChecksBase::getDependentDialects(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    llvm::Expected<RuleSelection> created = RuleSelection::create(
        builtinRules(), {{}, {disable.begin(), disable.end()}, {}});
    if (!created)
      return emitError(UnknownLoc::get(context))
             << getArgument() << ": " << llvm::toString(created.takeError());
    selection = std::make_shared<RuleSelection>(std::move(*created));
    return success();
  }

  void runOnOperation() override {
    for (const Finding &finding :
         insertChecks(getOperation(), *selection, {values})) {
      emit(finding);
      if (finding.isError())
        signalPassFailure();
    }
  }

private:
  std::shared_ptr<const RuleSelection> selection;
};

} // namespace
} // namespace mlir::guard
