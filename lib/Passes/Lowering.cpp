// The passes of Guard's lowering and compiling.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compile/Admission.h"
#include "Compile/Bounds.h"
#include "Compile/Buffers.h"
#include "Compile/Entries.h"
#include "Compile/Float8.h"
#include "Compile/Globals.h"
#include "Compile/Nodes.h"
#include "Compile/Outlining.h"
#include "Compile/Poison.h"
#include "Compile/Sums.h"
#include "Dialect/LowerChecks.h"
#include "Guard/Compat/OpKind.h"
#include "Guard/Dialect/GuardDialect.h"
#include "Lowering/OwnLowering.h"
#include "Lowering/Preparation.h"
#include "PassDetail.h"
#include "Support/Refuse.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::guard {

#define GEN_PASS_DEF_GUARDBRANCHONSELECTS
#define GEN_PASS_DEF_GUARDCHECKBOUNDS
#define GEN_PASS_DEF_GUARDCHECKPOISON
#define GEN_PASS_DEF_GUARDCOPYSTRIDEDCASTS
#define GEN_PASS_DEF_GUARDEXPANDOPS
#define GEN_PASS_DEF_GUARDEXPOSENODES
#define GEN_PASS_DEF_GUARDFREEEARLY
#define GEN_PASS_DEF_GUARDINLINEGLOBALS
#define GEN_PASS_DEF_GUARDLOWERARITHMETIC
#define GEN_PASS_DEF_GUARDLOWERCHECKS
#define GEN_PASS_DEF_GUARDLOWERFLOAT8
#define GEN_PASS_DEF_GUARDMARKPOISON
#define GEN_PASS_DEF_GUARDOUTLINELOOPS
#define GEN_PASS_DEF_GUARDOWNLOWERING
#define GEN_PASS_DEF_GUARDPLAINELEMENTS
#define GEN_PASS_DEF_GUARDPREPAREENTRIES
#define GEN_PASS_DEF_GUARDREQUIRENOTOSA
#define GEN_PASS_DEF_GUARDREQUIRERANKS
#define GEN_PASS_DEF_GUARDRESTATEROUNDING
#define GEN_PASS_DEF_GUARDRESTATESUMS
#define GEN_PASS_DEF_GUARDSPLITBLOCKS
#define GEN_PASS_DEF_GUARDUNSHARETENSORS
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

struct GuardRestateRounding
    : impl::GuardRestateRoundingBase<GuardRestateRounding> {
  void runOnOperation() override { restateRounding(getOperation()); }
};

struct GuardMarkPoison : impl::GuardMarkPoisonBase<GuardMarkPoison> {
  void runOnOperation() override { markPoison(getOperation()); }
};

struct GuardCheckPoison : impl::GuardCheckPoisonBase<GuardCheckPoison> {
  void runOnOperation() override { insertPoisonChecks(getOperation()); }
};

struct GuardBranchOnSelects
    : impl::GuardBranchOnSelectsBase<GuardBranchOnSelects> {
  void runOnOperation() override { branchOnScalarSelects(getOperation()); }
};

struct GuardCopyStridedCasts
    : impl::GuardCopyStridedCastsBase<GuardCopyStridedCasts> {
  void runOnOperation() override { copyStridedCasts(getOperation()); }
};

struct GuardLowerArithmetic
    : impl::GuardLowerArithmeticBase<GuardLowerArithmetic> {
  void runOnOperation() override {
    if (failed(lowerDelicateArithmetic(getOperation())))
      signalPassFailure();
  }
};

struct GuardPlainElements : impl::GuardPlainElementsBase<GuardPlainElements> {
  void runOnOperation() override { makeElementsPlain(getOperation()); }
};

struct GuardOwnLowering : impl::GuardOwnLoweringBase<GuardOwnLowering> {
  void runOnOperation() override { lowerDoubtfulOps(getOperation()); }
};

struct GuardRestateSums : impl::GuardRestateSumsBase<GuardRestateSums> {
  void runOnOperation() override { restateSums(getOperation()); }
};

struct GuardUnshareTensors
    : impl::GuardUnshareTensorsBase<GuardUnshareTensors> {
  void runOnOperation() override { unshareTensors(getOperation()); }
};

struct GuardFreeEarly : impl::GuardFreeEarlyBase<GuardFreeEarly> {
  void runOnOperation() override { freeEarly(getOperation()); }
};

struct GuardOutlineLoops : impl::GuardOutlineLoopsBase<GuardOutlineLoops> {
  void runOnOperation() override { outlineLoops(getOperation()); }
};

struct GuardSplitBlocks : impl::GuardSplitBlocksBase<GuardSplitBlocks> {
  void runOnOperation() override { splitLongBlocks(getOperation()); }
};

struct GuardInlineGlobals : impl::GuardInlineGlobalsBase<GuardInlineGlobals> {
  void runOnOperation() override { inlineConstantGlobals(getOperation()); }
};

struct GuardExpandOps : impl::GuardExpandOpsBase<GuardExpandOps> {
  void runOnOperation() override { expandOps(getOperation()); }
};

struct GuardLowerFloat8 : impl::GuardLowerFloat8Base<GuardLowerFloat8> {
  void runOnOperation() override { lowerFloat8(getOperation()); }
};

struct GuardRequireNoTosa : impl::GuardRequireNoTosaBase<GuardRequireNoTosa> {
  void runOnOperation() override {
    WalkResult walk = getOperation().walk([](Operation *op) -> WalkResult {
      // Its user is the cause.
      if (op->getName().getDialectNamespace() != "tosa" ||
          (op->hasTrait<OpTrait::ConstantLike>() && !op->use_empty() &&
           op->user_begin()->getName().getDialectNamespace() == "tosa"))
        return success();
      if (kindOf(op->getName()) == OpKind::ConstShape)
        return refuse(op, "a shape is used outside TOSA, where it has no type",
                      "make it a tosa.const of i64");
      return refuse(op,
                    "'" + op->getName().getStringRef() +
                        "' op is left: MLIR has no lowering for it with these "
                        "types",
                    "express it with other ops, or with other element types");
    });
    if (walk.wasInterrupted())
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

} // namespace

} // namespace mlir::guard
