// guard-lower-checks, and the passes that only compiling needs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "PassDetail.h"

#include "Compile/Nodes.h"
#include "Compile/Poison.h"
#include "Compile/Strides.h"

#include "Compile/Admission.h"
#include "Compile/Bounds.h"
#include "Compile/Entries.h"
#include "Dialect/LowerChecks.h"
#include "Guard/Dialect/GuardDialect.h"
#include "Lowering/Pipelines.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::guard {

#define GEN_PASS_DEF_GUARDBRANCHONSELECTS
#define GEN_PASS_DEF_GUARDCHECKBOUNDS
#define GEN_PASS_DEF_GUARDCHECKPOISON
#define GEN_PASS_DEF_GUARDCOPYSTRIDEDCASTS
#define GEN_PASS_DEF_GUARDEXPOSENODES
#define GEN_PASS_DEF_GUARDLOWERARITHMETIC
#define GEN_PASS_DEF_GUARDLOWERCHECKS
#define GEN_PASS_DEF_GUARDPREPAREENTRIES
#define GEN_PASS_DEF_GUARDREQUIRERANKS
#include "Passes/Passes.h.inc"

namespace {

struct GuardLowerChecks : impl::GuardLowerChecksBase<GuardLowerChecks> {
  using GuardLowerChecksBase::GuardLowerChecksBase;

  void getDependentDialects(DialectRegistry &registry) const override {
    addLoweredCheckDialects(registry);
  }
  void runOnOperation() override {
    if (failed(lowerChecks(getOperation(), toAssert ? FailureMode::Assert
                                                    : FailureMode::Status)))
      signalPassFailure();
  }
};

struct GuardRequireRanks : impl::GuardRequireRanksBase<GuardRequireRanks> {
  void runOnOperation() override {
    if (failed(requireRanks(getOperation())))
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

struct GuardPrepareEntries
    : impl::GuardPrepareEntriesBase<GuardPrepareEntries> {
  void runOnOperation() override {
    if (failed(prepareEntries(getOperation())))
      signalPassFailure();
  }
};

struct GuardExposeNodes : impl::GuardExposeNodesBase<GuardExposeNodes> {
  void runOnOperation() override { exposeNodes(getOperation()); }
};

struct GuardCheckBounds : impl::GuardCheckBoundsBase<GuardCheckBounds> {
  void runOnOperation() override { insertBoundsChecks(getOperation()); }
};

struct GuardCheckPoison : impl::GuardCheckPoisonBase<GuardCheckPoison> {
  void runOnOperation() override { insertPoisonChecks(getOperation()); }
};

struct GuardBranchOnSelects
    : impl::GuardBranchOnSelectsBase<GuardBranchOnSelects> {
  void runOnOperation() override {
    eval::branchOnScalarSelects(getOperation());
  }
};

struct GuardCopyStridedCasts
    : impl::GuardCopyStridedCastsBase<GuardCopyStridedCasts> {
  void runOnOperation() override { copyStridedCasts(getOperation()); }
};

struct GuardLowerArithmetic
    : impl::GuardLowerArithmeticBase<GuardLowerArithmetic> {
  void runOnOperation() override {
    if (failed(eval::lowerDelicateArithmetic(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace mlir::guard
